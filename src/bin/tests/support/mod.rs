//! Fixtures and helpers for all the tests.

#[cfg(unix)]
pub mod languages;
#[cfg(unix)]
pub mod mocks;
#[cfg(unix)]
pub mod scratch;
#[cfg(unix)]
pub mod script_output;
pub mod solver;

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

pub fn get_project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Reads `path`, which is relative to the project's root.
pub fn read_project_file(path: &str) -> String {
    fs::read_to_string(get_project_root().join(path)).expect(path)
}

/// Patches source text. It panics unless `pattern` occurs exactly once.
#[track_caller]
pub fn replace_once(text: &str, pattern: &str, replacement: &str) -> String {
    let match_count = text.matches(pattern).count();
    assert_eq!(match_count, 1, "occurrences of {pattern:?}");
    text.replace(pattern, replacement)
}

/// Returns the result of `task`, or panics after one minute.
pub fn run_with_timeout<T: Send + 'static>(task: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel::<()>();
    let thread = thread::spawn(move || {
        let _dropped_on_return = sender;
        task()
    });
    let received = receiver.recv_timeout(Duration::from_mins(1));
    assert_eq!(received, Err(RecvTimeoutError::Disconnected), "timed out");
    thread.join().unwrap()
}

/// A seeded linear congruential generator.
pub struct Rng(pub u64);

impl Rng {
    pub fn next_below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}
