//! Draws a maze's best stack and its route: `cargo run -q --example route < input.txt`.
//! The search is in `naive_maze.rs`, and the scanner is the maze solver's.

#[expect(dead_code, reason = "only the scanner is used")]
#[path = "../src/bin/maze.rs"]
pub mod maze;
#[path = "naive_maze.rs"]
pub mod naive_maze;

use naive_maze::{BestStack, SIDE_LENGTH};
use std::array;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

const COLUMN_WIDTH: usize = 14;
const LEGEND: &str = "Top level first, turned clockwise. # wall, . open, numbers count the moves.";

fn main() -> ExitCode {
    if let Err(message) = run(io::stdin().lock(), io::stdout(), io::stderr()) {
        let _ = writeln!(io::stderr(), "route: {message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Runs the whole program on the given streams. An error is a one-line message for stderr.
pub fn run(
    stdin: impl BufRead,
    mut stdout: impl Write,
    mut stderr: impl Write,
) -> Result<(), String> {
    let mut scanner = maze::Scanner::new(stdin);
    let plates = scanner.read_plates()?;
    if let Some(warning) = scanner.check_trailing_tokens() {
        let _ = writeln!(stderr, "route: {warning}");
    }
    let text = match naive_maze::solve_maze(&plates) {
        Some(best) => render_stack(&best),
        None => "no route\n".to_string(),
    };
    stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
        .map_err(|error| format!("cannot write the output: {error}"))
}

fn render_stack(BestStack { levels, route }: &BestStack) -> String {
    let render_cell =
        |z: usize, y: usize, x: usize| match route.iter().position(|&cell| cell == [z, y, x]) {
            Some(distance) => format!("{distance:2}"),
            None if levels[z].open[y][x] => " .".to_string(),
            None => " #".to_string(),
        };
    let mut text = format!("{} moves\n\n", route.len() - 1);
    text += &join_columns(|z| format!(" plate {}", levels[z].plate_index + 1));
    text += &join_columns(|z| format!(" turned {}", levels[z].rotation * 90));
    for y in 0..SIDE_LENGTH {
        text += &join_columns(|z| {
            let cells: [_; SIDE_LENGTH] = array::from_fn(|x| render_cell(z, y, x));
            cells.join(" ")
        });
    }
    format!("{text}\n{LEGEND}\n")
}

/// Returns one line of the drawing. `render_column` gives the text for level `z`.
fn join_columns(render_column: impl Fn(usize) -> String) -> String {
    let columns: [_; SIDE_LENGTH] =
        array::from_fn(|z| format!("{:COLUMN_WIDTH$}", render_column(z)));
    columns.join(" |").trim_end().to_string() + "\n"
}
