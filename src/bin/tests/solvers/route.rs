//! The `route` example: each drawing is parsed, and must be a route of the expected length.

use crate::route;
use crate::support::solver::Solver::Maze;
use crate::support::solver::{parse_plates, read_expected_output};
use std::collections::{BTreeMap, BTreeSet};
use std::{fs, io};

pub fn render_route(input: &[u8]) -> String {
    let mut stdout = Vec::new();
    route::run(input, &mut stdout, io::sink()).unwrap();
    String::from_utf8(stdout).unwrap()
}

/// Asserts that `drawing` shows a valid route through the plates in `input`. Returns its length.
fn validate_rendered_route(drawing: &str, input: &[u8]) -> usize {
    let lines: Vec<_> = drawing.lines().collect();
    assert!(lines.iter().all(|line| line.len() <= 80));
    let plates = parse_plates(input);
    let (mut used_plates, mut route_cells) = (BTreeSet::new(), BTreeMap::new());
    for z in 0..5 {
        let get_column = |line: usize| lines[line].split('|').nth(z).unwrap().trim();
        let parse_label = |line, name| {
            get_column(line)
                .strip_prefix(name)
                .unwrap()
                .parse::<usize>()
        };
        let (plate, degrees) = (
            parse_label(2, "plate ").unwrap(),
            parse_label(3, "turned ").unwrap(),
        );
        assert!(used_plates.insert(plate));
        for y in 0..5 {
            let symbols: Vec<_> = get_column(4 + y).split_whitespace().collect();
            assert_eq!(symbols.len(), 5);
            for (x, symbol) in symbols.into_iter().enumerate() {
                let (row, column) = match degrees {
                    0 => (y, x),
                    90 => (4 - x, y), // Clockwise, the top row comes from the left column.
                    180 => (4 - y, 4 - x),
                    270 => (x, 4 - y),
                    _ => panic!("invalid rotation: {degrees}"),
                };
                assert_eq!(symbol != "#", plates[plate - 1][row][column]);
                if symbol != "#" && symbol != "." {
                    let distance: usize = symbol.parse().unwrap();
                    assert_eq!(route_cells.insert(distance, [z, y, x]), None);
                }
            }
        }
    }
    let move_count = route_cells.len() - 1;
    assert_eq!(lines[0], format!("{move_count} moves"));
    assert_eq!(
        (route_cells[&0], route_cells[&move_count]),
        ([0, 0, 0], [4, 4, 4])
    );
    for distance in 0..move_count {
        let offsets = (0..3)
            .map(|axis| route_cells[&distance][axis].abs_diff(route_cells[&(distance + 1)][axis]));
        assert_eq!(offsets.sum::<usize>(), 1);
    }
    move_count
}

#[test]
fn every_case_renders_valid_route_of_expected_length() {
    for case in Maze.list_cases() {
        let input = fs::read(&case).unwrap();
        let drawing = render_route(&input);
        match read_expected_output(&case).parse::<usize>() {
            Ok(move_count) => assert_eq!(
                validate_rendered_route(&drawing, &input),
                move_count,
                "{case:?}"
            ),
            Err(_) => assert_eq!(drawing, "no route\n", "{case:?}"),
        }
    }
}

#[test]
fn invalid_input_gives_same_error_and_warning_as_maze() {
    let sample = Maze.load_sample_case().0;
    for input in [
        "",
        "10110\n",
        "1 1 2",
        &(sample.trim_end().to_string() + " 7"),
    ] {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let error = route::run(input.as_bytes(), &mut stdout, &mut stderr).err();
        let maze = Maze.run_with_input(input);
        assert_eq!(stdout.is_empty(), error.is_some());
        assert_eq!(error, maze.error);
        assert_eq!(stderr, maze.stderr.replace("maze", "route").as_bytes());
    }
}

#[test]
fn write_failure_returns_error() {
    let mut buffer = [0; 100];
    let stdout = io::BufWriter::new(&mut buffer[..]);
    let result = route::run(Maze.load_sample_case().0.as_bytes(), stdout, io::sink());
    assert!(result.unwrap_err().starts_with("cannot write"));
}
