//! C++ sources: flags, compiler messages and the stack.

use crate::scripts::stack_limit::assert_passes_all_scripts;
use crate::support::languages::{CPP, append_cp949_comment};
use crate::support::replace_once;
use crate::support::scratch::Scratch;

/// The source builds in every standard, so a later attempt cannot hide a wrong first flag.
#[test]
fn flags_select_optimised_cpp17_and_judge_macros_despite_cpp98_default() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "", "201703");
    scratch.write_script("bin/g++", r#"PATH=${PATH#*:} exec g++ -std=c++98 "$@""#);
    let source = r#"
        #include <cstdio>
        int main() {
        #if defined(ONLINE_JUDGE) && defined(BOJ) && defined(__OPTIMIZE__)
            printf("%ld", __cplusplus);
        #endif
        }"#;
    for file in ["sol.cpp", "sol.cc", "sol.cxx"] {
        scratch
            .check_source(file, source)
            .assert_exit(0, "AC  maze/a");
    }
}

#[test]
fn sibling_header_cannot_be_included() {
    if CPP.skip_if_missing() {
        return;
    }
    let mut scratch = Scratch::with_default_case();
    scratch.set_env("CPATH", ".");
    scratch.write_file("helper.h", CPP.correct_source);
    let run = scratch.check_source("sol.cpp", r#"#include "helper.h""#);
    run.assert_fatal_error("helper.h");
}

#[test]
fn cp949_source_builds_and_its_typo_is_shown() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    scratch.write_file("sol.cpp", append_cp949_comment(CPP.correct_source, "//"));
    scratch
        .check_solution("sol.cpp")
        .assert_exit(0, "AC  maze/a");

    let with_typo = replace_once(CPP.correct_source, "first + 0", "frist");
    scratch.write_file("sol.cpp", append_cp949_comment(&with_typo, "//"));
    let run = scratch.check_solution("sol.cpp");
    run.assert_contains("frist");
    run.assert_utf8_hint();
}

#[test]
fn compiler_warning_goes_to_stderr_once() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_echo_solvers();
    scratch.write_file(
        "sol.cpp",
        format!("int unfinished() {{}}{}", CPP.correct_source),
    );
    for call in ["check.sh maze sol.cpp", "stress.sh cube sol.cpp 2"] {
        let run = scratch.run_bash(&format!(r#""${{0%/*}}"/{call} 2> stderr"#));
        run.assert_exit(0, "2 passed, 0 failed");
        run.assert_not_contains("return");
        assert_eq!(
            scratch.read_file("stderr").matches("-Wreturn-type").count(),
            1
        );
    }
}

#[test]
fn local_array_of_28_mb_fits_stack() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_echo_solvers();
    let array = "volatile char visited[2001][2001][7] = {}; visited[0][0][0] = 1;";
    scratch.write_file("sol.cpp", CPP.insert_code(array, "int first"));
    assert_passes_all_scripts(&scratch, "sol.cpp");
}

/// On Linux each thread reserves as much as the main stack, so these come to 2 GiB.
#[test]
fn eight_threads_can_start() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_echo_solvers();
    let threads = "
        std::thread threads[8];
        for (auto &thread : threads) thread = std::thread([] {});
        for (auto &thread : threads) thread.join();";
    let main = CPP.insert_code(threads, "int first");
    scratch.write_file("sol.cpp", format!("#include <thread>{main}"));
    // Before 2.34, glibc needs -pthread.
    scratch.assert_succeeds("g++ -std=c++17 -pthread -o sol sol.cpp");
    assert_passes_all_scripts(&scratch, "./sol");
}

#[test]
fn infinite_recursion_is_re() {
    if CPP.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let source = "
        volatile int depth;
        void descend() { if (++depth) descend(); --depth; }
        int main() { descend(); }";
    scratch
        .check_source("sol.cpp", source)
        .assert_exit(1, "RE  maze/a (T s, signal SEGV");
}
