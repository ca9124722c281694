//! `lib/languages.sh`: what holds in every language. Each language also has its own file.

mod cpp;
mod java;
mod python;
mod rust;

use crate::support::languages::list_available_languages;
use crate::support::scratch::{Scratch, TWO_PASSED_SUMMARY};

#[test]
fn correct_source_passes_all_scripts_and_leaves_no_files() {
    for language in list_available_languages() {
        let scratch = Scratch::with_echo_solvers();
        let file = language.file_name();
        scratch.write_file(&file, language.correct_source);
        let files_before = scratch.run_bash("ls -AR").output;

        let check = scratch.run_script("check.sh", &["maze", &file]);
        check.assert_exit(0, TWO_PASSED_SUMMARY);
        let stress = scratch.run_script("stress.sh", &["cube", &file, "3"]);
        stress.assert_exit(0, "3 passed, 0 failed");
        let bench = scratch.run_script("bench.sh", &["maze", &file]);
        bench.assert_exit_code(0);
        assert!(bench.parse_first_cell("other") > 0.0);

        assert_eq!(scratch.run_bash("ls -AR").output, files_before); // That includes TMPDIR.
    }
}

#[test]
fn wrong_source_fails_by_name_and_rerun_commands_rebuild_it() {
    for language in list_available_languages() {
        let scratch = Scratch::with_echo_solvers();
        let file = format!("내 풀이/16985 it's.v2.{}", language.extension);
        scratch.write_file(&file, language.make_wrong_source());
        let check = scratch.run_script("check.sh", &["maze", &file]);
        check.assert_exit(1, "WA  maze/all-open (T s, expected 12, got 13)");
        let stress = scratch.run_script("stress.sh", &["cube", &file]);
        stress.assert_exit(1, &format!("WA  {file}, in iteration 1"));

        scratch.write_file(&file, language.correct_source);
        for command in [
            check.get_line_suffix("To run one again: "),
            stress.get_line_suffix("To run it again: "),
        ] {
            scratch
                .run_bash(command)
                .assert_exit(0, "1 passed, 0 failed");
        }
    }
}

#[test]
fn default_time_limit_depends_on_language_unless_overridden() {
    for language in list_available_languages() {
        let mut scratch = Scratch::new();
        scratch.mock_immediate_timeout();
        scratch.write_case("cases/a", "12", "12");
        scratch.write_file(&language.file_name(), language.infinite_loop_source);
        for (variable, limit) in [("", language.default_time_limit), ("3", 3)] {
            scratch.set_env("TIME_LIMIT", variable);
            let run = scratch.run_script("check.sh", &["maze", &language.file_name(), "cases"]);
            run.assert_exit(1, &format!("TLE maze/a (over {limit} s)\n"));
            run.assert_contains(&format!("The limit of {limit} s is wall time."));
        }
    }
}
