//! `lib/compare.sh`. Where the solution is `cat`, a case's input is its actual output.

use crate::support::scratch::Scratch;
use crate::support::solver::Solver::Cube;
use crate::support::solver::{PROMPTS, normalize_expected_output};

#[test]
fn only_trailing_whitespace_is_ignored_as_in_cargo_test() {
    let scratch = Scratch::new();
    let normalized = "a b\n\nUP\n4";
    let variants = [
        // The verdicts with the variant as the actual output, and as the expected output.
        ("AC", "AC", "a b\n\nUP\n4\n"),
        ("AC", "AC", "a b\r\n\r\nUP\r\n4\r\n"),
        ("AC", "AC", "a b \t\n \nUP\r \r\n4\t"),
        ("AC", "AC", "a b\n\nUP\n4\n\n \r\n\t"),
        ("WA", "AC", "\u{feff}a b\n\nUP\n4"),
        ("WA", "AC", "a b\u{a0} \u{a0}\r\n\nUP\n4\u{a0}\n\u{a0}\n"),
        ("WA", "WA", "\na b\n\nUP\n4"),
        ("WA", "WA", "a b\nUP\n4"),
        ("WA", "WA", "a b\n\n UP\n4"),
        ("WA", "WA", "a  b\n\nUP\n4"),
        ("WA", "WA", "a\u{a0}b\n\nUP\n4"),
        ("WA", "WA", "a b\n\n\u{feff}UP\n4"),
        ("WA", "WA", "a b\n\nU\rP\n4"),
        ("WA", "WA", "a b\n\nup\n4"),
        ("WA", "WA", "a b\n\nUP\n4\0"),
        ("WA", "WA", "a b\n\nUP\n4\n\0"),
        ("WA", "??", ""),
    ];
    for (index, (_, _, variant)) in variants.iter().enumerate() {
        scratch.write_case(&format!("my cases/{index} as actual"), variant, normalized);
        scratch.write_case(
            &format!("my cases/{index} as expected"),
            normalized,
            variant,
        );
    }
    let run = scratch.run_script("check.sh", &["maze", "cat", "my cases"]);
    for (index, (as_actual, as_expected, variant)) in variants.iter().enumerate() {
        run.assert_contains(&format!("{as_actual}  maze/{index} as actual"));
        run.assert_contains(&format!("{as_expected}  maze/{index} as expected"));
        let is_ignored_by_cargo_test = normalize_expected_output(variant) == normalized;
        assert_eq!(
            is_ignored_by_cargo_test,
            *as_expected == "AC",
            "{variant:?}"
        );
    }
    run.assert_exit(1, "\n10 passed, 24 failed\n");
}

#[test]
fn letter_ending_in_byte_a0_is_preserved() {
    let scratch = Scratch::new();
    scratch.write_case("cases/a", "à\n유", "à\u{a0}\n유 ");
    let run = scratch.run_script("check.sh", &["maze", "cat", "cases"]);
    run.assert_exit(0, "1 passed, 0 failed");
}

#[test]
fn utf16_expected_output_is_invalid() {
    let scratch = Scratch::new();
    let expected_outputs: [&[u8]; 4] =
        [b"1\x002\0", b"\x001\x002", b"\xff\xfe1\0", b"\xfe\xff\x001"];
    for expected in expected_outputs {
        scratch.write_case("cases/a", "12", expected);
        let run = scratch.run_script("check.sh", &["maze", "cat", "cases"]);
        run.assert_contains("??  maze/a (the .out file is UTF-16");
        run.assert_exit(1, "0 passed, 1 failed");
    }
}

#[test]
fn blank_expected_output_is_invalid() {
    let scratch = Scratch::new();
    for expected in ["", "\n", " \t\r\n\r\n", "\u{feff}", "\u{a0}\n"] {
        scratch.write_case("cases/a", "", expected);
        let run = scratch.run_script("check.sh", &["maze", "cat", "cases"]);
        run.assert_contains("??  maze/a (the expected output is empty)\n");
        run.assert_exit(1, "0 passed, 1 failed");
    }
}

#[test]
fn prompts_only_expected_output_is_invalid() {
    let scratch = Scratch::new();
    let (input, expected) = Cube.load_sample_case();
    let check = |expected: &str| {
        scratch.write_case("cases/a", &input, expected);
        scratch.run_script("check.sh", &["cube", Cube.path(), "cases"])
    };
    for only_prompts in [
        PROMPTS[0].to_string(),
        PROMPTS[..2].concat(),
        PROMPTS.concat(),
        format!("\u{feff}{}\r\n\r\n", PROMPTS.concat()),
        PROMPTS.join("\n"),
    ] {
        let run = check(&only_prompts);
        let reason = "the expected output is only prompts, as after a rejected input";
        run.assert_contains(&format!("??  cube/a ({reason})\n"));
        run.assert_exit(1, "0 passed, 1 failed");
    }
    check(&expected).assert_exit(0, "AC  cube/a");
    check(&(PROMPTS.concat() + "0")).assert_exit(1, "WA  cube/a");
    check(&(PROMPTS.concat() + "\n0")).assert_exit(1, "WA  cube/a");
}

/// Quadratic work on these runs would take hours. `ulimit -t` only turns that hang into a failure.
#[test]
fn long_whitespace_runs_are_normalized_without_hanging() {
    let scratch = Scratch::new();
    let whitespace = " \t".repeat(1 << 19);
    let no_break_spaces = " \u{a0}".repeat(1 << 18);
    let actual = format!("{whitespace}12{whitespace}\n{whitespace}\n");
    let expected = format!("{whitespace}12{no_break_spaces}\n{no_break_spaces}\n");
    scratch.write_case("cases/a", &actual, expected);
    scratch.write_case("cases/b", &actual, no_break_spaces + "12 ");
    let run = scratch.run_bash(r#"ulimit -t 20; "$0" maze cat cases"#);
    run.assert_contains("AC  maze/a");
    run.assert_exit(1, "WA  maze/b (T s, expected \" <no-break space>");
}

/// As after `freopen("maze.out", "w", stdout)`, left over from a contest that uses files.
#[test]
fn expected_output_is_read_before_solution_overwrites_it() {
    let scratch = Scratch::new();
    let check = |solution| {
        scratch.write_case("maze", "", "12");
        scratch.run_script("check.sh", &["maze", solution, "."])
    };
    check("true > maze.out").assert_exit(1, "expected 12, got nothing");
    check("echo 14 | tee maze.out").assert_exit(1, "expected 12, got 14");
    check("echo 14 > maze.out; echo 12").assert_exit(0, "AC  maze/maze");
}
