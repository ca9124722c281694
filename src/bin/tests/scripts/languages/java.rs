//! Java sources: javac's messages, the JVM's options, and how they combine with the user's.

use crate::scripts::stack_limit::assert_passes_all_scripts;
use crate::support::languages::{JAVA, append_cp949_comment, make_java_source};
use crate::support::replace_once;
use crate::support::scratch::Scratch;

const MISSING_MAIN_ERROR: &str = "needs a class Main, with no package";

/// With 128 GB and 16 cores, a JVM chooses a large initial heap, and never the serial collector.
const LARGE_HOST_JVM_FLAGS: &str = "-XX:MaxRAM=128g -XX:ActiveProcessorCount=16";

/// Gives `options` to every `java`, but not to `javac`.
fn wrap_java(scratch: &Scratch, options: &str) {
    let wrapper = format!(r#"PATH=${{PATH#*:}} exec java {options} "$@""#);
    scratch.write_script("bin/java", &wrapper);
}

#[track_caller]
fn assert_missing_main_error(scratch: &Scratch, source: &str) {
    let run = scratch.check_source("BOJ_16985.java", source);
    run.assert_exit_code(2);
    let line = format!("check.sh: BOJ_16985.java {MISSING_MAIN_ERROR}\n");
    assert_eq!(run.output, line);
}

#[test]
fn baekjoon_properties_are_set_in_any_locale() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    scratch.write_script("bin/java", r#"LC_ALL=C PATH=${PATH#*:} exec java "$@""#);
    let settings = r#"System.getProperty("BOJ") + " " + java.nio.charset.Charset.defaultCharset()"#;
    scratch.write_case("cases/a", "", "1 UTF-8");
    scratch
        .check_source("Main.java", &make_java_source(settings))
        .assert_exit(0, "AC  maze/a");
}

#[test]
fn collector_and_heap_match_manual_run() {
    if JAVA.skip_if_missing() {
        return;
    }
    let mut scratch = Scratch::with_default_case();
    let source = r#"
        import static java.lang.management.ManagementFactory.*;
        class Main {
            public static void main(String[] arguments) {
                System.out.println(getGarbageCollectorMXBeans().get(0).getName());
                System.out.println(getMemoryMXBean().getHeapMemoryUsage().getInit());
                System.out.println(Runtime.getRuntime().maxMemory());
            }
        }"#;
    scratch.write_file("Main.java", source);
    wrap_java(&scratch, LARGE_HOST_JVM_FLAGS);
    for options in ["", "-Xms512m -XX:+UseParallelGC"] {
        scratch.set_env("JAVA_TOOL_OPTIONS", options);
        scratch.assert_succeeds("javac Main.java && java -cp . Main > cases/a.out");
        scratch
            .check_solution("Main.java")
            .assert_exit(0, "AC  maze/a");
    }
}

#[test]
#[cfg(target_os = "linux")] // macOS may reject the limit.
fn jvm_starts_in_4_gb_of_address_space_with_32_cores() {
    if JAVA.skip_if_missing() {
        return;
    }
    let mut scratch = Scratch::with_default_case();
    // It starts all of its collector's threads at once, as Java 8 does.
    let many_threads = "-XX:ActiveProcessorCount=32 -XX:-UseDynamicNumberOfGCThreads";
    scratch.set_env("_JAVA_OPTIONS", &format!("-Xmx512m {many_threads}"));
    scratch.set_env("MALLOC_ARENA_MAX", "256"); // glibc's default for 32 cores
    scratch.write_file("Main.java", JAVA.correct_source);
    let run = scratch.run_bash(r#"ulimit -v 4000000 && "$0" maze Main.java cases"#);
    run.assert_exit(0, "AC  maze/a");
}

/// It is stored in a file in `/tmp`, which a killed JVM cannot remove.
#[test]
fn perf_data_is_disabled_for_javac_and_java() {
    if JAVA.skip_if_missing() {
        return;
    }
    let mut scratch = Scratch::with_default_case();
    let save_perf_data = format!(r#"-XX:PerfDataSaveFile="{}""#, scratch.resolve_path("copy"));
    scratch.set_env("JAVA_TOOL_OPTIONS", &save_perf_data);
    scratch
        .check_source("Main.java", JAVA.correct_source)
        .assert_exit(0, "AC  maze/a");
    assert!(!scratch.exists("copy"));

    scratch.assert_succeeds("javac Main.java"); // A manual run does save it.
    assert!(scratch.exists("copy"));
}

#[test]
fn jvm_messages_go_to_stderr_and_stdout_is_unfiltered() {
    let young_generation_too_large = "-XX:+UseSerialGC -Xmx64m -Xmn128m";
    let source = make_java_source(r#""[0.001s][warning][gc] mine""#);
    for (options, message) in [
        (young_generation_too_large, "greater than the entire heap"),
        ("-XX:+PrintFlagsFinal", "[Global flags]"), // This does not go through -Xlog.
    ] {
        if JAVA.skip_if_missing() {
            return;
        }
        let scratch = Scratch::with_default_case();
        wrap_java(&scratch, options);
        scratch.write_case("cases/b", "", "[0.001s][warning][gc] mine");
        let run = scratch.check_source("Main.java", &source);
        run.assert_contains("AC  maze/b");
        run.assert_exit(1, "WA  maze/a"); // Stderr is shown only on a failure.
        run.assert_contains("expected 12, got \"[0.001s][warning][gc] mine\")\n  stderr:\n");
        run.assert_contains(message);
    }
}

#[test]
fn user_log_file_is_still_written() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    if scratch.run_bash("java -Xlog:disable -version").exit_code == 0 {
        wrap_java(&scratch, "-Xlog:gc:gc.log");
    } else {
        wrap_java(&scratch, "-Xloggc:gc.log"); // Java 8
    }
    let source = r#"
        class Main {
            public static void main(String[] arguments) {
                System.gc(); // Until then, Java 8 writes nothing.
                System.out.print(new java.io.File("gc.log").length() > 0 ? 12 : 0);
            }
        }"#;
    scratch
        .check_source("Main.java", source)
        .assert_exit(0, "AC  maze/a");
}

/// To Java 8, the scripts' `-Xlog` is such an option.
#[test]
fn unrecognized_jvm_option_is_ignored() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    wrap_java(&scratch, "-Xunknown");
    scratch
        .check_source("Main.java", JAVA.correct_source)
        .assert_exit(0, "AC  maze/a");
}

#[test]
fn online_judge_and_korean_class_work_in_c_locale_with_any_classpath() {
    if JAVA.skip_if_missing() {
        return;
    }
    let mut scratch = Scratch::with_default_case();
    scratch.set_env("LC_ALL", "C");
    scratch.set_env("CLASSPATH", "/nowhere");
    let main = make_java_source(r#"Boolean.getBoolean("ONLINE_JUDGE") ? 미로.distance : 0"#);
    let source = main + "class 미로 { static int distance = 12; } // 최단 거리";
    scratch
        .check_source("Main.java", &source)
        .assert_exit(0, "AC  maze/a");
}

#[test]
fn korean_comment_builds_without_utf8_locale() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    scratch.write_script("bin/javac", r#"LC_ALL=C PATH=${PATH#*:} exec javac "$@""#);
    let source = make_java_source("12") + "// 최단 거리";
    scratch
        .check_source("Main.java", &source)
        .assert_exit(0, "AC  maze/a");
}

#[test]
fn stale_class_file_is_not_used() {
    if JAVA.skip_if_missing() {
        return;
    }
    let mut scratch = Scratch::with_default_case();
    scratch.set_env("CLASSPATH", &scratch.resolve_path("."));
    let main = make_java_source("Helper.distance");
    let with_helper = main.clone() + "class Helper { static int distance = 12; }";
    scratch
        .check_source("Main.java", &with_helper)
        .assert_exit(0, "AC  maze/a");

    scratch.assert_succeeds("javac Main.java"); // as the user may have done
    scratch
        .check_source("Main.java", &main)
        .assert_fatal_error("Helper");
}

#[test]
fn library_class_is_not_shadowed_by_stale_or_sibling_class() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let earlier_source = make_java_source("12") + "class Queue {}";
    scratch
        .check_source("Main.java", &earlier_source)
        .assert_exit(0, "AC  maze/a");

    let current_source =
        make_java_source("((Queue<Integer>) new LinkedList<>(Arrays.asList(12))).peek()");
    scratch
        .check_source("Main.java", &current_source)
        .assert_exit(0, "AC  maze/a");

    scratch.write_file("Queue.java", "class Queue {}");
    scratch
        .check_solution("Main.java")
        .assert_exit(0, "AC  maze/a");
}

#[test]
fn failed_cp949_source_gets_utf8_hint() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let source = make_java_source("Math.mispelt(12)");
    scratch.write_file("Main.java", append_cp949_comment(&source, "//"));
    scratch.check_solution("Main.java").assert_utf8_hint();
}

#[test]
fn compiler_warning_is_printed_once() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let source = make_java_source("new ArrayList().add(0) ? 12 : 0");
    let run = scratch.check_source("Main.java", &source);
    run.assert_exit(0, "AC  maze/a");
    assert_eq!(run.count_matches("-Xlint:unchecked"), 1);
}

#[test]
fn missing_main_class_gives_one_error_without_rename_suggestion() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let correct_source = make_java_source("12");
    scratch.write_file("Main.java", &correct_source);
    scratch.assert_succeeds("javac Main.java"); // This Main.class must not be used.
    for declaration in [
        "class BOJ_16985",
        "public class BOJ_16985",
        "public\tfinal\tclass BOJ_16985",
        "// public class Main {\npublic final class Solution",
    ] {
        let source = replace_once(&correct_source, "public class Main", declaration);
        assert_missing_main_error(&scratch, &source);
    }
    assert_missing_main_error(&scratch, &format!("package maze; {correct_source}"));
}

#[test]
fn partial_class_rename_gives_only_real_error() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let renamed = replace_once(
        &make_java_source("new Main()"),
        " class Main",
        "\tclass Solution",
    );
    let run = scratch.check_source("Main.java", &(renamed + "class Point {}"));
    run.assert_fatal_error("cannot find symbol");
    assert_eq!(run.count_matches("error:"), 1, "{}", run.output);
}

#[test]
fn source_with_main_class_gives_real_error() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    for (source, error) in [
        (make_java_source("Math.mispelt(12)"), "mispelt"),
        (
            make_java_source("12") + "public class Point {}",
            "Main.java may have no public class but Main",
        ),
    ] {
        let run = scratch.check_source("Main.java", &source);
        run.assert_fatal_error(error);
        run.assert_not_contains(MISSING_MAIN_ERROR);
    }
}

#[test]
fn recursion_depth_200_000_fits_stack() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_echo_solvers();
    let main = JAVA.insert_code("Deep.depth(200_000);", "int first");
    let deep = "class Deep { static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); } }";
    scratch.write_file("Main.java", main + deep);
    assert_passes_all_scripts(&scratch, "Main.java");
}

#[test]
fn infinite_recursion_is_re() {
    if JAVA.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let recursion = "class Recursion { static int depth() { return 1 + depth(); } }";
    let source = make_java_source("Recursion.depth()") + recursion;
    let run = scratch.check_source("Main.java", &source);
    run.assert_exit(1, "RE  maze/a");
    run.assert_contains("StackOverflowError");
}

#[test]
fn timed_out_or_killed_build_is_not_retried() {
    for (failure, reason) in [("hang", "(over 60 s)"), ("kill -TERM $$", "(signal TERM)")] {
        let scratch = Scratch::with_default_case();
        scratch.mock_sleep();
        scratch.write_script("bin/java", "exit 1");
        let javac = format!(r#"cd "${{0%/*}}/.." && echo >> calls && {failure}"#);
        scratch.write_script("bin/javac", &javac);
        let run = scratch.check_source("Main.java", JAVA.correct_source);
        run.assert_fatal_error(reason);
        assert_eq!(scratch.read_file("calls"), "\n");
    }
}
