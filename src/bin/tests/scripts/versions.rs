//! `lib/versions.sh`: which C++ standard or Rust edition builds a source, and what is printed of
//! the attempts that fail. The compilers are real, and a wrapper counts their calls.

use crate::support::languages::CPP;
use crate::support::replace_once;
use crate::support::scratch::Scratch;
use crate::support::script_output::ScriptOutput;

/// A source that prints 12, and builds only in some versions. A test can put a statement at
/// `/* before */` or `/* after */` the version-specific code.
struct Source {
    file_name: &'static str,
    text: &'static str,
    /// The first version that builds it.
    version_flag: &'static str,
    /// The number of compiler calls up to that version.
    attempt_count: usize,
}

const LET_CHAIN: Source = Source {
    file_name: "sol.rs",
    text: r#"fn main() {
        /* before */
        let cells = [12];
        if let Some(n) = cells.first() && *n > 0 { print!("{n}") }
        /* after */
    }"#,
    version_flag: "--edition=2024",
    attempt_count: 2,
};

const GEN_FUNCTION: Source = Source {
    file_name: "sol.rs",
    text: r#"fn main() {
        /* before */
        fn gen() -> i32 { 12 }
        print!("{}", gen());
        /* after */
    }"#,
    version_flag: "--edition=2021",
    attempt_count: 1,
};

const EXTERN_BLOCK: Source = Source {
    file_name: "sol.rs",
    text: r#"fn main() {
        /* before */
        extern "C" { fn abs(value: i32) -> i32; }
        print!("{}", unsafe { abs(-12) });
        /* after */
    }"#,
    version_flag: "--edition=2021",
    attempt_count: 1,
};

const RANGES: Source = Source {
    file_name: "sol.cpp",
    text: r#"#include <algorithm>
    #include <cstdio>
    int main() {
        /* before */
        int digits[] = {2, 1};
        auto result = std::ranges::next_permutation(digits);
        printf("%d%d", digits[0], digits[1]);
        /* after */
        return result.found;
    }"#,
    version_flag: "-std=gnu++20",
    attempt_count: 2,
};

const CHAR_POINTER_INPUT: Source = Source {
    file_name: "sol.cpp",
    text: r#"#include <iostream>
    int main() {
        /* before */
        char token[9];
        std::cin >> (token + 1);
        std::cout << token + 1;
        /* after */
    }"#,
    version_flag: "-std=gnu++17",
    attempt_count: 1,
};

const STRING_CONTAINS: Source = Source {
    file_name: "sol.cpp",
    text: r#"#include <cstdio>
    #include <string>
    int main() {
        /* before */
        if (std::string("12").contains('1')) printf("12");
        /* after */
    }"#,
    version_flag: "-std=gnu++2b",
    attempt_count: 3,
};

/// In C++17 its errors are in a standard header.
const AGGREGATE_EMPLACE: Source = Source {
    file_name: "sol.cpp",
    text: r#"#include <cstdio>
    #include <queue>
    struct Cell { int y, x; };
    int main() {
        /* before */
        std::queue<Cell> cells;
        cells.emplace(1, 2);
        printf("%d%d", cells.front().y, cells.front().x);
        /* after */
    }"#,
    version_flag: "-std=gnu++20",
    attempt_count: 2,
};

const RUST_SOURCES: [Source; 3] = [LET_CHAIN, GEN_FUNCTION, EXTERN_BLOCK];
const CPP_SOURCES: [Source; 4] = [
    RANGES,
    CHAR_POINTER_INPUT,
    STRING_CONTAINS,
    AGGREGATE_EMPLACE,
];

const UNDEFINED_FUNCTION_CALL: &str = "void never_defined(); never_defined();";

/// Wraps both compilers. Each call adds a line to the file `calls`, and first runs `hook`.
fn create_scratch(hook: &str) -> Scratch {
    let scratch = Scratch::with_default_case();
    scratch.write_file("calls", "");
    let wrapper = format!(
        r#"echo >> "${{0%/*}}/../calls"
        {hook}
        PATH=${{PATH#*:}} exec "${{0##*/}}" "$@""#
    );
    scratch.write_script("bin/g++", &wrapper);
    scratch.write_script("bin/rustc", &wrapper);
    scratch
}

fn count_compiler_calls(scratch: &Scratch) -> usize {
    scratch.read_file("calls").lines().count()
}

/// Returns how a message names `version_flag`.
fn describe_version(version_flag: &str) -> String {
    match version_flag {
        "-std=gnu++2b" => "with -std=gnu++2b, which is C++23".to_string(),
        _ => format!("with {version_flag}"),
    }
}

/// Returns the error in the line for the failed attempt with `version_flag`.
fn get_attempt_error<'a>(run: &'a ScriptOutput, version_flag: &str) -> &'a str {
    run.get_line_suffix(&format!(" failed {}: ", describe_version(version_flag)))
}

/// Returns the number of lines for failed attempts that start the output, and the text after them.
fn split_attempt_lines(run: &ScriptOutput, source: &Source) -> (usize, String) {
    let prefix = format!("check.sh: {} failed with ", source.file_name);
    let lines: Vec<_> = run.output.split_inclusive('\n').collect();
    let attempt_lines = lines.iter().take_while(|line| line.starts_with(&prefix));
    let attempt_count = attempt_lines.count();
    (attempt_count, lines[attempt_count..].concat())
}

/// Each failed attempt must print one line, and the successful one must name its version.
fn assert_builds(source: &Source) {
    let scratch = create_scratch("");
    let run = scratch.check_source(source.file_name, source.text);
    run.assert_exit_code(0);
    let (failed_count, remaining_output) = split_attempt_lines(&run, source);
    assert_eq!(failed_count, source.attempt_count - 1);
    let expected = format!(
        "check.sh: built {} {}\nAC  maze/a (T s)\n1 passed, 0 failed\n",
        source.file_name,
        describe_version(source.version_flag)
    );
    assert_eq!(remaining_output, expected);
    assert_eq!(count_compiler_calls(&scratch), source.attempt_count);
}

/// Replaces `pattern` with `typo`. After a line for every version, the output must be exactly that
/// of a manual build in the source's own version, then one line that names that version.
#[track_caller]
fn assert_prints_own_errors(scratch: &Scratch, source: &Source, pattern: &str, typo: &str) {
    let (compiler, copy_name, version_count) = match source.file_name {
        "sol.cpp" => ("g++ -O2", "Main.cpp", 3),
        _ => ("rustc -O", "Main.rs", 2),
    };
    let text = replace_once(source.text, pattern, typo);
    scratch.write_file(copy_name, &text);
    let flag = source.version_flag;
    let manual_build = scratch.run_bash(&format!("LANGUAGE=en {compiler} {flag} {copy_name}"));
    manual_build.assert_exit(1, typo);

    let run = scratch.check_source(source.file_name, &text);
    run.assert_exit_code(2);
    let last_line = format!(
        "check.sh: cannot build {} alone, as {copy_name} {} (exit status 1)\n",
        source.file_name,
        describe_version(flag)
    );
    let (failed_count, remaining_output) = split_attempt_lines(&run, source);
    assert_eq!(remaining_output, manual_build.output + &last_line);
    assert_eq!(failed_count, version_count);
}

/// Judges `source` with `pattern` replaced by `typo`, which no version may build.
#[track_caller]
fn check_with_typo(source: &Source, pattern: &str, typo: &str) -> ScriptOutput {
    let text = replace_once(source.text, pattern, typo);
    let run = Scratch::with_default_case().check_source(source.file_name, &text);
    run.assert_fatal_error("cannot build");
    run
}

/// Asserts that the line for the attempt with `version_flag` contains `text`.
#[track_caller]
fn assert_attempt_error_contains(run: &ScriptOutput, version_flag: &str, text: &str) {
    let error = get_attempt_error(run, version_flag);
    assert!(error.contains(text), "{text:?} is not in {error:?}");
}

#[test]
fn rust_source_builds_in_first_edition_that_accepts_it() {
    RUST_SOURCES.iter().for_each(assert_builds);
}

#[test]
fn cpp_source_builds_in_first_standard_that_accepts_it() {
    if CPP.skip_if_missing() {
        return;
    }
    CPP_SOURCES.iter().for_each(assert_builds);
}

#[test]
fn later_version_prints_its_notice_and_warning_once_on_stderr() {
    let scratch = Scratch::with_default_case();
    let source = replace_once(LET_CHAIN.text, "/* before */", "let unused = 0;");
    scratch.write_file("sol.rs", source);
    let run = scratch.run_bash(r#""$0" maze sol.rs cases 2> stderr"#);
    assert_eq!(run.output, "AC  maze/a (T s)\n1 passed, 0 failed\n");
    let stderr = scratch.read_file("stderr");
    assert_eq!(stderr.matches("warning: unused variable").count(), 1);
    assert_eq!(stderr.matches("failed with --edition=2021").count(), 1);
    assert_eq!(stderr.matches(LET_CHAIN.version_flag).count(), 1);
}

#[test]
fn rust_typo_is_printed_without_errors_of_other_edition() {
    let scratch = Scratch::with_default_case();
    for source in &RUST_SOURCES {
        for position in ["/* before */", "/* after */"] {
            assert_prints_own_errors(&scratch, source, position, "frist;");
        }
    }
}

/// The errors of edition 2021 end compilation before these are found.
#[test]
fn rust_lint_error_of_later_edition_is_printed() {
    let scratch = Scratch::with_default_case();
    for statement in [
        "let _infinity: i32 = 1_000_000_000_000;",
        r#"static mut BEST: i32 = 12; unsafe { print!("{}", BEST) }"#,
    ] {
        assert_prints_own_errors(&scratch, &LET_CHAIN, "/* before */", statement);
    }
}

#[test]
fn rust_attempt_line_has_position_and_first_error() {
    let two_errors = "let _low: u8 = 256; let _high: u16 = 65536;";
    let run = check_with_typo(&LET_CHAIN, "/* before */", two_errors);
    assert_attempt_error_contains(&run, "--edition=2021", "Main.rs:4:12: error: let chains");
    assert_eq!(
        get_attempt_error(&run, "--edition=2024"),
        "Main.rs:2:24: error: literal out of range for `u8`"
    );
}

/// Edition 2024 stops at the two uses of `gen`. It has fewer errors, so its log is printed in full.
#[test]
fn rust_error_missing_from_full_log_is_in_attempt_line() {
    let missing_mut = "let count = 0; count += 1; count += 2; count += 3;";
    for (position, line_number) in [("/* before */", 2), ("/* after */", 5)] {
        let run = check_with_typo(&GEN_FUNCTION, position, missing_mut);
        let expected = format!("Main.rs:{line_number}:24: error[E0384]: cannot assign twice");
        assert_attempt_error_contains(&run, "--edition=2021", &expected);
    }
}

/// The wrapper copies the script's stderr as each attempt starts.
#[test]
fn first_error_is_printed_before_next_attempt_starts() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = create_scratch(r#"(cd "${0%/*}/.." && cp stderr stderr-$(grep -c '' calls))"#);
    scratch.write_file("sol.cpp", "int main() {\nreturn frist;\n}");
    let run = scratch.run_bash(r#""$0" maze sol.cpp cases 2> stderr"#);
    run.assert_exit_code(2);
    let before_second_attempt = scratch.read_file("stderr-2");
    let prefix = "check.sh: sol.cpp failed with -std=gnu++17: Main.cpp:2:8: error: ";
    assert!(
        before_second_attempt.starts_with(prefix),
        "{before_second_attempt}"
    );
    assert!(before_second_attempt.contains("frist"));
    assert_eq!(before_second_attempt.lines().count(), 1);
}

#[test]
fn source_line_quoted_in_warning_is_not_first_error() {
    if CPP.skip_if_missing() {
        return;
    }
    let warning_then_typo = "int zero = 1 / 0; // main: error: none\nfrist = 1;";
    let run = check_with_typo(&CHAR_POINTER_INPUT, "/* before */", warning_then_typo);
    run.assert_contains("// main: error: none");
    assert_attempt_error_contains(&run, "-std=gnu++17", "frist");
}

#[test]
fn attempt_without_recognised_error_prints_exit_status_and_full_log() {
    let scratch = create_scratch("echo 'no licence' >&2; exit 3");
    let run = scratch.check_source("sol.rs", LET_CHAIN.text);
    run.assert_fatal_error("\nno licence\n");
    assert_eq!(get_attempt_error(&run, "--edition=2021"), "exit status 3");
}

#[test]
fn attempt_line_is_sanitized() {
    let statement = r#"compile_error!("red \u{9b}31m");"#;
    let run = check_with_typo(&EXTERN_BLOCK, "/* before */", statement);
    assert_attempt_error_contains(&run, "--edition=2021", "red ?31m");
}

#[test]
fn cpp_typo_is_printed_without_errors_of_other_standard() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    for source in &CPP_SOURCES {
        for position in ["/* before */", "/* after */"] {
            assert_prints_own_errors(&scratch, source, position, "frist = 1;");
        }
    }
}

/// The wrong standard reports one error too, which hides the typo.
#[test]
fn cpp_typo_hidden_by_other_standard_is_printed() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    for (source, pattern, typo) in [
        (RANGES, "next_permutation", "next_permutaton"),
        (RANGES, "result.found", "result.foudn"),
    ] {
        assert_prints_own_errors(&scratch, &source, pattern, typo);
    }
}

#[test]
fn rust_warning_of_later_edition_does_not_count_as_error() {
    let warning_and_typo = "unsafe fn read(p: *const u8) -> u8 { *p } let count = 0; count += 1;";
    let scratch = Scratch::with_default_case();
    assert_prints_own_errors(&scratch, &LET_CHAIN, "/* before */", warning_and_typo);
}

#[test]
fn cpp_warning_of_later_standard_does_not_count_as_error() {
    if CPP.skip_if_missing() {
        return;
    }
    let warning_and_typo = "volatile int count = 0; count++; frist = 1;";
    let scratch = Scratch::with_default_case();
    assert_prints_own_errors(&scratch, &RANGES, "/* before */", warning_and_typo);
}

/// C++20 reports one different error on the same line, so its log is printed in full.
#[test]
fn cpp_error_missing_from_full_log_is_in_attempt_line() {
    if CPP.skip_if_missing() {
        return;
    }
    let run = check_with_typo(&CHAR_POINTER_INPUT, "(token + 1);", "(token + 1) << 1;");
    assert_attempt_error_contains(&run, "-std=gnu++17", "Main.cpp:5:");
    assert_attempt_error_contains(&run, "-std=gnu++17", "int"); // the type of the operand 1
}

/// The linker's message has no position, and need not name the source.
#[test]
fn linker_error_in_later_standard_is_printed() {
    if CPP.skip_if_missing() {
        return;
    }
    for (source, pattern, typo, symbol, cpp17_error_text) in [
        (RANGES, "int main", "int mian", "main", "ranges"),
        (
            AGGREGATE_EMPLACE,
            "/* after */",
            UNDEFINED_FUNCTION_CALL,
            "never_defined",
            "Cell",
        ),
    ] {
        let run = check_with_typo(&source, pattern, typo);
        run.assert_contains("with -std=gnu++20 (exit status 1)\n");
        let (_, full_log) = split_attempt_lines(&run, &source);
        assert!(full_log.contains(symbol), "{full_log}");
        assert!(!full_log.contains(cpp17_error_text), "{full_log}");
    }
}

/// The first line with the word "error" says only that the linker failed.
#[test]
fn attempt_line_names_undefined_symbol() {
    if CPP.skip_if_missing() {
        return;
    }
    let run = check_with_typo(&CHAR_POINTER_INPUT, "/* after */", UNDEFINED_FUNCTION_CALL);
    assert_attempt_error_contains(&run, "-std=gnu++17", "never_defined");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn attempt_line_names_cause_of_oversized_array_or_invalid_assembly() {
    if CPP.skip_if_missing() {
        return;
    }
    let oversized_arrays = "static volatile int a[1 << 30], b[1 << 30]; a[0] = b[0];";
    for (statement, cause) in [
        (oversized_arrays, "relocation truncated"),
        (r#"asm("no_such_instruction");"#, "no_such_instruction"),
    ] {
        let run = check_with_typo(&CHAR_POINTER_INPUT, "/* after */", statement);
        assert_attempt_error_contains(&run, "-std=gnu++17", cause);
    }
}

#[test]
fn standard_that_compiler_rejects_does_not_hide_typo() {
    if CPP.skip_if_missing() {
        return;
    }
    // The real g++ rejects this flag, as an old one rejects the newer standards.
    let old_compiler = r#"case $* in *-std=gnu++2*) set -- -std=gnu++unknown "$@"; esac"#;
    let scratch = create_scratch(old_compiler);
    let two_typos = "frist = 1; secnod = 2;"; // The rejected flag is only one error.
    assert_prints_own_errors(&scratch, &CHAR_POINTER_INPUT, "/* after */", two_typos);
}

#[test]
fn timed_out_build_is_not_retried() {
    let scratch = create_scratch(r#"cd "${0%/*}/.." && hang"#);
    scratch.mock_sleep();
    let run = scratch.check_source("sol.rs", LET_CHAIN.text);
    run.assert_fatal_error("with --edition=2021 (over 60 s)");
    assert_eq!(count_compiler_calls(&scratch), 1);
}

#[test]
fn build_killed_by_signal_is_not_retried() {
    let scratch = create_scratch("kill -TERM $$");
    let run = scratch.check_source("sol.rs", LET_CHAIN.text);
    run.assert_fatal_error("with --edition=2021 (signal TERM)");
    assert_eq!(count_compiler_calls(&scratch), 1);
}
