//! `lib/execute.sh`: the time and output limits, and the verdicts RE and TLE.

use crate::support::scratch::Scratch;
use crate::support::script_output::format_input_warning;
use std::time::Instant;

#[test]
fn crash_gives_re_with_cause_for_that_case_only() {
    let scratch = Scratch::new();
    let crashes = [
        ("echo 12; exit 3", "exit status 3)"),
        ("exit 255", "exit status 255)"),
        ("kill -SEGV $$", "signal SEGV: a bad index"),
        ("kill -FPE $$", "signal FPE: "),
        ("kill -ABRT $$", "signal ABRT: "),
        ("kill -KILL $$", "signal KILL: "),
        ("kill -BUS $$", "signal BUS)"),
    ];
    for (index, (code, _)) in crashes.iter().enumerate() {
        scratch.write_case(&format!("cases/{index}"), code, "12");
    }
    scratch.write_case("cases/kills-its-group", "echo 12; kill -TERM 0", "12");
    scratch.write_case("cases/last", "echo 12", "12");
    let run = scratch.judge_bash_cases();
    for (index, (_, reason)) in crashes.iter().enumerate() {
        run.assert_contains(&format!("RE  maze/{index} (T s, {reason}"));
    }
    run.assert_contains("RE  maze/kills-its-group (signal TERM)");
    run.assert_exit(1, "\n1 passed, 8 failed\n");
}

#[test]
fn output_limit_is_exactly_64_mib_per_stream() {
    let scratch = Scratch::new();
    let print_64_mib = format!("head -c {} /dev/zero", 64 << 20);
    scratch.write_case("cases/a", "yes 12", "12");
    scratch.write_case("cases/b", "yes 12 >&2", "12");
    scratch.write_case("cases/c", &format!("{print_64_mib}; echo"), "12");
    scratch.write_case("cases/d", &format!("{print_64_mib} >&2; echo 12"), "12");
    let run = scratch.judge_bash_cases();
    assert!(
        run.get_line_suffix("RE  maze/a")
            .ends_with("over 64 MiB to stdout)")
    );
    assert!(
        run.get_line_suffix("RE  maze/b")
            .ends_with("over 64 MiB to stderr)")
    );
    assert!(
        run.get_line_suffix("RE  maze/c")
            .ends_with("over 64 MiB to stdout)")
    );
    run.assert_exit(1, "AC  maze/d");
}

/// As .NET does when it starts. The file is sparse, so it uses no disk space.
#[test]
fn output_limit_does_not_apply_to_other_files() {
    let scratch = Scratch::new();
    let code = "dd if=/dev/null of=huge bs=1024 seek=100000 && rm huge && echo 12";
    scratch.write_case("cases/a", code, "12");
    scratch.judge_bash_cases().assert_exit(0, "AC  maze/a");
}

#[test]
fn hang_gives_tle_for_that_case_and_one_hint() {
    let scratch = Scratch::new();
    scratch.mock_sleep();
    scratch.write_case("cases/a", "echo 12; hang", "12");
    scratch.write_case("cases/b", "hang", "12");
    scratch.write_case("cases/c", "echo 12", "12");
    let run = scratch.judge_bash_cases();
    let lines = [
        "TLE maze/a (over 600 s)\n",
        &format_input_warning(1, "echo 12; hang"),
        "TLE maze/b (over 600 s)\n",
        &format_input_warning(1, "hang"),
        "AC  maze/c (T s)\n",
    ];
    run.assert_contains(&lines.concat());
    run.assert_exit(1, "set TIME_LIMIT, in seconds.\n1 passed, 2 failed\n");
    assert_eq!(run.count_matches("wall time"), 1);
}

/// A solution that kills its timer has no elapsed time, so a stale marker would make it TLE.
#[test]
fn timed_out_marker_does_not_affect_next_case() {
    let scratch = Scratch::new();
    scratch.mock_sleep();
    scratch.write_case("cases/a", "hang", "12");
    scratch.write_case("cases/b", "kill -TERM 0", "12");
    let lines = [
        "TLE maze/a (over 600 s)\n",
        &format_input_warning(1, "hang"),
        "RE  maze/b (signal TERM)\n",
    ];
    scratch.judge_bash_cases().assert_exit(1, &lines.concat());
}

#[test]
fn real_sleep_enforces_time_limit_with_tracing_or_file_size_limit() {
    let direct = r#""$0""#;
    let traced = r#"bash -x "$0" 2> /dev/null"#;
    let with_small_files = r#"ulimit -f 1000; "$0""#;
    for invocation in [direct, traced, with_small_files] {
        let mut scratch = Scratch::new();
        scratch.write_case("cases/a", "", "12");
        let fast = scratch.run_bash(&format!("{invocation} maze 'echo 12' cases"));
        fast.assert_exit(0, "\n1 passed, 0 failed\n");

        scratch.set_env("TIME_LIMIT", "0.1");
        let slow = scratch.run_bash(&format!("{invocation} maze 'echo 12; sleep 20' cases"));
        slow.assert_exit(1, "TLE maze/a (over 0.1 s)\n");
    }
}

#[test]
fn elapsed_time_over_limit_is_tle_without_watchdog() {
    let mut scratch = Scratch::new();
    scratch.mock_sleep();
    scratch.write_case("cases/a", "command -p sleep 0.11; echo 12", "12");
    scratch.set_env("TIME_LIMIT", ".1");
    let run = scratch.judge_bash_cases();
    run.assert_exit(1, "TLE maze/a (T s, over .1 s)\n");
    assert!(run.parse_elapsed_seconds() > 0.1);
}

#[test]
fn elapsed_time_and_limit_are_compared_numerically() {
    let scratch = Scratch::new();
    for (elapsed, limit, expected) in [
        ("2.100", "10", "within\n"),
        ("10.500", "9", "exceeded\n"),
        ("2.000", "2", "within\n"),
        ("2.001", "2", "exceeded\n"),
        ("0.400", ".5", "within\n"),
    ] {
        // It calls the function, since real runs of these lengths would be slow.
        let run = scratch.run_bash(&format!(
            r#"source "${{0%/*}}/lib/common.sh"
            set_c_locale
            if is_time_limit_exceeded {elapsed} {limit}; then echo exceeded; else echo within; fi"#
        ));
        assert_eq!(run.output, expected, "{elapsed} s against {limit} s");
    }
}

#[test]
fn default_time_limit_is_2_seconds() {
    let scratch = Scratch::new();
    scratch.mock_sleep();
    scratch.write_case("cases/a", "", "12");
    let run = scratch.run_bash(r#"unset TIME_LIMIT; "$0" maze hang cases"#);
    run.assert_exit(1, "TLE maze/a (over 2 s)\n");
}

#[test]
fn fractional_time_limit_is_passed_to_sleep() {
    let mut scratch = Scratch::new();
    scratch.mock_sleep();
    scratch.write_case("cases/a", "hang", "12");
    scratch.set_env("TIME_LIMIT", "1.9");
    scratch.judge_bash_cases().assert_exit(1, "TLE maze/a");
    assert_eq!(scratch.read_file("sleep-argument"), "1.9\n");
}

/// `set -m` makes a process group, as GNU `timeout` does.
#[test]
fn tle_kills_process_outside_process_group() {
    let scratch = Scratch::new();
    if scratch.skip_if_missing("pgrep") {
        return;
    }
    scratch.mock_sleep();
    let slow = "set -m; sh -c 'echo $$ > child; hang' & wait";
    scratch.write_case("cases/a", slow, "12");
    scratch.judge_bash_cases().assert_exit(1, "TLE maze/a");
    scratch.assert_succeeds("wait_until has_exited $(cat child)");
}

#[test]
fn surviving_process_cannot_affect_later_verdict() {
    let scratch = Scratch::new();
    scratch.install_wait_helpers();
    let starts_writer = "set -m
        (wait_until test -e next-run; echo stale; echo stale >&2; touch written) &
        echo 12";
    let next_run = "echo 14; touch next-run; wait_until test -e written";
    scratch.write_case("cases/a", starts_writer, "12");
    scratch.write_case("cases/b", next_run, "12");
    let lines = [
        "AC  maze/a (T s)\n",
        "WA  maze/b (T s, expected 12, got 14)\n",
        &format_input_warning(1, next_run),
        "\n",
    ];
    scratch.judge_bash_cases().assert_exit(1, &lines.concat());
}

/// The solution suspends `check.sh`, as Ctrl-Z would. The time limit expires during the suspension,
/// but only after the solution has exited.
#[test]
fn suspension_changes_neither_verdict_nor_elapsed_time() {
    const RUN_SECONDS: f64 = 0.1;
    const PAUSE_SECONDS: f64 = 0.5;
    let scratch = Scratch::new();
    scratch.mock_sleep();
    let resume = format!(
        "wait_until has_exited $1
        touch timeout-trigger
        wait_until test ! -e timeout-trigger
        command -p sleep {PAUSE_SECONDS}
        kill -CONT $SCRIPT_PID"
    );
    let code = format!(
        "wait_until test -e sleep-argument
        kill -STOP $SCRIPT_PID
        timer=$PPID
        set -m
        resume_after $timer &
        command -p sleep {RUN_SECONDS}
        echo 12"
    );
    scratch.write_script("bin/resume_after", &resume);
    scratch.write_case("cases/a", &code, "12");

    let start = Instant::now();
    let run = scratch.judge_bash_cases();
    let total_without_pause = start.elapsed().as_secs_f64() - PAUSE_SECONDS;
    run.assert_exit(0, "AC  maze/a");
    assert!(
        run.parse_elapsed_seconds() >= RUN_SECONDS,
        "{}",
        run.raw_output
    );
    assert!(
        run.parse_elapsed_seconds() <= total_without_pause,
        "{}",
        run.raw_output
    );
}

#[test]
fn repeated_sigtstp_does_not_stop_starting_run() {
    let mut scratch = Scratch::new();
    for index in 0..12 {
        scratch.write_case(&format!("cases/{index}"), "12", "12");
    }
    scratch.set_env("TIME_LIMIT", "20");
    let run = scratch.run_bash(
        r#"set -m
        "$0" maze cat cases &
        script_pid=$!
        set +m
        while kill -TSTP -$script_pid; do
            kill -CONT -$script_pid
        done 2> /dev/null
        wait $script_pid"#,
    );
    run.assert_exit(0, "12 passed, 0 failed");
}

/// Until a job has its own group, Ctrl-Z reaches both it and `check.sh`. The test sends no SIGCONT.
#[test]
fn run_stopped_at_start_is_resumed() {
    let ctrl_z = "kill -STOP $(jobs -p); kill -TSTP $$; touch paused";
    for (job, last_command, exit_code, verdict) in [
        ("timer", "echo 12", 0, "AC  maze/a (T s)\n"),
        ("watchdog", "hang", 1, "TLE maze/a (over 600 s)\n"),
    ] {
        let mut scratch = Scratch::new();
        scratch.mock_sleep();
        scratch.install_job_start_hook(job, ctrl_z);
        let code = format!("wait_until test -e paused && {last_command}");
        scratch.write_case("cases/a", &code, "12");
        // With `set -m`, `check.sh` can be suspended, and `wait` returns if it is.
        let run = scratch.run_bash(r#"set -m; "$0" maze 'exec bash' cases & wait $!"#);
        run.assert_exit(exit_code, verdict);
    }
}

/// Bash 3.2 would report the killed watchdog, intermittently.
#[test]
fn job_notifications_do_not_appear_between_verdicts() {
    let scratch = Scratch::new();
    let mut verdicts = String::new();
    for index in 10..30 {
        scratch.write_case(&format!("cases/{index}"), "12", "12");
        verdicts += &format!("AC  maze/{index} (T s)\n");
    }
    let run = scratch.run_script("check.sh", &["maze", "cat", "cases"]);
    assert_eq!(run.output, verdicts + "20 passed, 0 failed\n");
}
