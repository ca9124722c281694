//! The manuals: their commands can be pasted, and their drawing is current.

use crate::solvers::route::render_route;
use crate::support::read_project_file;
use crate::support::solver::Solver::Maze;

/// Returns the text inside each of a manual's `sh` blocks.
fn extract_shell_blocks(manual: &str) -> Vec<String> {
    let text = read_project_file(manual);
    let mut lines = text.lines().map(str::trim);
    let mut blocks = Vec::new();
    while lines.any(|line| line == "```sh") {
        let block: Vec<_> = lines.by_ref().take_while(|&line| line != "```").collect();
        blocks.push(block.join("\n"));
    }
    blocks
}

#[test]
fn readme_drawing_matches_route_output() {
    let readme = read_project_file("README.md");
    let readme = readme.replace("\r\n", "\n"); // Git may check it out with either line end.
    let (input, _) = Maze.load_case("route-with-seven-retreats");
    let drawing = render_route(input.as_bytes());
    let example = format!("/route-with-seven-retreats.in\n{drawing}```");
    assert!(
        readme.contains(&example),
        "the current drawing is:\n{drawing}"
    );
}

/// At the prompt of zsh, which is macOS's shell, `#` starts no comment: the words become arguments.
#[test]
fn shell_blocks_contain_no_comments() {
    for manual in [
        "README.md",
        "src/bin/README.md",
        "scripts/README.md",
        "testdata/README.md",
    ] {
        let mut blocks = extract_shell_blocks(manual);
        assert!(!blocks.is_empty(), "{manual} has no sh block");
        blocks.retain(|block| block.contains('#'));
        assert!(blocks.is_empty(), "in {manual}: {blocks:#?}");
    }
}
