//! `lib/report.sh`: the details of a failed case, including the cube's input and prompts.

use crate::support::replace_once;
use crate::support::scratch::Scratch;
use crate::support::script_output::{ScriptOutput, format_input_warning};
use crate::support::solver::PROMPTS;
use crate::support::solver::Solver::Cube;

const PROMPT_HINT: &str = "  The three prompts are missing or wrong. None may end in a newline.\n";
const EXAMPLE_INPUT: &str = "  input:\n    3\n    1 1 1\n    1 1 5\n";

/// Judges a solution that prints `output` and exits with `exit_code`, on a case that it must fail.
fn judge_cube_output(scratch: &Scratch, case: &str, output: &str, exit_code: i32) -> ScriptOutput {
    let (input, expected) = Cube.load_case(case);
    scratch.write_case("cases/a", &input, expected);
    scratch.write_file("output", output);
    let solution = format!("cat output; exit {exit_code}");
    let run = scratch.run_script("check.sh", &["cube", &solution, "cases"]);
    run.assert_exit_code(1);
    run
}

/// Printed commands are exempt, since they contain this test's long paths.
fn assert_fits_80_columns(run: &ScriptOutput) {
    for line in run.raw_output.lines() {
        let has_path = line.contains("check.sh") || line.contains("/stress-cube.");
        assert!(line.len() <= 80 || has_path, "{line}");
    }
}

/// Judges bash code, which must fail, against `expected`.
pub fn judge_failing_code(scratch: &Scratch, code: &str, expected: &str) -> ScriptOutput {
    scratch.write_case("cases/a", code, expected);
    let run = scratch.judge_bash_cases();
    run.assert_exit_code(1);
    run
}

#[test]
fn correct_prompts_are_omitted_and_input_is_printed() {
    let scratch = Scratch::new();
    for (after_prompts, actual, last_line) in [("DOWN\n1", "DOWN", "1"), ("", "nothing", "nothing")]
    {
        let output = PROMPTS.concat() + after_prompts;
        let run = judge_cube_output(&scratch, "example", &output, 0);
        run.assert_contains(&format!("line 1)\n  expected RIGHT\n  got      {actual}\n"));
        run.assert_contains(&format!("last line: expected 4, got {last_line}\n"));
        run.assert_contains(EXAMPLE_INPUT);
        run.assert_not_contains("Please");
    }
    let run = judge_cube_output(&scratch, "start-is-target", &(PROMPTS.concat() + "4"), 0);
    run.assert_contains("(T s, expected 0, got 4)\n");
}

#[test]
fn cube_wa_prints_both_routes_only_for_single_case() {
    let scratch = Scratch::new();
    let reversed_route = PROMPTS.concat() + "UP\nLEFT\nDOWN\nRIGHT\n4";
    let directory_run = judge_cube_output(&scratch, "example", &reversed_route, 0);
    directory_run.assert_contains(&format!("{EXAMPLE_INPUT}\nFailed: "));

    let single_case_run = scratch.run_bash(directory_run.get_line_suffix("To run one again: "));
    let lines = [
        EXAMPLE_INPUT,
        "  stdout, after the prompts:\n    UP\n    LEFT\n    DOWN\n    RIGHT\n    4\n",
        "  expected output, after the prompts:\n    RIGHT\n    DOWN\n    LEFT\n    UP\n    4\n",
        "\nFailed: ",
    ];
    single_case_run.assert_exit(1, &lines.concat());
}

#[test]
fn single_case_omits_expected_output_unless_cube_wa() {
    let scratch = Scratch::with_default_case();
    for (problem, solution, verdict) in [
        ("maze", "echo 14", "WA  maze/a"),
        ("cube", "echo 12", "AC  cube/a"),
        ("cube", "exit 3", "RE  cube/a"),
    ] {
        let run = scratch.run_script("check.sh", &[problem, solution, "cases/a.in"]);
        run.assert_contains(verdict);
        run.assert_not_contains("expected output");
    }
}

#[test]
fn newline_after_prompts_is_named_as_cause() {
    let scratch = Scratch::new();
    for (case_name, after_prompts, first_line) in [
        ("start-is-target", "\n0\n", "0"),
        ("start-is-target", " \r\n0\r\n", "0"),
        ("example", "\nRIGHT\nDOWN\nLEFT\nUP\n4", "RIGHT"),
    ] {
        let output = PROMPTS.concat() + after_prompts;
        let run = judge_cube_output(&scratch, case_name, &output, 0);
        let lines = [
            "WA  cube/a (T s, a newline follows the prompts)\n",
            &format!("  expected {first_line} on the same line as the prompts\n"),
            "  input:\n",
        ];
        run.assert_contains(&lines.concat());
    }
}

#[test]
fn empty_line_after_first_roll_is_reported_as_empty_line() {
    let output = PROMPTS.concat() + "RIGHT\n\nDOWN\nLEFT\nUP\n4";
    let run = judge_cube_output(&Scratch::new(), "example", &output, 0);
    run.assert_contains("line 2)\n  expected DOWN\n  got      an empty line\n");
    run.assert_contains("last line: expected 4, got 4\n");
}

#[test]
fn missing_or_wrong_prompts_are_printed_with_hint() {
    let scratch = Scratch::new();
    let expected = format!("  expected \"{}0\"\n", PROMPTS.concat());
    let misspelt = replace_once(&PROMPTS.concat(), "Size :", "Size:") + "0";
    let on_separate_lines = PROMPTS.join("\n") + "0";
    for (output, actual) in [
        ("0", "0".to_string()),
        (&misspelt, format!("\"{misspelt}\"")),
        (&on_separate_lines, format!("\"{}\"", PROMPTS[0])),
    ] {
        let run = judge_cube_output(&scratch, "start-is-target", output, 0);
        run.assert_contains(&format!("{expected}  got      {actual}\n"));
        run.assert_contains(PROMPT_HINT);
    }
}

#[test]
fn empty_output_gets_no_prompt_hint() {
    let scratch = Scratch::new();
    for output in ["", " \n\n"] {
        let run = judge_cube_output(&scratch, "example", output, 0);
        run.assert_contains(&format!("  got      nothing\n{EXAMPLE_INPUT}"));
        run.assert_not_contains(PROMPT_HINT);
    }
}

#[test]
fn cube_re_prints_input_and_partial_output() {
    let scratch = Scratch::new();
    let after_prompts_run =
        judge_cube_output(&scratch, "example", &(PROMPTS.concat() + "RIGHT"), 3);
    after_prompts_run.assert_contains(EXAMPLE_INPUT);
    after_prompts_run.assert_contains("  stdout, after the prompts:\n    RIGHT\n");
    let during_prompts_run = judge_cube_output(&scratch, "example", PROMPTS[0], 3);
    during_prompts_run.assert_contains(&format!("  stdout:\n    {}\n", PROMPTS[0]));
}

#[test]
fn trailing_cr_is_not_printed() {
    let scratch = Scratch::new();
    let (input, expected) = Cube.load_case("example");
    scratch.write_case("cases/a", &input.replace('\n', "\r\n"), expected);
    let solution = r"printf 'U\rP\r\n1\r'; printf 'oops\r\n' >&2; exit 3";
    let run = scratch.run_script("check.sh", &["cube", solution, "cases"]);
    run.assert_exit(1, EXAMPLE_INPUT);
    run.assert_contains("  stdout:\n    U?P\n    1\n  stderr:\n    oops\n");
}

#[test]
fn cube_report_fits_80_columns_in_check_and_stress() {
    let always_down = format!(r#"print!("{}DOWN\n1")"#, PROMPTS.concat());
    let scratch = Scratch::with_stub_solvers(&always_down);
    let always_up = format!("printf '{}UP\\n1'", PROMPTS.concat());
    scratch.write_script("sol", &always_up);

    for name in [
        "tie-prefers-down",
        "tie-prefers-left",
        "two-by-two-longest",
        "start-is-target",
    ] {
        let (input, expected) = Cube.load_case(name);
        scratch.write_case(&format!("cases/{name}"), &input, expected);
    }
    let check = scratch.run_script("check.sh", &["cube", "./sol", "cases"]);
    check.assert_exit(1, "0 passed, 4 failed");
    assert_fits_80_columns(&check);

    let stress = scratch.run_script("stress.sh", &["cube", "./sol"]);
    stress.assert_exit(1, "  stdout, after the prompts:\n    UP\n    1\n");
    stress.assert_contains("  expected output, after the prompts:\n");
    let input = scratch.read_file(stress.get_line_suffix("input saved as "));
    let indented = input.trim_end().replace('\n', "\n    ");
    stress.assert_contains(&format!("  input:\n    {indented}\n"));
    assert_fits_80_columns(&stress);
}

#[test]
fn single_line_wa_prints_inline_diff() {
    let scratch = Scratch::new();
    let truncated = format!("\"{}...\"", "0".repeat(200));
    for (code, actual) in [
        ("echo -1", "-1"),
        ("", "nothing"),
        ("echo ' 18'", "\" 18\""),
        ("printf %0999d 1", &truncated),
    ] {
        let verdict = format!("WA  maze/a (T s, expected 18, got {actual})\n");
        judge_failing_code(&scratch, code, "18").assert_contains(&verdict);
    }
}

#[test]
fn multiline_wa_prints_first_mismatch_and_last_lines() {
    let scratch = Scratch::new();
    let route = "UP\n".repeat(600) + "600";
    let wrong_route = "yes UP | head -n 300; yes DOWN | head -n 302; echo 602";
    for (code, expected_output, line, expected, actual) in [
        (wrong_route, route.as_str(), 301, "UP", "DOWN"),
        ("echo; echo 8", "8", 1, "8", "an empty line"),
        ("echo UP", route.as_str(), 2, "UP", "nothing"),
        ("seq 2", "1", 2, "nothing", "2"),
    ] {
        let run = judge_failing_code(&scratch, code, expected_output);
        run.assert_contains(&format!("(T s, first difference on line {line})\n"));
        run.assert_contains(&format!("\n  expected {expected}\n  got      {actual}\n"));
    }
    let run = judge_failing_code(&scratch, wrong_route, &route);
    run.assert_contains("\n  last line: expected 600, got 602\n");
}

#[test]
fn re_prints_stdout_and_stderr() {
    let scratch = Scratch::new();
    let code = "echo 12; echo oops >&2; exit 3";
    let lines = [
        "RE  maze/a (T s, exit status 3)\n",
        &format_input_warning(1, code),
        "  stdout:\n    12\n",
        "  stderr:\n    oops\n",
    ];
    judge_failing_code(&scratch, code, "12").assert_contains(&lines.concat());
}
