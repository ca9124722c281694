//! The maze solver against the naive solver, which runs a BFS on each of the 122,880 stacks.

use crate::naive_maze::{Plate, neighbours, rotate_clockwise, solve_maze};
use crate::support::Rng;
use crate::support::solver::Solver::Maze;
use crate::support::solver::{SolverOutput, parse_plates, read_expected_output};
use std::collections::BTreeSet;
use std::fs;

type Plates = [Plate; 5];

fn format_plates(plates: &Plates) -> String {
    let cells = plates.iter().flatten().flatten();
    cells.map(|&open| if open { "1 " } else { "0 " }).collect()
}

/// Returns a random corridor from the entrance to the exit. Random cells mostly give 12 or -1.
fn generate_corridor_maze(rng: &mut Rng) -> Plates {
    loop {
        let mut plates = Plates::default();
        let mut candidates = vec![[0, 0, 0]];
        while !candidates.is_empty() {
            let cell @ [z, y, x] = candidates[rng.next_below(candidates.len())];
            plates[z][y][x] = true;
            if cell == [4, 4, 4] {
                return plates;
            }
            let is_open = |&[z, y, x]: &[usize; 3]| plates[z][y][x];
            candidates = neighbours(cell)
                .filter(|next| !is_open(next) && neighbours(*next).filter(is_open).count() == 1)
                .collect();
        }
    }
}

/// Compares the solver with the oracle on each maze, and returns the distinct outputs.
fn assert_matches_oracle(mazes: impl Iterator<Item = Plates>) -> BTreeSet<i32> {
    let check_maze = |plates: Plates| {
        let distance = solve_maze(&plates).map_or(-1, |best| best.route.len() as i32 - 1);
        let input = format_plates(&plates);
        let expected = SolverOutput::from_stdout(&distance.to_string());
        assert_eq!(Maze.run_with_input(&input), expected, "{input}");
        distance
    };
    mazes.map(check_maze).collect()
}

#[test]
fn sparse_plates_match_oracle() {
    let mut rng = Rng(1);
    let distances = assert_matches_oracle((0..150).map(|iteration| {
        let mut plates = generate_corridor_maze(&mut rng);
        for _ in 0..iteration % 3 {
            plates[rng.next_below(5)][rng.next_below(5)][rng.next_below(5)] ^= true;
        }
        plates
    }));
    assert!(
        distances.len() >= 8 && distances.contains(&-1),
        "{distances:?}"
    );
}

#[test]
fn mutated_long_routes_match_oracle() {
    let mut rng = Rng(2);
    let long_route_cases = [
        "hard-longest-known-52",
        "route-longer-than-40",
        "route-with-seven-retreats",
    ];
    let distances = assert_matches_oracle((0..150).map(|iteration| {
        let (input, _) = Maze.load_case(long_route_cases[iteration % long_route_cases.len()]);
        let mut plates = parse_plates(input);
        for _ in 0..=rng.next_below(3) {
            plates[rng.next_below(5)][rng.next_below(5)][rng.next_below(5)] ^= true;
        }
        plates
    }));
    assert!(
        distances.len() >= 12 && distances.last() > Some(&40),
        "{distances:?}"
    );
}

#[test]
fn permuting_or_rotating_input_plates_preserves_distance() {
    let mut rng = Rng(3);
    for case in Maze.list_cases() {
        let expected = SolverOutput::from_stdout(&read_expected_output(&case));
        let mut plates = parse_plates(fs::read(case).unwrap());
        for _ in 0..200 {
            plates.swap(rng.next_below(5), rng.next_below(5));
            let plate_index = rng.next_below(5);
            plates[plate_index] = rotate_clockwise(plates[plate_index]);
            let input = format_plates(&plates);
            assert_eq!(Maze.run_with_input(&input), expected, "{input}");
        }
    }
}
