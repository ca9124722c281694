//! `lib/report.sh`: the warning about an input with a non-numeric byte.

use crate::support::mocks::assert_module_contains;
use crate::support::scratch::Scratch;
use crate::support::script_output::{INPUT_WARNING, ScriptOutput, format_input_warning};
use crate::support::solver::Solver::Cube;

/// Judges `solution` on `input`, whose expected output is 12.
fn check_with_input(scratch: &Scratch, solution: &str, input: impl AsRef<[u8]>) -> ScriptOutput {
    scratch.write_file("cases/a.in", input);
    scratch.write_file("cases/a.out", "12");
    scratch.run_script("check.sh", &["maze", solution, "cases"])
}

#[test]
fn first_non_numeric_line_is_printed_escaped() {
    let scratch = Scratch::new();
    for (input, line_number, escaped) in [
        ("\u{feff}1 1\n1 1\n", 1, "<byte order mark>1 1"),
        ("1 1\n\n1\u{a0}1\n0,0\n", 3, "1<no-break space>1"),
        ("1 1\n1,1\n", 2, "1,1"),
        ("1 1\r\n[1 1]\r\n", 2, "[1 1]"),
        ("1 1\n1\u{200b}1\n", 2, "1M-bM-^@M-^K1"),
        ("1 1\n1\u{1b}c\u{9b}\n", 2, "1^[cM-BM-^["),
        ("1 1\n\u{1a}", 2, "^Z"), // It has no final newline.
    ] {
        let run = check_with_input(&scratch, "echo -1", input);
        let verdict = "WA  maze/a (T s, expected 12, got -1)\n";
        let warning = format_input_warning(line_number, escaped);
        run.assert_exit(1, &format!("{verdict}{warning}\nFailed: "));
    }
}

#[test]
fn utf16_input_shows_nul_bytes() {
    let scratch = Scratch::new();
    let inputs: [(&[u8], &str); 3] = [
        (b"\xff\xfe1\0 \x000\0\n\0", "M-^?M-~1^@ ^@0^@"),
        (b"1\0 \x000\0\n\0", "1^@ ^@0^@"),
        (b"\x001\0 \x000\0\n", "^@1^@ ^@0^@"),
    ];
    for (input, escaped) in inputs {
        check_with_input(&scratch, "echo -1", input)
            .assert_exit(1, &format_input_warning(1, escaped));
    }
}

#[test]
fn only_digits_signs_and_ascii_whitespace_are_numeric() {
    let scratch = Scratch::new();
    let numeric_bytes = b"0123456789+- \t\n\x0b\x0c\r";
    for byte in 0..=u8::MAX {
        scratch.write_file(&format!("inputs/{byte:03}"), [b'1', byte, b'1', b'\n']);
    }
    // It calls the function, since 256 whole runs would be slow.
    let run = scratch.run_bash(
        r#"source "${0%/*}/lib/common.sh"
        set_c_locale
        for input in inputs/*; do
            echo "$input: $(find_non_numeric_line "$input")"
        done"#,
    );
    for byte in 0..=u8::MAX {
        let line_number = if numeric_bytes.contains(&byte) {
            ""
        } else {
            "1"
        };
        run.assert_contains(&format!("inputs/{byte:03}: {line_number}\n"));
    }
}

/// A maze on one line is longer than a report shows.
#[test]
fn long_line_is_truncated_around_first_non_numeric_byte() {
    let scratch = Scratch::new();
    let cells = |count| "1 ".repeat(count);

    let at_end = check_with_input(&scratch, "echo -1", cells(124) + "\u{a0}1\n");
    let escaped = format!("...{}<no-break space>1", cells(20));
    at_end.assert_exit(1, &format_input_warning(1, &escaped));

    let at_start = check_with_input(&scratch, "echo -1", format!("0,{},\n", cells(124)));
    let escaped = format!("0,{}...", cells(99));
    at_start.assert_exit(1, &format_input_warning(1, &escaped));
}

#[test]
fn re_and_tle_get_warning() {
    let scratch = Scratch::new();
    scratch.mock_sleep();
    let warning = format_input_warning(1, "1,1");
    for (solution, verdict) in [
        ("exit 3", "RE  maze/a (T s, exit status 3)\n"),
        ("hang", "TLE maze/a (over 600 s)\n"),
    ] {
        check_with_input(&scratch, solution, "1,1\n")
            .assert_exit(1, &format!("{verdict}{warning}"));
    }
}

#[test]
fn cube_warning_precedes_input() {
    let scratch = Scratch::new();
    let (_, expected) = Cube.load_case("example");
    scratch.write_case("cases/a", "3\n(1,1) 1\n(1,1) 5\n", expected);
    let run = scratch.run_script("check.sh", &["cube", "echo -1", "cases"]);
    run.assert_exit(
        1,
        &(format_input_warning(2, "(1,1) 1") + "  input:\n    3\n"),
    );
}

#[test]
fn solution_receives_unmodified_input() {
    let scratch = Scratch::new();
    let input = "\u{feff}1,\u{a0}1\0\r\n";
    check_with_input(&scratch, "cat > received", input).assert_exit(1, INPUT_WARNING);
    assert_eq!(scratch.read_file("received"), input);
    assert_eq!(scratch.read_file("cases/a.in"), input);
}

#[test]
fn numeric_input_gets_no_warning() {
    let scratch = Scratch::new();
    for input in ["1 1\r\n0 0\r\n", "1\t1\n", "1 1", "+1 -1\n", ""] {
        let run = check_with_input(&scratch, "echo -1", input);
        run.assert_exit(1, "WA  maze/a (T s, expected 12, got -1)\n\nFailed: ");
    }
}

#[test]
fn ac_invalid_case_and_solver_failure_get_no_warning() {
    let scratch = Scratch::with_stub_solvers(r#"print!("-1")"#);
    let pass = check_with_input(&scratch, "echo 12", "1,1\n");
    pass.assert_exit(0, "AC  maze/a");
    pass.assert_not_contains(INPUT_WARNING);

    let solver_run = scratch.run_script("check.sh", &["maze", "cases"]);
    solver_run.assert_exit(1, "WA  maze/a");
    solver_run.assert_not_contains(INPUT_WARNING);

    scratch.write_file("cases/a.out", "");
    let not_judged = scratch.run_script("check.sh", &["maze", "echo -1", "cases"]);
    not_judged.assert_exit(1, "??  maze/a");
    not_judged.assert_not_contains(INPUT_WARNING);
}

#[test]
fn warning_failure_does_not_stop_check() {
    let mut scratch = Scratch::new();
    scratch.write_case("cases/b", "", "12");
    scratch.set_env("BASH_ENV", "./fault");
    let fails_on_comma = "if grep -q ,; then exit 3; else echo 12; fi";
    let cat_fails = "cat() { return 2; }";
    let cut_fails = "cut() { return 2; }";
    assert_module_contains("report.sh", "print_input_warning()");
    let shell_exits = r#"
        set -o functrace
        trap '[[ ${FUNCNAME-} != print_input_warning ]] || exit 0' DEBUG"#;
    for fault in [cat_fails, cut_fails, shell_exits] {
        scratch.write_file("fault", fault);
        let run = check_with_input(&scratch, fails_on_comma, "1,1\n");
        run.assert_contains("RE  maze/a (T s, exit status 3)\nAC  maze/b (T s)\n");
        run.assert_exit(1, "\n1 passed, 1 failed\n");
    }
}
