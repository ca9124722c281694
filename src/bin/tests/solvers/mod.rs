//! The two solvers, their cases, and the `route` example.

mod cube_mutants;
mod cube_oracle;
mod maze_mutants;
mod maze_oracle;
mod parsing;
mod process_io;
mod pruning;
pub mod route;
mod testdata;
