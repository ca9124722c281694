//! `lib/versions.sh`: which C++ standard or Rust edition builds a source, and whose errors are
//! printed if none does. The compilers are real, and a wrapper counts their calls.

use crate::support::languages::CPP;
use crate::support::replace_once;
use crate::support::scratch::Scratch;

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

const RUST_SOURCES: [Source; 3] = [LET_CHAIN, GEN_FUNCTION, EXTERN_BLOCK];
const CPP_SOURCES: [Source; 3] = [RANGES, CHAR_POINTER_INPUT, STRING_CONTAINS];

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

/// A later version must add one line to the output, and a failed attempt nothing.
fn assert_builds(source: &Source) {
    let scratch = create_scratch("");
    let run = scratch.check_source(source.file_name, source.text);
    let mut expected = String::new();
    if source.attempt_count > 1 {
        let version = describe_version(source.version_flag);
        expected += &format!("check.sh: built {} {version}. ", source.file_name);
        expected += "Select that version on the judge\n";
    }
    expected += "AC  maze/a (T s)\n1 passed, 0 failed\n";
    assert_eq!(run.output, expected);
    run.assert_exit_code(0);
    assert_eq!(count_compiler_calls(&scratch), source.attempt_count);
}

/// Replaces `pattern` with `typo`. The output must be exactly that of a manual build in the
/// source's own version, then one line that names that version.
#[track_caller]
fn assert_prints_own_errors(scratch: &Scratch, source: &Source, pattern: &str, typo: &str) {
    let (compiler, copy_name) = match source.file_name {
        "sol.cpp" => ("g++ -O2", "Main.cpp"),
        _ => ("rustc -O", "Main.rs"),
    };
    let text = replace_once(source.text, pattern, typo);
    scratch.write_file(copy_name, &text);
    let flag = source.version_flag;
    let manual_build = scratch.run_bash(&format!("LANGUAGE=en {compiler} {flag} {copy_name}"));
    manual_build.assert_exit(1, typo);

    let run = scratch.check_source(source.file_name, &text);
    let last_line = format!(
        "check.sh: cannot build {} alone, as {copy_name} {} (exit status 1)\n",
        source.file_name,
        describe_version(flag)
    );
    assert_eq!(run.output, manual_build.output + &last_line);
    run.assert_exit_code(2);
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

/// Edition 2024 stops at the two uses of `gen`, and so has fewer errors than the right edition.
#[test]
fn rust_errors_hidden_by_later_edition_are_printed() {
    let scratch = Scratch::with_default_case();
    let missing_mut = "let count = 0; count += 1; count += 2; count += 3;";
    for position in ["/* before */", "/* after */"] {
        assert_prints_own_errors(&scratch, &GEN_FUNCTION, position, missing_mut);
    }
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
        (CHAR_POINTER_INPUT, "(token + 1);", "(token + 1) << 1;"),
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

/// The linker's message has no position, and need not name the source.
#[test]
fn linker_error_in_later_standard_is_printed() {
    if CPP.skip_if_missing() {
        return;
    }
    let source = replace_once(RANGES.text, "int main", "int mian");
    let run = Scratch::with_default_case().check_source("sol.cpp", &source);
    run.assert_fatal_error("with -std=gnu++20 (exit status 1)\n");
    run.assert_contains("main");
    run.assert_not_contains("ranges");
}

#[test]
fn standard_that_compiler_rejects_does_not_hide_typo() {
    if CPP.skip_if_missing() {
        return;
    }
    // The real g++ rejects this flag, as an old one rejects the newer standards.
    let old_compiler = r#"case $* in *-std=gnu++2*) set -- -std=gnu++unknown "$@"; esac"#;
    let scratch = create_scratch(old_compiler);
    assert_prints_own_errors(&scratch, &CHAR_POINTER_INPUT, "/* after */", "frist = 1;");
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
