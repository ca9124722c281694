//! `stress.sh`: the generated inputs, and the report of a failure.

use crate::support::scratch::{PRINT_12_IF_OPTIMISED, Scratch, resolve_project_path};
use crate::support::solver::Solver::Maze;
use std::collections::BTreeSet;

/// Returns a project whose solvers always print 12, with the cases that `stress.sh` mutates.
fn create_stress_project() -> Scratch {
    let scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    scratch.copy_path(&resolve_project_path("testdata"), "a project");
    scratch
}

/// Returns the inputs of one call. The solution records them, and agrees with the stub solvers.
fn record_generated_inputs(
    scratch: &Scratch,
    problem: &str,
    count: usize,
    seed: &str,
) -> Vec<String> {
    scratch.write_file("inputs", "");
    let recorder = "cat >> inputs; echo >> inputs; echo 12";
    let run = scratch.run_script("stress.sh", &[problem, recorder, &count.to_string(), seed]);
    run.assert_exit_code(0);
    assert_eq!(run.output, format!("{count} passed, 0 failed\n")); // No progress line in a log.
    let text = scratch.read_file("inputs");
    let inputs: Vec<_> = text.split_terminator("\n\n").map(String::from).collect();
    assert_eq!(inputs.len(), count);
    inputs
}

/// Returns the distinct values of the field `name` in `cubes`, sorted.
fn collect_distinct_values(cubes: &[String], name: &str) -> Vec<usize> {
    let names = ["n", "x", "y", "face", "target x", "target y", "target face"];
    let index = names.iter().position(|&field| field == name).unwrap();
    let mut values = BTreeSet::new();
    for cube in cubes {
        let token = cube.split_whitespace().nth(index).unwrap();
        values.insert(token.parse().unwrap());
    }
    values.into_iter().collect()
}

/// Users save a seed to reproduce a failure, so its inputs must never change.
#[test]
fn maze_inputs_are_fixed_by_seed_and_have_varied_distances() {
    let scratch = create_stress_project();
    let mazes = record_generated_inputs(&scratch, "maze", 50, "1");
    scratch
        .run_bash("grep . inputs | cksum")
        .assert_exit(0, "579351470 12500");
    assert!(mazes.iter().all(|maze| maze.lines().count() == 25));
    let distances: BTreeSet<_> = mazes
        .iter()
        .map(|maze| Maze.run_with_input(maze).stdout)
        .collect();
    assert!(distances.len() >= 10);
    assert!(!distances.contains(""));
}

#[test]
fn cube_inputs_are_fixed_by_seed_and_differ_between_seeds() {
    let scratch = create_stress_project();
    let cubes = record_generated_inputs(&scratch, "cube", 12, "7");
    assert_eq!(cubes[..2], ["4\n1 2 4\n2 1 5", "5\n2 4 5\n5 4 3"]);
    assert_eq!(collect_distinct_values(&cubes, "n"), [3, 4, 5, 6]);
    assert_ne!(
        cubes[..2],
        record_generated_inputs(&scratch, "cube", 2, "8")
    );
}

#[test]
fn cube_fields_cover_their_ranges() {
    let mut scratch = create_stress_project();
    scratch.set_env("MIN_BOARD", "1");
    scratch.set_env("MAX_BOARD", "2");
    let cubes = record_generated_inputs(&scratch, "cube", 20, "7");
    for name in ["n", "x", "y", "target x", "target y"] {
        assert_eq!(collect_distinct_values(&cubes, name), [1, 2]);
    }
    for name in ["face", "target face"] {
        assert_eq!(collect_distinct_values(&cubes, name), [1, 2, 3, 4, 5, 6]);
    }
}

#[test]
fn maximum_board_size_is_accepted() {
    let mut scratch = create_stress_project();
    scratch.set_env("MIN_BOARD", "2000");
    scratch.set_env("MAX_BOARD", "2000");
    let cubes = record_generated_inputs(&scratch, "cube", 1, "1");
    assert_eq!(collect_distinct_values(&cubes, "n"), [2000]);
}

#[test]
fn wa_re_or_tle_stops_and_saves_input() {
    let scratch = Scratch::with_stub_solvers(PRINT_12_IF_OPTIMISED);
    scratch.mock_sleep();
    for (last_command, verdict) in [("", "WA "), ("exit 3", "RE "), ("hang", "TLE")] {
        scratch.write_script(
            "sol",
            &format!("cat > received; echo actual; {last_command}"),
        );
        let run = scratch.run_script("stress.sh", &["cube", "sol"]);
        run.assert_exit(1, &format!("{verdict} ./sol, in iteration 1 of seed 1"));
        assert_eq!(run.count_matches("  stdout:\n    actual\n"), 1);
        run.assert_contains("  expected output:\n    12\n");
        assert_eq!(run.contains("wall time"), verdict == "TLE");
        let saved = run.get_line_suffix("input saved as ");
        assert_eq!(scratch.read_file(saved), scratch.read_file("received"));
    }
}

#[test]
fn reference_crash_stops_even_if_outputs_match() {
    let scratch = Scratch::with_stub_solvers(r#"println!("12"); std::process::exit(3)"#);
    let run = scratch.run_script("stress.sh", &["cube", "echo 12", "1"]);
    run.assert_exit(1, "RE  the reference solver, in iteration 1");
    run.assert_contains("output of echo 12:\n    12\n");
    run.assert_contains("there is no expected output to save");
    run.assert_not_contains("check.sh");
    let input = run.get_line_suffix("input saved as ");
    assert!(scratch.exists(input));
    assert!(!scratch.exists(&input.replace(".in", ".out")));
}

#[test]
fn reference_tle_prints_its_partial_output() {
    let print_then_hang =
        r#"println!("12"); std::process::Command::new("hang").status().unwrap();"#;
    let scratch = Scratch::with_stub_solvers(print_then_hang);
    scratch.mock_sleep();
    let run = scratch.run_script("stress.sh", &["cube", "echo 14", "1"]);
    run.assert_exit(1, "TLE the reference solver, in iteration 1");
    run.assert_contains("  stdout:\n    12\n  output of echo 14:\n    14\n");
}

#[test]
fn empty_reference_output_stops_even_if_outputs_match() {
    let scratch = Scratch::with_stub_solvers("");
    let run = scratch.run_script("stress.sh", &["cube", "true", "1"]);
    run.assert_exit_code(1);
    let name = "the reference solver, in iteration 1 of seed 1";
    let verdict = format!("??  {name} (the expected output is empty)\n");
    assert!(run.output.starts_with(&verdict), "{}", run.output);
    run.assert_contains("there is no expected output to save");
}

#[test]
fn printed_commands_rerun_and_keep_saved_case() {
    let scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    scratch.write_file("my sol.sh", "echo 14");
    let run = scratch.run_script("stress.sh", &["cube", "sh 'my sol.sh'"]);
    let rerun = || scratch.run_command("sh", &["-c", run.get_line_suffix("To run it again: ")]);
    rerun().assert_exit(1, "expected 12, got 14");
    scratch.write_file("my sol.sh", "echo 12");
    rerun().assert_exit(0, "1 passed, 0 failed");

    scratch.assert_succeeds("mkdir 'a project/testdata/cube'");
    scratch.assert_succeeds(run.get_line_suffix("To keep the pair as a case: "));
    let kept = scratch.run_script("check.sh", &["cube", "sh 'my sol.sh'"]);
    kept.assert_exit(0, "AC  cube/stress-cube.");
}

/// A Mac's `TMPDIR` ends in a slash.
#[test]
fn trailing_slash_in_tmpdir_is_not_doubled() {
    let mut scratch = Scratch::with_stub_solvers(r#"print!("12")"#);
    scratch.set_env("TMPDIR", &scratch.resolve_path("tmp/"));
    let run = scratch.run_script("stress.sh", &["cube", "echo 14"]);
    run.assert_exit(1, "/tmp/stress-cube.");
    run.assert_not_contains("//");
}

#[test]
fn printed_route_command_draws_saved_maze_or_rejects_invalid_one() {
    let scratch = Scratch::new();
    let run = scratch.run_script("stress.sh", &["maze", "echo 13"]);
    let run_route_command =
        || scratch.run_command("sh", &["-c", run.get_line_suffix("to draw it: ")]);
    let distance = run.get_line_suffix("expected output:\n    ");
    run_route_command().assert_exit(0, &format!("{distance} moves\n\n plate "));

    scratch.write_file(run.get_line_suffix("input saved as "), "1 1");
    let rejected = run_route_command();
    rejected.assert_exit_code(1);
    assert_eq!(
        rejected.output,
        "route: expected a single 0 or 1 for plate 1, row 1, column 3, found the end of input\n"
    );
}
