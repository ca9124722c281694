//! The scripts, above all that they fail when they should. No test asserts a speed.

mod bench;
mod bench_runner;
mod build;
mod check;
mod common;
mod compare;
mod execute;
mod fault_injection;
mod input_warning;
mod languages;
mod print;
mod report;
mod solution;
mod stack_limit;
mod stress;
mod versions;
