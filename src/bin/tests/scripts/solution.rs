//! `lib/solution.sh`: how SOLUTION is classified, and the directory in which it runs.

use crate::support::languages::{JAVA, RUST};
use crate::support::mocks::assert_module_contains;
use crate::support::scratch::{SCRIPTS, Scratch, TWO_PASSED_SUMMARY};

const QUOTING_HINT: &str =
    "(give only the source file, as in sol.py; a command line goes in quotes)";

/// Returns a project with the echo solvers, and the Rust solution compiled as `sol`.
fn create_project_with_binary() -> Scratch {
    let scratch = Scratch::with_echo_solvers();
    scratch.write_file("sol.rs", RUST.correct_source);
    scratch.assert_succeeds("rustc --edition 2021 -o sol sol.rs");
    scratch
}

/// Returns the end of the error for `solution`, which exists but cannot be judged.
fn format_unsupported_error(solution: &str) -> String {
    let supported = "an executable program, nor a .cpp, .java, .py or .rs source";
    let hint = "give one of those, or a command line in quotes";
    format!(": not {supported}: {solution} ({hint})\n")
}

/// `check.sh` also gets the directory `cases`, so that it cannot take `solution` for DIR.
#[track_caller]
fn assert_all_scripts_reject(scratch: &Scratch, solution: &str, error: &str) {
    for (script, arguments) in [
        ("check.sh", vec!["maze", solution, "cases"]),
        ("stress.sh", vec!["maze", solution]),
        ("bench.sh", vec!["maze", solution]),
    ] {
        let run = scratch.run_script(script, &arguments);
        run.assert_fatal_error(error);
    }
}

#[test]
fn binary_gets_new_empty_directory_for_every_run() {
    let scratch = create_project_with_binary();
    scratch.copy_path("sol", "bin/on-the-path");
    scratch.copy_path("sol", "named-as-a-source.rs");
    for solution in ["./sol", "sol", "on-the-path", "named-as-a-source.rs"] {
        let run = scratch.run_script("check.sh", &["maze", solution]);
        run.assert_exit(0, TWO_PASSED_SUMMARY);
    }
    let stress = scratch.run_script("stress.sh", &["cube", "./sol", "3"]);
    stress.assert_exit(0, "3 passed, 0 failed");
    let bench = scratch.run_script("bench.sh", &["maze", "./sol"]);
    assert!(bench.parse_first_cell("other") > 0.0);
    assert!(!scratch.exists("marker"));
}

#[test]
fn solution_tmpdir_is_removed() {
    let scratch = Scratch::with_echo_solvers();
    let lines = r#"[ -z "$(ls -A)" ] && mkdir "$TMPDIR/left" && echo 12"#;
    scratch.write_case("a project/testdata/maze/all-open", lines, "12");
    scratch.write_file("a project/src/bin/maze.rs", "fn main() { print!(\"12\") }");
    let bench = scratch.run_script("bench.sh", &["maze", "sh"]);
    assert!(bench.parse_first_cell("other") > 0.0);
    scratch.assert_no_temporary_files();
}

#[test]
fn binary_in_command_line_keeps_current_directory() {
    let scratch = create_project_with_binary();
    let run = scratch.run_script("check.sh", &["maze", "exec ./sol"]);
    run.assert_exit(1, "expected 12, got 99");
    assert!(scratch.exists("marker"));
}

#[test]
fn script_keeps_current_directory_even_with_source_extension() {
    let scratch = Scratch::with_echo_solvers();
    scratch.write_file("helper", "cat");
    for script in ["sol.sh", "sol.rs"] {
        scratch.write_script(script, ". ./helper");
        let check = scratch.run_script("check.sh", &["maze", script]);
        check.assert_exit(0, TWO_PASSED_SUMMARY);
        let bench = scratch.run_script("bench.sh", &["maze", script]);
        assert!(bench.parse_first_cell("other") > 0.0);
    }
}

#[test]
fn unrunnable_solution_exits_2_with_cause() {
    assert_module_contains("common.sh", "die_with_usage()"); // It must not count as a command.
    let scratch = Scratch::new();
    scratch.write_file("sol.c", "int main() {}");
    scratch.write_file("sol.sh", "#!/bin/sh");
    for script in SCRIPTS {
        for (solution, reason) in [
            ("./missing", ": no such file or directory: ./missing\n"),
            ("missing", "(no such file or command)"),
            ("missing ./sol.js", "(no such file or command)"),
            ("missing sol.py", "not an executable"),
            ("없는 sol.py", "not an executable"),
            ("die_with_usage sol.py", "not an executable"),
            (" ", "not an executable"),
            ("", "not an executable"),
            ("sol.c", format_unsupported_error("sol.c").as_str()),
            ("sol.sh", "(chmod +x it)"),
        ] {
            scratch
                .run_script(script, &["cube", solution])
                .assert_exit(2, reason);
        }
    }
}

#[test]
fn macos_and_windows_binaries_are_detected_by_header() {
    let scratch = Scratch::new();
    let mac_on_arm = b"\xcf\xfa\xed\xfe\x0c\0\0\x01\0\0\0\0".as_slice(); // The file's type follows.
    scratch.write_file("mac-program", [mac_on_arm, b"\x02\0\0\0"].concat());
    scratch.write_file("mac-object", [mac_on_arm, b"\x01\0\0\0"].concat());
    scratch.write_file("universal", b"\xca\xfe\xba\xbe\0\0\0\x02"); // Mach-O, two architectures
    scratch.write_file("windows.exe", b"MZ\x90\0");
    for script in SCRIPTS {
        for program in ["mac-program", "universal", "windows.exe"] {
            let run = scratch.run_script(script, &["cube", program]);
            run.assert_fatal_error("(chmod +x it)");
        }
        let run = scratch.run_script(script, &["cube", "mac-object"]);
        run.assert_fatal_error(&format_unsupported_error("mac-object"));
    }
}

#[test]
fn directory_or_device_is_unsupported() {
    let scratch = Scratch::new();
    scratch.assert_succeeds("mkdir cases my-work 'my work' work.py");
    for solution in ["my-work", "my-work/", "my work", "work.py", "/dev/null"] {
        assert_all_scripts_reject(&scratch, solution, &format_unsupported_error(solution));
    }
}

#[test]
fn case_file_as_solution_is_unsupported() {
    let scratch = Scratch::new();
    scratch.write_case("a", "", "12");
    scratch.write_file("sol.py", "print(12)");
    let run = scratch.run_script("check.sh", &["maze", "a.in", "sol.py"]);
    run.assert_fatal_error(&format_unsupported_error("a.in"));
}

/// Some file systems mark every file executable. An object or class file starts like a binary.
#[test]
fn unsupported_file_is_rejected_even_if_executable() {
    let scratch = Scratch::new();
    scratch.write_file("sol.rs", RUST.correct_source);
    scratch.write_file("Main.java", JAVA.correct_source);
    scratch.assert_succeeds("echo 'int main() {}' | tee sol.c sol.js Main.kt");
    scratch.write_file("sol.jar", b"PK\x03\x04");
    scratch.write_file("input.txt", "3 1 1 1 1 1 5");
    scratch.assert_succeeds("rustc --edition 2021 --emit obj sol.rs");
    let mut files = vec![
        "sol.c",
        "sol.js",
        "Main.kt",
        "sol.o",
        "sol.jar",
        "input.txt",
    ];
    if !JAVA.skip_if_missing() {
        scratch.assert_succeeds("javac Main.java");
        files.push("Main.class");
    }
    for file in files {
        let not_executable = scratch.run_script("check.sh", &["maze", file]);
        not_executable.assert_fatal_error(&format_unsupported_error(file));
        scratch.assert_succeeds(&format!("chmod +x {file}"));
        for script in SCRIPTS {
            let run = scratch.run_script(script, &["maze", file]);
            run.assert_fatal_error(&format_unsupported_error(file));
            assert_eq!(
                run.get_line_suffix(script),
                not_executable.get_line_suffix("check.sh")
            );
        }
    }
}

#[test]
fn unsupported_file_on_path_is_rejected() {
    let scratch = Scratch::new();
    scratch.write_executable("bin/sol.js", "console.log(12)");
    let run = scratch.run_script("check.sh", &["maze", "sol.js"]);
    run.assert_fatal_error(&format_unsupported_error("sol.js"));
}

#[test]
fn script_without_shebang_runs_with_sh_extension_or_none() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "12");
    for file in ["sol", "sol.sh", "v1.2/sol", ".sol"] {
        scratch.write_file("text", "echo 12");
        scratch.assert_succeeds(&format!(
            "mkdir -p v1.2 && cp text {file} && chmod +x {file}"
        ));
        let run = scratch.run_script("check.sh", &["maze", file, "cases"]);
        run.assert_exit(0, "AC  maze/a");
    }
}

#[test]
fn executable_file_takes_precedence_over_command_line() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "12", "12");
    scratch.write_file("my sol.sh", "echo ${DISTANCE-12}");
    scratch.write_file("shell.py", "echo 12");
    scratch.write_script("echo 14", "echo 12");
    scratch.write_script("it's $x & *", "echo 12");
    let check = |solution| scratch.run_script("check.sh", &["maze", solution, "cases"]);
    for solution in [
        "cat",
        "sh 'my sol.sh'",
        "cd cases && cat | cat",
        "[ -d cases ] && cat",
        "sh shell.py",
        "A=1 sh shell.py",
        "'./echo 14' ignored",
        "echo 14",
        "it's $x & *",
    ] {
        check(solution).assert_exit(0, "AC  maze/a");
    }
    check("DISTANCE=14 sh 'my sol.sh'").assert_exit(1, "WA  maze/a");
}

#[test]
fn unquoted_command_line_gets_quoting_hint() {
    let scratch = Scratch::new();
    scratch.write_file("sol.sh", "echo 12");
    scratch.write_script("sol", "echo 12");
    scratch.write_script("bin/java", "echo 12");
    for script in SCRIPTS {
        for arguments in [
            vec!["cube", "sh", "sol.sh"],
            vec!["cube", "sh", "./sol.sh"],
            vec!["cube", "sh", "-e", "sol.sh"],
            vec!["cube", "sh", "-e", "-u", "sol.sh"],
            vec!["cube", "java", "Main"],
            vec!["cube", "bin/java", "Main"],
            vec!["cube", "./sol", "16985.py"],
            vec!["cube", "./sol", "--fast"],
        ] {
            let run = scratch.run_script(script, &arguments);
            run.assert_exit(2, QUOTING_HINT);
            assert_eq!(run.output.lines().count(), 1);
        }
    }
}

#[test]
fn other_invalid_arguments_get_no_quoting_hint() {
    let scratch = Scratch::new();
    scratch.write_file("sol.cpp", "");
    scratch.write_script("test", "echo 12"); // There is also a command of this name.
    for (call, message) in [
        ("check.sh missing", "no such file or directory"),
        ("check.sh ./sol testdata/maze", "usage: "),
        ("check.sh mase ./sol", "usage: "),
        ("check.sh mase ./sol cases", "usage: "),
        ("check.sh maze sol.cpp all-opne.in", ": all-opne.in\n"),
        ("check.sh maze cat all-opne.in", ": all-opne.in\n"),
        ("check.sh maze cat maze/all-open", ": maze/all-open\n"),
        ("check.sh maze ./test csaes", ": csaes\n"),
        ("check.sh maze 'sh test' csaes", ": csaes\n"),
        ("check.sh maze sol.cpp hard-a.in hard-b.in", "usage: "),
        ("check.sh maze cat tmp bin", "usage: "),
        ("stress.sh", "usage: "),
        ("stress.sh cube", "usage: "),
        ("stress.sh cub cat", "usage: "),
        ("stress.sh cube cat 0", "COUNT"),
        ("stress.sh cube sol.cpp -n", "COUNT"),
        ("stress.sh cube cat 9 1 2", "usage: "),
        ("bench.sh cube", "usage: "),
        ("bench.sh cub cat", "usage: "),
        ("bench.sh cube cat maze", "usage: "),
        ("bench.sh cube sol.cpp sol.cpp", "usage: "),
    ] {
        let run = scratch.run_bash(&format!(r#""${{0%/*}}"/{call}"#));
        run.assert_exit(2, message);
        run.assert_not_contains(QUOTING_HINT);
    }
}

#[test]
fn missing_source_gives_one_error_line() {
    let scratch = Scratch::new();
    scratch.write_file("bin/sol.py", "print(12)"); // A source on the PATH does not count.
    for script in SCRIPTS {
        for file in [
            "sol.py",
            "./Main.java",
            "my solutions/sol.rs",
            "it's mine.py",
            "[16985] maze.cpp",
            "(1) maze.cc",
        ] {
            let run = scratch.run_script(script, &["maze", file]);
            run.assert_fatal_error(file);
            run.assert_contains("no such");
            assert_eq!(run.output.lines().count(), 1);
        }
    }
}

#[test]
fn existing_path_is_never_run_as_command_line() {
    let scratch = Scratch::with_default_case();
    scratch.assert_succeeds("mkdir 'test 1' '$(touch executed) x' && mkfifo 'echo 12'");
    scratch.assert_succeeds("ln -s nowhere 'touch executed'");
    for solution in ["test 1", "$(touch executed) x", "echo 12"] {
        assert_all_scripts_reject(&scratch, solution, &format_unsupported_error(solution));
    }
    assert_all_scripts_reject(&scratch, "touch executed", "(no such file or command)");
    assert!(!scratch.exists("executed"));
}
