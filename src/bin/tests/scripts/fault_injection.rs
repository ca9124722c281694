//! Whatever fails in a script, a wrong solution never passes, and a correct one never gets a
//! failing verdict.

use crate::support::scratch::Scratch;
use crate::support::script_output::ScriptOutput;
use std::assert_matches;

/// The external commands that decide a verdict, or prepare for one.
const VERDICT_TOOLS: [&str; 12] = [
    "cmp", "dirname", "find", "head", "mkdir", "mktemp", "od", "readlink", "rm", "sed", "sleep",
    "tail",
];

/// Those that only report a WA.
const REPORT_TOOLS: [&str; 6] = ["awk", "cat", "cut", "fold", "tr", "wc"];

/// It uses only shell builtins, so it works whichever tool is broken.
const WRONG_SOLUTION: &str = "echo 99; echo oops >&2";

fn check_single_case(scratch: &Scratch, solution: &str) -> ScriptOutput {
    scratch.run_script("check.sh", &["maze", solution, "cases/a.in"])
}

#[track_caller]
fn assert_passes_or_exits_2(run: &ScriptOutput) {
    if run.exit_code == 0 {
        run.assert_contains("AC  maze/a (T s)\n1 passed, 0 failed\n");
    } else {
        run.assert_exit(2, "check.sh: ");
    }
}

#[test]
fn listed_tools_suffice_without_rustc() {
    let mut scratch = Scratch::new();
    scratch.write_case("cases/a", "", "12");
    let with_full_path = check_single_case(&scratch, WRONG_SOLUTION);
    let tools = [VERDICT_TOOLS.join(" "), REPORT_TOOLS.join(" ")].join(" ");
    scratch.assert_succeeds(&format!("ln -s $(type -P bash {tools}) bin"));
    scratch.set_env("PATH", &scratch.resolve_path("bin"));
    assert_eq!(
        check_single_case(&scratch, WRONG_SOLUTION).output,
        with_full_path.output
    );

    scratch.write_case("korean/예제", "", "12");
    let run = scratch.run_script("check.sh", &["maze", "echo 12", "korean"]);
    run.assert_exit(0, "AC  maze/예제 (T s)\n");
}

#[test]
fn sanitizer_failure_exits_2() {
    let scratch = Scratch::new();
    scratch.write_case("cases/예제", "echo 12", "12");
    let fails_for_control_characters = r#"case $2 in *:print:*) exit 2; esac; command -p sed "$@""#;
    scratch.write_script("bin/sed", fails_for_control_characters);
    scratch
        .judge_bash_cases()
        .assert_exit(2, "cannot write the report");
}

#[test]
fn wrong_solution_never_passes_when_any_tool_fails() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "12");
    for tool in VERDICT_TOOLS {
        let path = format!("bin/{tool}");
        scratch.write_script(&path, "exit 1");
        let run = check_single_case(&scratch, WRONG_SOLUTION);
        assert_matches!(run.exit_code, 1 | 2, "{tool}: {}", run.output);
        run.assert_not_contains("AC ");
        run.assert_not_contains(" 0 failed");
        scratch.remove_file(&path);
    }
}

#[test]
fn report_tool_failure_still_counts_failed_case() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "12");
    for tool in REPORT_TOOLS {
        let path = format!("bin/{tool}");
        scratch.write_script(&path, "touch called; exit 2");
        let run = check_single_case(&scratch, WRONG_SOLUTION);
        assert!(scratch.exists("called"), "{tool} was never called");
        run.assert_contains("WA  maze/a (T s, ");
        run.assert_not_contains("nothing");
        run.assert_exit(1, "\n0 passed, 1 failed\n");
        scratch.remove_file("called");
        scratch.remove_file(&path);
    }
}

/// Fails each single call of each tool in turn. The next test covers `sleep`.
#[test]
fn correct_solution_passes_or_exits_2_when_any_tool_call_fails() {
    let mut scratch = Scratch::with_default_case();
    for tool in VERDICT_TOOLS.into_iter().filter(|&tool| tool != "sleep") {
        let path = format!("bin/{tool}");
        let fails_once = format!(
            r#"echo >> calls
            if [ $(wc -l < calls) -eq $FAILING_CALL ]; then
                touch fault-injected
                echo {tool}: broken >&2
                exit 2
            fi
            command -p {tool} "$@""#
        );
        scratch.write_script(&path, &fails_once);
        scratch.write_file("calls", "");
        scratch.set_env("FAILING_CALL", "0");
        check_single_case(&scratch, "echo 12").assert_exit_code(0);
        let call_count = scratch.read_file("calls").lines().count();
        assert!(call_count > 0, "{tool} was never called");

        for failing_call in 1..=call_count {
            scratch.write_file("calls", "");
            scratch.set_env("FAILING_CALL", &failing_call.to_string());
            let run = check_single_case(&scratch, "echo 12");
            assert!(
                scratch.exists("fault-injected"),
                "call {failing_call} of {tool}"
            );
            assert_passes_or_exits_2(&run);
            scratch.remove_file("fault-injected");
        }
        scratch.remove_file(&path);
    }
}

/// The watchdog calls `sleep` concurrently with the run, so the solution waits for the fault.
#[test]
fn correct_solution_passes_or_exits_2_when_sleep_fails() {
    let scratch = Scratch::with_default_case();
    scratch.install_wait_helpers();
    scratch.write_script("bin/sleep", "touch fault-injected; exit 2");
    let run = check_single_case(&scratch, "wait_until test -e fault-injected; echo 12");
    assert!(scratch.exists("fault-injected"));
    assert_passes_or_exits_2(&run);
}

#[test]
fn output_size_failure_exits_2() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "12");
    scratch.write_script("bin/find", "exit 1");
    check_single_case(&scratch, "echo 12").assert_exit(2, "cannot measure the size");
}

#[test]
fn sleep_failure_exits_2_without_tle() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "12");
    let always_fails = "exit 1";
    let fails_for_time_limit = "[ $1 != $TIME_LIMIT ] && command -p sleep $1";
    let fails_for_poll_interval = "[ $1 = $TIME_LIMIT ] && command -p sleep $1";
    for broken_sleep in [always_fails, fails_for_time_limit, fails_for_poll_interval] {
        scratch.write_script("bin/sleep", broken_sleep);
        let run = check_single_case(&scratch, "command -p sleep 20; echo 12");
        run.assert_exit(2, "cannot enforce the time limit");
    }
}

/// With XFSZ ignored, a write past `ulimit -f` fails, just as on a full disk.
#[test]
fn full_disk_exits_2() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "12");
    let full_from_start = r#"trap '' XFSZ; ulimit -f 0; "$0" maze 'echo 99' cases"#;
    let run = scratch.run_bash(full_from_start);
    run.assert_exit(2, "cannot normalize cases/a.out");

    // `check.sh` calls `rm` just before a run, once it has normalized the expected output.
    let run_with_file_size_limit = |kib: usize, solution: &str| {
        let limit = format!("trap '' XFSZ; ulimit -f {kib}");
        scratch.write_file("fill", format!(r#"rm() {{ {limit}; command rm "$@"; }}"#));
        scratch.run_bash(&format!(r#"BASH_ENV=./fill "$0" maze '{solution}' cases"#))
    };
    run_with_file_size_limit(0, "echo 99; true").assert_exit(2, "is the disk full?");

    // The first KiB is correct, and the rest is lost.
    scratch.write_case("cases/a", "", "UP\n".repeat(1000));
    run_with_file_size_limit(1, "yes UP | head -n 500; true")
        .assert_exit(2, "cannot normalize the actual output");
}

#[test]
#[cfg(target_os = "linux")]
fn unwritable_report_exits_2() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "12");
    let run = scratch.run_bash(r#""$0" maze 'echo 12' cases > /dev/full"#);
    run.assert_exit(2, "cannot write the report");
}

/// At such an error, bash aborts the current top-level command, and runs the next.
#[test]
fn shell_error_exits_2() {
    let mut scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    scratch.write_case("cases/a", "", "12");
    scratch.set_env("BASH_ENV", "./fault");
    for error in ["$((1 / 0))", "$never_set"] {
        scratch.write_file("fault", format!("cmp() {{ echo {error}; }}"));
        check_single_case(&scratch, WRONG_SOLUTION).assert_exit(2, "aborted by a shell error");
        let stress = scratch.run_script("stress.sh", &["cube", WRONG_SOLUTION]);
        stress.assert_exit(2, "aborted by a shell error");
    }
}

#[test]
fn stress_file_failure_exits_2() {
    let scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    let without_base_mazes = scratch.run_script("stress.sh", &["maze", "echo 12"]);
    without_base_mazes.assert_exit(2, "cannot read the 125 cells");
    for (target, reason) in [
        ("*/reference-output", "cannot write"),
        ("*.in", "cannot save the input"),
        ("*.out", "cannot save the expected output"),
    ] {
        let fails_for_target = format!(r#"case $3 in {target}) exit 1; esac; command -p mv "$@""#);
        scratch.write_script("bin/mv", &fails_for_target);
        scratch
            .run_script("stress.sh", &["cube", WRONG_SOLUTION])
            .assert_exit(2, reason);
    }
}
