//! `lib/print.sh`: excerpts of long outputs, and sanitizing.

use super::report::judge_failing_code;
use crate::support::scratch::Scratch;

#[test]
fn long_file_or_line_keeps_head_and_tail() {
    let scratch = Scratch::new();
    let many_lines = judge_failing_code(&scratch, "echo First; seq 99999; echo Last; exit 1", "12");
    many_lines.assert_contains("  stdout:\n    First\n    1\n");
    many_lines.assert_contains("    9\n    ...\n    99991\n");
    many_lines.assert_contains("    99999\n    Last\n");

    let long_line = judge_failing_code(&scratch, "printf Head%09999dTail 0; exit 1", "12");
    let zeros = "0".repeat(150 - "Head".len());
    long_line.assert_contains(&format!("    Head{zeros}...{zeros}Tail\n"));
}

#[test]
fn excerpts_of_two_long_lines_are_not_joined() {
    let scratch = Scratch::new();
    let two_lines = format!("{}\n{}\n", "a".repeat(50_000), "b".repeat(50_000));
    scratch.write_file("two-lines", two_lines);
    let run = judge_failing_code(&scratch, "cat two-lines; exit 1", "12");
    run.assert_contains("aaa...\n    ...\n    ...bbb");
    run.assert_not_contains("a...b");
}

#[test]
fn control_characters_are_sanitized_and_letters_preserved_in_any_locale() {
    let utf8 = if cfg!(target_os = "macos") {
        "en_US.UTF-8"
    } else {
        "C.UTF-8"
    };
    for locale in ["C", utf8] {
        let mut scratch = Scratch::new();
        scratch.set_env("LC_ALL", locale);
        scratch.write_file("letters", "판 迷宫 é\t\\n %s");
        scratch.write_file("controls", "\u{1b}c \r \0 \u{7f} \u{9b} end");
        scratch.write_file("not-utf8", b"<\x9b \xe0\x80\x9b \xed\x1b \xc2\xc2\x9b\x9b>");
        scratch.write_file("invisible", "\u{feff}1\u{200b}\0\t2\u{a0}");
        for file in ["letters", "controls", "not-utf8"] {
            let code = format!("cat {file} >&2");
            scratch.write_case(&format!("cases/{file}"), &code, "12");
        }
        scratch.write_case("cases/invisible", "cat invisible", "12");
        scratch.write_case("cases/예\u{1b}c\u{9b}\nname", "", "12");

        let run = scratch.judge_bash_cases();
        run.assert_contains("    판 迷宫 é\t\\n %s\n");
        run.assert_contains("    ?c ? ? ? ? end\n");
        run.assert_contains(
            "    <\u{fffd} \u{fffd}\u{fffd}\u{fffd} \u{fffd}? \u{fffd}?\u{fffd}>\n",
        );
        run.assert_contains(r#"got "<byte order mark>1M-bM-^@M-^K^@^I2<no-break space>")"#);
        run.assert_exit(1, "WA  maze/예?c??name (T s");
        let is_sanitized = |c: char| !c.is_control() || c == '\n' || c == '\t';
        assert!(run.output.chars().all(is_sanitized), "{:?}", run.output);
    }
}

#[test]
fn truncated_utf8_keeps_newline() {
    let scratch = Scratch::new();
    scratch.write_case("cases/b", "echo 12", "12");
    let run = judge_failing_code(&scratch, r"printf 'caf\351\n' >&2", "12");
    run.assert_contains("\n    caf\u{fffd}\nAC  maze/b (T s)\n");
}
