//! `check.sh`: which cases it judges, and its summary.

use crate::support::languages::RUST;
use crate::support::scratch::{Scratch, TWO_PASSED_SUMMARY, report_skipped_test};
use crate::support::solver::Solver::{Cube, Maze};

#[test]
fn testdata_passes_from_any_directory() {
    let scratch = Scratch::new();
    let case_count = Maze.list_cases().len() + Cube.list_cases().len();
    let summary = format!("\n{case_count} passed, 0 failed\n");
    scratch.run_script("check.sh", &[]).assert_exit(0, &summary);
}

#[test]
fn missing_directory_no_cases_and_unpaired_files_fail() {
    let scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    let check = || scratch.run_script("check.sh", &["cases"]);
    check().assert_exit(2, "no such file or directory: cases");

    scratch.write_file("cases/notes.txt", "");
    check().assert_exit(1, "no cases");

    scratch.write_file("cases/maze/a.in", "");
    let unpaired_input = check();
    unpaired_input.assert_contains("??  maze/a (needs both");
    unpaired_input.assert_exit(1, "0 passed, 1 failed");

    scratch.write_file("cases/maze/a.out", "12");
    check().assert_exit(0, "1 passed, 0 failed");

    scratch.write_file("cases/cube/b.out", "");
    let unpaired_output = check();
    unpaired_output.assert_contains("??  cube/b (needs both");
    unpaired_output.assert_exit(1, "1 passed, 1 failed");
}

#[test]
fn unreadable_case_directory_exits_2() {
    let scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    scratch.write_case("cases/maze/a", "", "12");
    scratch.write_case("cases/cube/b", "", "14");
    let mut check = r#""$0" cases"#.to_string();
    if scratch.run_bash("id -u").output == "0\n" {
        // With these, root can read any directory.
        let capabilities = "-dac_override,-dac_read_search";
        let setpriv = format!("setpriv --inh-caps={capabilities} --bounding-set={capabilities}");
        scratch.assert_succeeds("touch locked && chmod a-r locked");
        let probe = scratch.run_bash(&format!("{setpriv} sh -c '! cat locked'"));
        if probe.exit_code != 0 {
            let missing_tool = "a setpriv that can drop root's read capabilities";
            report_skipped_test(missing_tool);
            return;
        }
        check = format!("{setpriv} {check}");
    }
    for mode in ["a-r", "a-x"] {
        scratch.assert_succeeds(&format!("chmod {mode} cases/cube"));
        let run = scratch.run_bash(&check);
        scratch.assert_succeeds("chmod u+rx cases/cube"); // So that it can be removed later.
        run.assert_exit(2, "check.sh: cannot open the case directory cases/cube\n");
    }
}

#[test]
fn skipped_files_are_listed_on_one_line() {
    let scratch = Scratch::new();
    scratch.write_case("cases/maze/a", "", "12");
    scratch.write_file("cases/maze/.b.in", "");
    scratch.write_file("cases/maze/X.IN", "");
    scratch.write_file("cases/maze/input2.txt", "");
    scratch.write_file("cases/maze/more/c.in", "");
    scratch.write_file("cases/stray.in", "");
    let run = scratch.run_script("check.sh", &["maze", "echo 12", "cases"]);
    run.assert_exit_code(0);
    assert_eq!(
        run.output,
        "check.sh: not judged: maze/.b.in, maze/X.IN, maze/input2.txt, maze/more, stray.in\n\
         AC  maze/a (T s)\n\
         1 passed, 0 failed\n"
    );
}

#[test]
fn problem_subdirectory_takes_precedence_and_solvers_are_not_built() {
    let scratch = Scratch::with_stub_solvers("not Rust");
    let check = || scratch.run_script("check.sh", &["maze", "echo 12", "test"]);
    scratch.write_case("test/sample-1", "", "12\n");
    check().assert_exit(0, "AC  maze/sample-1 (T s)\n1 passed");

    scratch.write_case("test/cube/b", "", "12\n");
    scratch.write_case("test/maze/a", "", "14\n");
    let run = check();
    run.assert_contains("WA  maze/a");
    run.assert_exit(1, "0 passed, 1 failed");
}

#[test]
fn arguments_select_solver_and_cases() {
    let scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    scratch.write_case("a project/testdata/cube/c", "", "12");
    scratch.write_case("mine/a", "", "12");
    scratch.write_case("mine/b", "", "14");
    scratch.assert_succeeds("chmod +x mine/*"); // as on a Windows disk
    let check = |arguments: &[&str]| scratch.run_script("check.sh", arguments);
    let only_cube_case = "cube/c (T s)\n1 passed, 0 failed";

    check(&["maze"]).assert_exit(0, "all-open (T s)\n1 passed, 0 failed");
    check(&["a project/testdata/cube/."]).assert_exit(0, only_cube_case);
    check(&["a project/testdata/cube/c.in"]).assert_exit(0, only_cube_case);
    check(&["cube", "echo 12"]).assert_exit(0, only_cube_case);
    check(&["maze", "mine"]).assert_exit(1, "1 passed, 1 failed");
    check(&["maze", "mine/a.in"]).assert_exit(0, "1 passed, 0 failed");
    check(&["mine/a.in"]).assert_exit(2, "name the problem first");
    check(&["mine/a.out"]).assert_exit(2, "not a directory or a NAME.in file: mine/a.out");
}

#[test]
fn mistyped_case_path_is_reported_as_missing() {
    let scratch = Scratch::new();
    scratch.write_case("testdata/maze/all-open", "", "12");
    scratch.write_file("sol.py", "print(12)");
    for arguments in [
        vec!["tsetdata"],
        vec!["testdata/maze/all-opne.in"],
        vec!["maze", "testdata/maze/all-opne.in"],
        vec!["maze", "sol.py", "tsetdata"],
        vec!["maze", "sol.py", "testdata/maze/all-opne.in"],
    ] {
        let path = arguments.last().unwrap();
        let line = format!("check.sh: no such file or directory: {path}\n");
        let run = scratch.run_script("check.sh", &arguments);
        run.assert_exit_code(2);
        assert_eq!(run.output, line);
    }
}

#[test]
fn lone_problem_name_selects_directory_of_that_name() {
    let scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    scratch.write_case("cube/maze/nested", "", "12");
    let run = scratch.run_script("check.sh", &["cube"]);
    run.assert_exit(0, "maze/nested (T s)\n1 passed, 0 failed");
}

#[test]
fn command_shadows_directory_with_warning() {
    let scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    scratch.write_script("bin/mine", "echo 14");
    let check = |argument| scratch.run_script("check.sh", &["maze", argument]);
    let warning_prefix = "check.sh: judged the command ";
    check("mine").assert_not_contains(warning_prefix);

    scratch.write_case("mine/a", "", "12");
    let command = check("mine");
    command.assert_exit(1, "WA  maze/all-open");
    let warning = command.get_line_suffix(warning_prefix);
    assert!(warning.ends_with("/bin/mine'. For the directory, write mine/"));

    let directory = check("mine/");
    directory.assert_exit_code(0);
    assert_eq!(directory.output, "AC  maze/a (T s)\n1 passed, 0 failed\n");
}

#[test]
fn solution_without_problem_gets_corrected_command() {
    let scratch = Scratch::with_stub_solvers("not Rust");
    scratch.write_script("sol", "echo 12");
    for solution in ["./sol", "sh sol"] {
        let run = scratch.run_script("check.sh", &[solution]);
        run.assert_exit_code(2);
        assert_eq!(run.output.lines().count(), 1);
        let suggested = scratch.run_bash(run.get_line_suffix("name the problem first: "));
        suggested.assert_exit(0, "AC  maze/all-open");
    }
    let missing = scratch.run_script("check.sh", &["missing"]);
    assert_eq!(
        missing.output,
        "check.sh: no such file or directory: missing\n"
    );
}

#[test]
fn summary_lists_failed_cases_and_rerun_command() {
    let mut scratch = Scratch::with_stub_solvers("");
    scratch.write_case("a project/testdata/maze/b's", "", "14");
    scratch.write_case("a project/testdata/maze/c", "", "16");
    let run = scratch.run_script("check.sh", &["maze", "echo '12'"]);
    run.assert_contains("\nFailed: maze/b's, maze/c\n");
    run.assert_contains("\nWhat each case catches: a project/testdata/README.md\n");
    run.assert_exit_code(1);
    assert!(run.output.ends_with("\n1 passed, 2 failed\n"));

    scratch.set_env("TIME_LIMIT", "none"); // The command must set its own.
    let rerun = scratch.run_command("sh", &["-c", run.get_line_suffix("To run one again: ")]);
    rerun.assert_contains("expected 14, got 12");
    rerun.assert_exit(1, "0 passed, 1 failed");
}

#[test]
fn trailing_slash_is_not_doubled_in_rerun_command() {
    let scratch = Scratch::with_stub_solvers("");
    scratch.write_case("test/a", "", "12");
    scratch.write_case("cases/maze/b", "", "12");
    scratch.write_case("c", "", "12");
    for (directory, input) in [
        ("test/", "test/a.in"),
        ("cases/", "cases/maze/b.in"),
        ("\"$PWD/\"", "c.in"),
    ] {
        let run = scratch.run_bash(&format!(r#""$0" maze 'echo 14' {directory}"#));
        run.assert_exit(1, &format!("check.sh' maze 'echo 14' {input}\n"));
    }
}

#[test]
fn printed_commands_work_from_scripts_directory() {
    let scratch = Scratch::with_stub_solvers("");
    let in_scripts = |line| scratch.run_bash(&format!("cd 'a project/scripts'; {line}"));
    let run = in_scripts("./check.sh maze 'echo 14'");
    in_scripts(run.get_line_suffix("To run one again: ")).assert_exit(1, "expected 12, got 14");
    let without_problem = in_scripts("bash check.sh 'echo 12'");
    in_scripts(without_problem.get_line_suffix("name the problem first: "))
        .assert_exit(0, "AC  maze/all-open");
}

#[test]
fn testdata_guide_is_omitted_for_other_cases() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "14");
    scratch
        .judge_bash_cases()
        .assert_exit(1, "Failed: maze/a\nTo run");
}

#[test]
fn program_named_out_is_not_case_but_executable_expected_output_is() {
    let scratch = Scratch::new();
    let check = |solution| scratch.run_script("check.sh", &["maze", solution, "."]);
    let (input, expected) = Maze.load_sample_case();
    scratch.write_case("one", &input, &expected);
    scratch.assert_succeeds("chmod +x one.*");
    scratch.write_file("script.out", "#!/bin/sh");
    scratch.write_file("directory.out/x", "");
    scratch.copy_path(Maze.path(), "a.out");
    let run = check("./a.out");
    run.assert_contains("not judged: a.out");
    run.assert_exit(0, "1 passed, 0 failed");

    scratch.write_file("a.in", input);
    check("./a.out").assert_exit(1, "??  maze/a (its .out is a program)");
}

#[test]
fn source_without_problem_gets_corrected_command() {
    let scratch = Scratch::with_echo_solvers();
    scratch.write_file("sol.rs", RUST.correct_source);
    let run = scratch.run_script("check.sh", &["sol.rs"]);
    let suggested = scratch.run_bash(run.get_line_suffix("name the problem first: "));
    suggested.assert_exit(0, TWO_PASSED_SUMMARY);
}
