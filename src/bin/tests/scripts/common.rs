//! `lib/common.sh`: start-up, signals and clean-up.

use crate::support::scratch::{SCRIPTS, Scratch, reset_sigint_handler, resolve_project_path};

/// Judges a solution that runs `start_child`, then `last_command`. Asserts that `check.sh` exits
/// with `exit_code`, and leaves no file or process.
fn assert_no_leaked_resources(
    scratch: &Scratch,
    start_child: &str,
    last_command: &str,
    exit_code: i32,
) {
    reset_sigint_handler();
    scratch.install_wait_helpers();
    let code = ["ls tmp > during", start_child, last_command].join("\n");
    scratch.write_case("cases/a", &code, "12");
    scratch.judge_bash_cases().assert_exit_code(exit_code);
    // The name shows that `mktemp` had a template, without which macOS ignores TMPDIR.
    assert!(scratch.read_file("during").starts_with("maze-and-cube."));
    scratch.assert_no_temporary_files();
    scratch.assert_succeeds("wait_until has_exited $(cat child)");
}

#[test]
fn help_and_invalid_arguments_print_usage() {
    let scratch = Scratch::new();
    for script in SCRIPTS {
        let usage = format!("usage: {script}");
        scratch.run_script(script, &["-h"]).assert_exit(0, &usage);
        scratch
            .run_script(script, &["a", "b"])
            .assert_exit(2, &usage);
    }
    let too_many_arguments = ["cube", "cat", ".", "x"];
    scratch
        .run_script("check.sh", &too_many_arguments)
        .assert_exit(2, "usage: ");
}

#[test]
fn invalid_number_error_names_parameter() {
    for (name, value) in [
        ("TIME_LIMIT", "0"),
        ("TIME_LIMIT", "soon"),
        ("MAX_BOARD", "2001"),
        ("MIN_BOARD", "0"),
    ] {
        let mut scratch = Scratch::new();
        scratch.set_env(name, value);
        scratch
            .run_script("stress.sh", &["cube", "cat"])
            .assert_exit(2, name);
    }
    let scratch = Scratch::new();
    let invalid_count = scratch.run_script("stress.sh", &["cube", "cat", "0"]);
    invalid_count.assert_exit(2, "COUNT");
    let invalid_seed = scratch.run_script("stress.sh", &["cube", "cat", "1", "x"]);
    invalid_seed.assert_exit(2, "SEED");
}

#[test]
fn invalid_board_range_error_includes_default_value() {
    for (name, value, sizes) in [
        ("MIN_BOARD", "7", "MIN_BOARD=7 and MAX_BOARD=6"),
        ("MAX_BOARD", "2", "MIN_BOARD=3 and MAX_BOARD=2"),
    ] {
        let mut scratch = Scratch::new();
        scratch.set_env(name, value);
        scratch
            .run_script("stress.sh", &["cube", "cat"])
            .assert_exit(2, sizes);
    }
}

#[test]
fn scripts_start_under_sh_and_through_symlink() {
    let scratch = Scratch::new();
    for script in SCRIPTS {
        let path = resolve_project_path(&format!("scripts/{script}"));
        let usage = format!("usage: {script}");
        scratch
            .run_command("ln", &["-sf", &path, "link"])
            .assert_exit_code(0);
        scratch
            .run_command("sh", &[&path, "-h"])
            .assert_exit(0, &usage);
        scratch
            .run_command("sh", &["link", "-h"])
            .assert_exit(0, &usage);
    }
    scratch.write_case("a", "12", "12");
    let run = scratch.run_bash(r#"sh "$0" cube cat ."#);
    run.assert_exit(0, "1 passed, 0 failed");
}

#[test]
fn command_line_is_not_in_posix_mode_when_sh_is_bash() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "12");
    scratch.assert_succeeds(r#"ln -s "$BASH" sh"#);
    let run = scratch.run_bash(r#"./sh "$0" maze 'shopt -oq posix || echo 12' cases"#);
    run.assert_exit(0, "1 passed, 0 failed");
}

#[test]
fn exported_shell_options_affect_neither_script_nor_solution() {
    let mut scratch = Scratch::new();
    scratch.write_case("cases/a", "false | echo 12$never_set", "12");
    scratch.set_env("SHELLOPTS", "errexit:noclobber:noglob");
    let run = scratch.run_script("check.sh", &["maze", "bash", "cases"]);
    run.assert_exit(0, "1 passed, 0 failed");
}

#[test]
fn missing_locale_warns_at_most_once() {
    let mut scratch = Scratch::new();
    scratch.write_case("cases/a", "echo 12", "12");
    scratch.write_case("cases/b", "echo 14", "12");
    scratch.write_case("cases/c", "exit 3", "12");
    scratch.set_env("LC_ALL", "xx_YY.UTF-8");
    let run = scratch.run_script("check.sh", &["maze", "bash", "cases"]);
    run.assert_exit(1, "1 passed, 2 failed");
    assert!(run.count_matches("setlocale") <= 1, "{}", run.output);
}

#[test]
fn solution_inherits_original_locale() {
    let mut scratch = Scratch::new();
    for locale in ["POSIX", ""] {
        scratch.write_case("cases/a", r#"echo "is $LC_ALL""#, format!("is {locale}"));
        scratch.set_env("LC_ALL", locale);
        scratch
            .judge_bash_cases()
            .assert_exit(0, "1 passed, 0 failed");
    }
}

#[test]
fn exit_or_signal_leaves_no_files_or_processes() {
    let scratch = Scratch::new();
    let in_same_group = "sleep 100 & echo $! > child";
    assert_no_leaked_resources(&scratch, in_same_group, "echo 12", 0);
    assert_no_leaked_resources(&scratch, in_same_group, "echo 14", 1);
    assert_no_leaked_resources(&scratch, in_same_group, "kill -INT $SCRIPT_PID; wait", 130);
    assert_no_leaked_resources(&scratch, in_same_group, "kill -TERM $SCRIPT_PID; wait", 143);
}

#[test]
fn signal_kills_process_outside_process_group() {
    let scratch = Scratch::new();
    if scratch.skip_if_missing("pgrep") {
        return;
    }
    let in_new_group = "set -m; sleep 100 & echo $! > child";
    assert_no_leaked_resources(&scratch, in_new_group, "kill -INT $SCRIPT_PID; wait", 130);
    assert_no_leaked_resources(&scratch, in_new_group, "kill -TERM $SCRIPT_PID; wait", 143);
}

#[test]
fn signal_at_run_start_kills_solution() {
    let mut scratch = Scratch::new();
    scratch.install_job_start_hook("timer", "wait_until test -s child; kill -TERM $$");
    assert_no_leaked_resources(&scratch, "sleep 100 & echo $! > child", "wait", 143);
}

#[test]
fn sourced_script_preserves_existing_jobs() {
    let scratch = Scratch::new();
    scratch.install_wait_helpers();
    scratch.write_case("cases/a", "12", "12");
    let run = scratch.run_bash(
        r#"sleep 100 &> /dev/null &
        echo $! > job
        source "$0" maze cat cases"#,
    );
    let has_exited = scratch.run_bash("has_exited $(cat job)");
    scratch.run_bash("kill $(cat job)");
    run.assert_exit(0, "1 passed, 0 failed");
    has_exited.assert_exit_code(1);
}

/// As when Ctrl-C is held down. The clean-up calls `pgrep` just before it kills the solution.
#[test]
fn second_signal_does_not_abort_clean_up() {
    reset_sigint_handler();
    let scratch = Scratch::new();
    scratch.install_wait_helpers();
    let code = "trap '' HUP; echo $$ > solution-pid; kill -INT $SCRIPT_PID; exec sleep 100";
    scratch.write_case("cases/a", code, "12");
    for signal in ["INT", "TERM", "HUP"] {
        let pgrep = format!("kill -{signal} $SCRIPT_PID && touch sent");
        scratch.write_script("bin/pgrep", &pgrep);
        let run = scratch.judge_bash_cases();
        assert!(scratch.exists("sent"));
        scratch.remove_file("sent");
        scratch.assert_no_temporary_files();
        scratch.assert_succeeds("wait_until has_exited $(cat solution-pid)");
        run.assert_exit_code(130);
    }
}

/// Here the signal comes when the script has begun to exit, but the clean-up has not started.
#[test]
fn signal_before_clean_up_does_not_prevent_it() {
    let mut scratch = Scratch::new();
    scratch.write_case("cases/a", "echo 12", "12");
    let signal_at_exit = r#"
        trap() {
            if [[ $2 == EXIT ]]; then
                builtin trap "kill -TERM $$ && touch sent; $1" EXIT
            else
                builtin trap "$@"
            fi
        }"#;
    scratch.write_file("hook", signal_at_exit);
    scratch.set_env("BASH_ENV", "./hook");
    let run = scratch.judge_bash_cases();
    scratch.assert_no_temporary_files();
    assert!(scratch.exists("sent"));
    run.assert_exit(0, "1 passed, 0 failed");
}

#[test]
fn closed_stdout_exits_141_silently() {
    let scratch = Scratch::new();
    scratch.install_wait_helpers();
    scratch.write_case("cases/a", "wait_until test -e gone; echo 12", "12");
    let run = scratch.run_bash(
        r#""$0" maze 'exec bash' cases | { exec <&-; touch gone; }
        exit ${PIPESTATUS[0]}"#,
    );
    run.assert_exit_code(141);
    assert_eq!(run.output, "");
}
