//! A solution's stack limit: a judge's, or the user's. See also each language's file.

use crate::support::languages::RUST;
use crate::support::scratch::Scratch;

/// Calls a script from a shell with about the default stack limit, whatever the tests inherited.
const STACK_LIMIT_PREFIX: &str = r#"ulimit -S -s 8000 && "${0%/*}"/"#;

/// `solution` must pass in all three scripts, and in the benchmark's timed runs.
pub fn assert_passes_all_scripts(scratch: &Scratch, solution: &str) {
    let run_call =
        |arguments: String| scratch.run_bash(&format!("{STACK_LIMIT_PREFIX}{arguments}"));
    run_call(format!("check.sh maze {solution}")).assert_exit(0, "2 passed, 0 failed");
    run_call(format!("stress.sh cube {solution} 2")).assert_exit(0, "2 passed, 0 failed");
    assert!(run_call(format!("bench.sh maze {solution}")).parse_first_cell("other") > 0.0);
}

/// The binary is `sh`. Its case fails, since stderr is printed only for a failure.
#[test]
fn lower_hard_limit_is_used_silently() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "ulimit -s", "12");
    let run = scratch.run_bash(r#"ulimit -S -s 8000 && ulimit -H -s 40000 && "$0" maze sh cases"#);
    run.assert_exit(1, "expected 12, got 40000)");
    run.assert_not_contains("stack");
}

#[test]
fn script_and_command_line_keep_inherited_stack_limit_after_source() {
    let scratch = Scratch::with_echo_solvers();
    scratch.write_file("sol.rs", RUST.correct_source);
    scratch.write_script("sol.sh", "[ $(ulimit -s) = 8000 ] && cat");
    let arguments = "maze sol.rs maze sol.sh maze 'sh sol.sh'";
    let bench = scratch.run_bash(&format!("{STACK_LIMIT_PREFIX}bench.sh {arguments}"));
    bench.assert_exit_code(0);
    let cells = bench.parse_column("other");
    assert_eq!(cells.len(), 3);
    for cell in cells {
        assert!(cell.parse::<f64>().is_ok(), "{}", bench.output);
    }
}
