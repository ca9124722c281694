//! The whole test suite. Its root is not `main.rs`, which Cargo would take for a third binary.

#[expect(dead_code, reason = "`main` is not called")]
#[path = "../../../scripts/lib/bench_runner.rs"]
#[cfg(unix)]
mod bench_runner;
#[expect(dead_code, reason = "`main` is not called")]
#[path = "../cube.rs"]
mod cube;
#[expect(dead_code, reason = "`main` is not called")]
#[path = "../../../scripts/route.rs"]
mod route;
use route::{maze, naive_maze};

mod docs;
#[cfg(unix)]
mod scripts;
mod solvers;
mod support;
