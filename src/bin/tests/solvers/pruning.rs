//! Pruning changes no output, so these tests count the work that remains.

use crate::support::solver::Solver::{self, Cube, Maze};
use crate::support::solver::read_expected_output;
use crate::support::{read_project_file, replace_once};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

/// Builds `solver` with a byte written to stderr before `statement`, to count its executions on
/// each case. A count must be from half of its maximum to that maximum.
fn assert_execution_counts(solver: Solver, statement: &str, max_counts: &[(&str, usize)]) {
    let source = read_project_file(&format!("src/bin/{}.rs", solver.name()));
    let instrumented = replace_once(&source, statement, &format!("eprint!(\".\"); {statement}"));
    let binary_path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(solver.name());
    let source_path = binary_path.with_extension("rs");
    fs::write(&source_path, instrumented).unwrap();
    let arguments = [&source_path, Path::new("-o"), &binary_path];
    let build_status = Command::new("rustc").args(arguments).status().unwrap();
    assert!(build_status.success());

    for &(case_name, max_count) in max_counts {
        let input_path = solver.get_case_path(case_name);
        let input = File::open(&input_path).unwrap();
        let output = Command::new(&binary_path).stdin(input).output().unwrap();
        assert!(output.status.success(), "{case_name}: {}", output.status);
        assert_eq!(output.stdout, read_expected_output(&input_path).as_bytes());
        let count = output.stderr.len();
        let expected_range = max_count / 2..=max_count;
        assert!(expected_range.contains(&count), "{case_name}: {count}");
    }
}

#[test]
fn cube_visited_state_count_is_linear_in_n() {
    let max_counts = [
        ("far-along-a-column-104", 3_500),
        ("far-corner-200", 5_500),
        ("far-corner-2000", 90_000),
    ];
    assert_execution_counts(Cube, "queue.push_back(next);", &max_counts);
}

#[test]
fn maze_sweep_count_is_bounded() {
    let max_counts = [
        ("all-open", 1),
        ("hard-no-route-wide-floods", 0),
        ("hard-late-16", 1_000),
        ("hard-no-route-most-sweeps", 7_160),
    ];
    assert_execution_counts(Maze, "changed_lanes = sweep_cells(", &max_counts);
}
