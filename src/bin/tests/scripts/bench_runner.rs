//! `lib/bench_runner.rs`, called directly.

use crate::bench_runner::{Target, compute_median};
use crate::support::scratch::Scratch;
use std::time::Duration;

#[test]
fn changed_output_returns_error() {
    let scratch = Scratch::new();
    scratch.write_case("a", "", "12\n");
    let measure_run = |shell_command: &str| {
        let target = Target::new([
            scratch.directory.join("a.out").into(),
            "".into(),
            "sh".into(),
            shell_command.into(),
        ]);
        target.measure_run(
            &scratch.directory.join("a.in"),
            &scratch.directory.join("output"),
        )
    };
    assert!(measure_run("echo 12").is_ok());
    let error = measure_run("echo 14").unwrap_err();
    assert_eq!(error.to_string(), "its output changed");
}

#[test]
fn median_is_middle_sample() {
    let samples = [90, 3, 1, 40, 2].map(Duration::from_secs);
    assert_eq!(compute_median(&samples), Duration::from_secs(3));
}
