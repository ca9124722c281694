//! Rust sources: flags and the stack.

use crate::scripts::stack_limit::assert_passes_all_scripts;
use crate::support::languages::RUST;
use crate::support::scratch::{PRINT_12_IF_OPTIMISED, Scratch};

/// The source builds in every edition, so a later attempt cannot hide a wrong first flag.
#[test]
fn flags_select_optimised_2021_edition() {
    let scratch = Scratch::with_default_case();
    let assert_2021 = r#"
        macro_rules! is_pattern { ($pattern:pat) => { true }; ($($token:tt)*) => { false } }
        macro_rules! is_expression { ($value:expr) => { true }; ($($token:tt)*) => { false } }
        assert!(is_pattern!(1 | 2), "the edition is older than 2021");
        assert!(!is_expression!(_), "the edition is newer than 2021");"#;
    let source = format!("fn main() {{ {assert_2021} {PRINT_12_IF_OPTIMISED} }}");
    scratch
        .check_source("sol.rs", &source)
        .assert_exit(0, "AC  maze/a");
}

#[test]
fn sibling_module_cannot_be_used() {
    let scratch = Scratch::with_default_case();
    scratch.write_file("helper.rs", "pub const DISTANCE: u8 = 12;");
    let source = r#"mod helper; fn main() { print!("{}", helper::DISTANCE) }"#;
    scratch
        .check_source("sol.rs", source)
        .assert_fatal_error("helper");
}

#[test]
fn local_array_of_28_mb_fits_stack_as_source_and_binary() {
    let scratch = Scratch::with_echo_solvers();
    let array = "let mut visited = [0u8; 2001 * 2001 * 7]; std::hint::black_box(&mut visited);";
    scratch.write_file("sol.rs", RUST.insert_code(array, "let first"));
    assert_passes_all_scripts(&scratch, "sol.rs");

    scratch.assert_succeeds("rustc --edition 2021 -o sol sol.rs -O");
    assert_passes_all_scripts(&scratch, "./sol");
}

#[test]
fn online_judge_cfg_is_set() {
    let source = r#"fn main() {
        #[cfg(not(ONLINE_JUDGE))]
        println!("debug");
        print!("12")
    }"#;
    let run = Scratch::with_default_case().check_source("sol.rs", source);
    assert_eq!(
        run.output,
        "check.sh: built sol.rs with --edition=2021\n\
         AC  maze/a (T s)\n\
         1 passed, 0 failed\n"
    );
}
