//! `lib/build.sh`: the builds of a solution's source and of the solvers.

use crate::support::languages::{CPP, LANGUAGES, RUST, list_available_languages};
use crate::support::scratch::{
    PRINT_12_IF_OPTIMISED, Scratch, TWO_PASSED_SUMMARY, reset_sigint_handler,
};
use crate::support::script_output::UTF8_HINT;

const MISSING_TOOLCHAIN: &str = "[toolchain]\nchannel = \"not-installed\"\n";

fn encode_utf16(source: &str) -> Vec<u8> {
    let with_bom = format!("\u{feff}{source}");
    with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Writes `sol.cpp`, whose build waits until the pipe `pipe` has been opened and closed.
fn write_blocking_source(scratch: &Scratch) {
    scratch.assert_succeeds("mkfifo pipe");
    let include = format!(r#"#include "{}""#, scratch.resolve_path("pipe"));
    scratch.write_file("sol.cpp", include);
}

#[test]
fn utf16_source_gets_utf8_hint() {
    for language in list_available_languages() {
        let scratch = Scratch::with_default_case();
        scratch.write_file(
            &language.file_name(),
            encode_utf16(language.infinite_loop_source),
        );
        scratch
            .check_solution(&language.file_name())
            .assert_utf8_hint();
    }
}

#[test]
fn failed_utf8_source_gets_no_utf8_hint() {
    for language in list_available_languages() {
        let scratch = Scratch::with_default_case();
        let source = format!("no program {}", "가".repeat(1000));
        let run = scratch.check_source(&language.file_name(), &source);
        run.assert_fatal_error("cannot build");
        run.assert_not_contains(UTF8_HINT);
    }
}

#[test]
fn solver_is_rebuilt_regardless_of_modification_time() {
    let scratch = Scratch::with_stub_solvers(PRINT_12_IF_OPTIMISED);
    scratch
        .run_script("check.sh", &[])
        .assert_exit(0, "1 passed");
    for (source, exit_code, message) in [
        (r#"fn main() { print!("14") }"#, 1, "WA  maze/all-open"),
        ("not Rust", 2, "the build failed"),
    ] {
        scratch.write_file("older.rs", source);
        scratch.assert_succeeds("touch -t 200001010000 older.rs");
        scratch.assert_succeeds("mv older.rs 'a project/src/bin/maze.rs'");
        scratch
            .run_script("check.sh", &[])
            .assert_exit(exit_code, message);
    }
}

/// The linker is a mock, so that SIGINT arrives while there are temporary files.
#[test]
fn sigint_during_solver_build_leaves_no_files() {
    reset_sigint_handler();
    let scratch = Scratch::new();
    scratch.write_script("bin/cc", r#"touch "$TMPDIR/half-linked"; kill -INT 0"#);
    let run = scratch.run_bash(r#"set -m; "$0" maze & wait $!"#);
    run.assert_exit_code(130);
    scratch.assert_no_temporary_files();
}

/// Mounting a file system noexec needs root. There, as here, no permission lets a new file run.
#[test]
fn noexec_tmpdir_is_reported() {
    let scratch = Scratch::with_stub_solvers(PRINT_12_IF_OPTIMISED);
    scratch.copy_path("bin/rustc", "caching-rustc");
    let rustc = r#"
        "${0%/*}/../caching-rustc" "$@" || exit
        while [ "$1" != -o ]; do shift; done
        chmod a-x "$2""#;
    scratch.write_script("bin/rustc", rustc);
    // A source has one more line, which names its version.
    for (script, arguments, line_count) in [
        ("check.sh", vec![], 1),
        ("check.sh", vec!["maze", "a project/src/bin/maze.rs"], 2),
        ("stress.sh", vec!["cube", "echo 12"], 1),
        ("bench.sh", vec![], 1),
    ] {
        let run = scratch.run_script(script, &arguments);
        run.assert_exit(2, "set TMPDIR to a directory that is not mounted noexec");
        assert_eq!(run.output.lines().count(), line_count);
    }
}

#[test]
fn toolchain_file_in_current_directory_does_not_apply_to_project_builds() {
    let scratch = Scratch::new();
    if scratch.skip_if_missing("rustup") {
        return;
    }
    scratch.write_file("rust-toolchain.toml", MISSING_TOOLCHAIN);
    // `cargo test` sets RUSTUP_TOOLCHAIN, which overrides the file.
    let run = |line: &str| scratch.run_bash(&format!("unset RUSTUP_TOOLCHAIN; {line}"));
    run("rustc --version").assert_exit(1, "not-installed");

    run(r#""$0" cube"#).assert_exit(0, " passed, 0 failed");
    let stress = run(r#""${0%/*}/stress.sh" maze 'echo 13' 1"#);
    stress.assert_exit(1, "WA  echo 13");
    run(stress.get_line_suffix("to draw it: ")).assert_exit(0, " moves\n");
}

#[test]
fn toolchain_file_in_current_directory_does_not_apply_to_benchmark_builds() {
    let scratch = Scratch::with_echo_solvers();
    if scratch.skip_if_missing("rustup") {
        return;
    }
    scratch.remove_file("bin/rustc"); // Its cache would bypass rustup.
    scratch.write_file("pinned/rust-toolchain.toml", MISSING_TOOLCHAIN);
    let run = scratch.run_bash(r#"unset RUSTUP_TOOLCHAIN; cd pinned && "${0%/*}/bench.sh""#);
    run.assert_exit(0, "| maze/all-open");
}

#[test]
fn toolchain_file_above_project_applies_and_error_names_required_version() {
    let scratch = Scratch::with_echo_solvers();
    if scratch.skip_if_missing("rustup") {
        return;
    }
    scratch.remove_file("bin/rustc"); // Its cache would bypass rustup.
    scratch.write_file("rust-toolchain.toml", MISSING_TOOLCHAIN);
    let run = scratch.run_bash(r#"unset RUSTUP_TOOLCHAIN; "$0" maze"#);
    run.assert_contains("not-installed");
    let required_version = env!("CARGO_PKG_RUST_VERSION");
    run.assert_fatal_error(&format!("The project needs Rust {required_version}\n"));
}

/// Some file systems mark every file executable.
#[test]
fn executable_source_with_option_like_name_builds() {
    for language in list_available_languages() {
        let scratch = Scratch::with_echo_solvers();
        let file = format!("-o.{}", language.extension);
        scratch.write_file(&file, language.correct_source);
        scratch.assert_succeeds(&format!("chmod a=rx ./{file}"));
        let run = scratch.run_script("check.sh", &["maze", &file]);
        run.assert_exit(0, TWO_PASSED_SUMMARY);
    }
}

#[test]
fn source_with_byte_order_mark_builds() {
    for language in list_available_languages() {
        let scratch = Scratch::with_echo_solvers();
        scratch.write_file(
            &language.file_name(),
            format!("\u{feff}{}", language.correct_source),
        );
        let run = scratch.run_script("check.sh", &["maze", &language.file_name()]);
        run.assert_exit(0, TWO_PASSED_SUMMARY);
    }
}

#[test]
fn relative_path_and_tmpdir_work() {
    for language in list_available_languages() {
        let scratch = Scratch::with_echo_solvers();
        scratch.write_file(&language.file_name(), language.correct_source);
        scratch.assert_succeeds("mkdir tools '임시 a:b'");
        for tool in language.tools {
            let spy = format!(r#"touch "$0.called"; PATH=${{PATH#*tools:}} exec {tool} "$@""#);
            scratch.write_script(&format!("tools/{tool}"), &spy);
        }
        let variables = "LC_ALL=C PATH=tools:${PATH#*:} TMPDIR='임시 a:b'";
        let run = scratch.run_bash(&format!(
            r#"{} "$0" maze {}"#,
            variables,
            language.file_name()
        ));
        run.assert_exit(0, TWO_PASSED_SUMMARY);
        for tool in language.tools {
            assert!(scratch.exists(&format!("tools/{tool}.called")), "{tool}");
        }
    }
}

#[test]
fn failed_build_prints_compiler_output_without_verdict() {
    for language in list_available_languages() {
        let scratch = Scratch::with_echo_solvers();
        let file = language.file_name();
        scratch.write_file(&file, "this is no program");
        for (script, arguments) in [
            ("check.sh", vec!["maze", &file]),
            ("stress.sh", vec!["cube", &file]),
            ("bench.sh", vec!["maze", "cat", "maze", &file]),
        ] {
            let run = scratch.run_script(script, &arguments);
            run.assert_fatal_error(&format!("cannot build {file}"));
            run.assert_contains("this is no program");
        }
        scratch.assert_no_temporary_files();
    }
}

#[test]
fn missing_tool_gives_one_error_line() {
    for language in LANGUAGES {
        for missing in language.tools {
            let mut scratch = Scratch::new();
            scratch.write_file(&language.file_name(), language.correct_source);
            scratch.assert_succeeds("ln -s $(type -P bash dirname mkdir mktemp readlink rm) bin");
            for present in language.tools.iter().filter(|&tool| tool != missing) {
                scratch.write_script(&format!("bin/{present}"), "exit 0");
            }
            scratch.set_env("PATH", &scratch.resolve_path("bin"));
            let run = scratch.run_script("check.sh", &["maze", &language.file_name()]);
            run.assert_fatal_error(&format!("cannot find {missing},"));
            assert_eq!(run.output.lines().count(), 1);
        }
    }
}

#[test]
fn source_is_built_once_after_argument_validation() {
    let scratch = Scratch::new();
    scratch.write_file("sol.rs", RUST.correct_source);
    let spy = r#"echo >> "$0.calls"; PATH=${PATH#*:} exec rustc "$@""#;
    scratch.write_script("bin/rustc", spy);
    for invalid_call in [
        r#""$0" maze sol.rs missing-directory"#,
        r#""${0%/*}/stress.sh" maze sol.rs 0"#,
        r#"MAX_BOARD=0 "${0%/*}/stress.sh" cube sol.rs"#,
        r#""${0%/*}/bench.sh" maze sol.rs cube missing.rs"#,
    ] {
        scratch.run_bash(invalid_call).assert_exit_code(2);
        assert!(!scratch.exists("bin/rustc.calls"), "{invalid_call}");
    }
    scratch.write_case("cases/a", "12", "12");
    scratch.write_case("cases/b", "14", "14");
    let run = scratch.run_script("check.sh", &["maze", "sol.rs", "cases"]);
    run.assert_exit(0, TWO_PASSED_SUMMARY);
    assert_eq!(scratch.read_file("bin/rustc.calls"), "\n");
}

#[test]
fn sigint_during_source_build_leaves_no_files_or_compiler() {
    if CPP.skip_if_missing() {
        return;
    }
    reset_sigint_handler();
    let scratch = Scratch::new();
    scratch.install_wait_helpers();
    write_blocking_source(&scratch);
    let run = scratch.run_bash(
        r#"set -m
        "$0" maze sol.cpp &
        script_pid=$!
        set +m
        exec 3> pipe # It returns when the compiler has opened the other end.
        kill -INT -$script_pid
        wait $script_pid
        echo "exit code $?"
        wait_until sh -c '! (echo >&3)' # The write fails once no compiler is there to read."#,
    );
    run.assert_exit(0, "exit code 130\n");
    scratch.assert_no_temporary_files();
}

#[test]
fn blocked_build_times_out() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = Scratch::new();
    scratch.mock_sleep();
    scratch.write_file("timeout-trigger", "");
    write_blocking_source(&scratch);
    let run = scratch.run_script("check.sh", &["maze", "sol.cpp"]);
    run.assert_fatal_error("cannot build sol.cpp alone, as Main.cpp with -std=gnu++17 (over 60 s)");
}
