//! `bench.sh`, with the real `bench_runner.rs`. No time has an upper bound here.

use crate::support::languages::PYTHON;
use crate::support::scratch::{PRINT_12_IF_OPTIMISED, Scratch};

/// Returns a project whose benchmark has 20 rounds, and whose unoptimised solvers are wrong.
fn create_bench_project() -> Scratch {
    let scratch = Scratch::with_stub_solvers(PRINT_12_IF_OPTIMISED);
    scratch.reduce_benchmark_rounds();
    scratch
}

#[test]
fn passing_target_gets_median_and_failing_target_gets_verdict() {
    let scratch = create_bench_project();
    // Run 1 is judged, and runs 2 to 6 are timed. Three of those take 100 ms, so the median does.
    let mostly_slow = "echo >> runs
        case $(($(wc -l < runs))) in
            2 | 3 | 6) sleep 0.1 ;;
        esac
        echo 12";
    scratch.write_script("sol", mostly_slow);
    let run = scratch.run_script("bench.sh", &["maze", "sol"]);
    run.assert_exit_code(0);
    assert_eq!(scratch.read_file("runs").lines().count(), 6);
    assert!(run.parse_first_cell("ours") > 0.0);
    assert_eq!(run.parse_column("unoptimised"), ["WA"]);

    let max_ratio = run.parse_first_cell("other") + 0.5; // Both cells are rounded.
    let max_empty_ms = run.parse_first_cell("empty ms") * 1.05;
    assert!(max_ratio * max_empty_ms >= 100.0, "{}", run.output);
    if !scratch.skip_if_missing("time") {
        let plausible_mib = 0.1..100.0; // only a check of the unit
        assert!(plausible_mib.contains(&run.parse_first_cell("ours MiB")));
    }
}

#[test]
fn no_arguments_times_both_solvers_on_slow_cases() {
    let scratch = create_bench_project();
    let slow_cases = [
        "maze/all-open",
        "maze/hard-a",
        "cube/example",
        "cube/short-a",
        "cube/far-a",
    ];
    for name in slow_cases {
        scratch.write_case(&format!("a project/testdata/{name}"), "", "12");
    }
    scratch.write_case("a project/testdata/maze/quick", "", "12");
    let run = scratch.run_script("bench.sh", &[]);
    run.assert_exit_code(0);
    assert_eq!(run.parse_column("case"), slow_cases);
    assert_eq!(run.parse_column("other"), ["-"; 5]);
    assert!(run.parse_first_cell("ours") > 0.0);
}

#[test]
fn script_is_timed_without_shell_only_if_it_has_shebang() {
    let mut scratch = create_bench_project();
    scratch.write_script("direct", "echo 12");
    scratch.assert_succeeds("echo echo 12 > bare; chmod +x bare"); // It has no shebang.
    scratch.write_file("spy", r#"echo "${BASH_EXECUTION_STRING-}" >> shells"#);
    scratch.set_env("BASH_ENV", "./spy");
    let run = scratch.run_script("bench.sh", &["maze", "direct", "maze", "bare"]);
    run.assert_exit_code(0);

    let shells = scratch.read_file("shells");
    let count_shells = |command| {
        shells
            .lines()
            .filter(|&shell_command| shell_command == command)
            .count()
    };
    assert_eq!(count_shells("./direct"), 1); // to judge it
    assert!(count_shells("./bare") > 1);
}

#[test]
fn binary_and_compiled_source_are_timed_without_shell() {
    let mut scratch = create_bench_project();
    scratch.write_file("count", "export SHELLS=$((${SHELLS-0} + 1))");
    scratch.set_env("BASH_ENV", &scratch.resolve_path("count"));
    // One shell is the script. The other starts the judged run, or else the benchmark runner.
    let source = r#"fn main() {
        assert_eq!(std::env::var("SHELLS").unwrap(), "2");
        print!("12")
    }"#;
    scratch.write_file("sol.rs", source);
    scratch.assert_succeeds("rustc --edition 2021 -o compiled sol.rs");
    for solution in ["compiled", "sol.rs"] {
        let run = scratch.run_script("bench.sh", &["maze", solution]);
        run.assert_exit_code(0);
        assert!(run.parse_first_cell("other") > 0.0);
    }
}

#[test]
#[cfg(target_os = "linux")] // macOS may reject the limit.
fn memory_limits_are_inherited_unchanged() {
    let scratch = create_bench_project();
    scratch.write_script("spy", "{ ulimit -d; ulimit -v; } > limits; echo 12");
    for user_limit in ["true", "ulimit -d 2000000"] {
        let lines = r#"./spy && mv limits manual-limits && "${0%/*}/bench.sh" maze ./spy"#;
        scratch.assert_succeeds(&format!("{user_limit} && {lines}"));
        assert_eq!(
            scratch.read_file("limits"),
            scratch.read_file("manual-limits")
        );
    }
}

#[test]
fn bsd_time_output_is_kib_on_freebsd_and_bytes_on_macos() {
    let scratch = create_bench_project();
    let bsd_time = format!("[ $1 = -l ] && echo {} maximum resident >&2", 3 << 20);
    scratch.write_script("bin/time", &bsd_time);
    let freebsd_then_macos = "mkdir called 2> /dev/null && echo FreeBSD || echo Darwin";
    scratch.write_script("bin/uname", freebsd_then_macos);
    let run = scratch.run_script("bench.sh", &["maze", "false", "maze", "false"]);
    assert_eq!(run.parse_column("ours MiB"), ["3072", "3.00"]);
}

#[test]
fn target_that_fails_while_timed_exits_2_without_row() {
    for (later_runs, reason) in [
        ("exit 3", "solution: exit status: 3"),
        ("hang", "over 18060 s"), // a minute, and 30 times the time limit of 600 s
        ("yes", "printed over 64 MiB"),
    ] {
        let scratch = create_bench_project();
        scratch.mock_sleep();
        let solution = format!("echo 12; mkdir first-run || {later_runs}");
        let run = scratch.run_script("bench.sh", &["maze", &solution]);
        run.assert_exit(2, &format!("failed while being timed: {reason}"));
        run.assert_not_contains("| maze/");
    }
}

/// Hundreds of runs would exceed the time limit of one.
#[test]
fn timed_rounds_use_extended_timeout() {
    let scratch = create_bench_project();
    scratch.mock_sleep();
    let hangs_when_timed = "echo 12; mkdir first-run || hang";
    let run = scratch.run_script("bench.sh", &["maze", hangs_when_timed]);
    run.assert_exit_code(2);
    assert_eq!(scratch.read_file("sleep-argument"), "18060\n");
}

#[test]
fn ratio_failure_exits_2() {
    let scratch = create_bench_project();
    let computes_only_timeout = r#"[ "$2" = limit=600 ] && command -p awk "$@""#;
    scratch.write_script("bin/awk", computes_only_timeout);
    let run = scratch.run_script("bench.sh", &["maze", "false"]);
    run.assert_exit(2, "cannot compute the times for maze/all-open");
}

#[test]
fn each_solution_has_own_time_limit() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let mut scratch = Scratch::with_echo_solvers();
    scratch.set_env("TIME_LIMIT", "");
    // A time limit expires only once a solution hangs, so never for the solvers.
    scratch.mock_sleep();
    let trigger_path = scratch.resolve_path("timeout-trigger");
    let hang = format!(
        "open(\"{}\", 'w')\n{}",
        trigger_path, PYTHON.infinite_loop_source
    );
    scratch.write_file("sol.py", hang);
    let run = scratch.run_script("bench.sh", &["maze", "sol.py", "maze", "hang"]);
    assert_eq!(run.parse_column("other"), ["TLE", "TLE"]);
    run.assert_contains("The limit of 8 s is wall time.");
    run.assert_contains("The limit of 2 s is wall time.");
}
