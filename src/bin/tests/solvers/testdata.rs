//! The cases in testdata, byte for byte, through the real binaries.

use crate::support::solver::{Solver, read_expected_output};
use std::fs::File;

#[test]
fn every_case_gives_exact_expected_bytes() {
    for solver in Solver::ALL {
        for case in solver.list_cases() {
            let input = File::open(&case).unwrap();
            let output = solver.build_command().stdin(input).output().unwrap();
            let stdout = String::from_utf8(output.stdout).unwrap();
            assert_eq!(stdout, read_expected_output(&case), "{case:?}");
            assert_eq!(output.status.code(), Some(0), "{case:?}");
            // A case that a user added may have trailing tokens on its last line.
            let stderr = String::from_utf8(output.stderr).unwrap();
            let has_one_warning =
                stderr.contains("warning: ignored") && stderr.lines().count() == 1;
            assert!(stderr.is_empty() || has_one_warning, "{case:?}: {stderr}");
        }
    }
}
