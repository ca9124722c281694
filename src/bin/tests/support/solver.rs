//! Runs the solvers, in this process or as binaries, and loads their cases.

use super::get_project_root;
use crate::{cube, maze};
use std::fs;
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const PROMPTS: [&str; 3] = [
    "Please Input the Map Size :",
    "Please Input the original position and direction: ",
    "Please Input the Target values: ",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solver {
    Maze,
    Cube,
}

#[derive(Debug, PartialEq)]
pub struct SolverOutput {
    pub stdout: String,
    pub stderr: String,
    /// The message that `main` would print before it exits 1.
    pub error: Option<String>,
}

impl Solver {
    pub const ALL: [Solver; 2] = [Solver::Maze, Solver::Cube];

    pub fn name(self) -> &'static str {
        match self {
            Solver::Maze => "maze",
            Solver::Cube => "cube",
        }
    }

    pub fn path(self) -> &'static str {
        match self {
            Solver::Maze => env!("CARGO_BIN_EXE_maze"),
            Solver::Cube => env!("CARGO_BIN_EXE_cube"),
        }
    }

    /// Returns a command for the real binary, with all three streams piped.
    pub fn build_command(self) -> Command {
        let mut command = Command::new(self.path());
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped());
        command.stderr(Stdio::piped());
        command
    }

    /// Runs the solver's source in this process.
    pub fn run_with_streams(
        self,
        stdin: impl BufRead,
        stdout: impl Write,
        stderr: impl Write,
    ) -> Result<(), String> {
        match self {
            Solver::Maze => maze::run(stdin, stdout, stderr),
            Solver::Cube => cube::run(stdin, stdout, stderr),
        }
    }

    pub fn run_with_reader(self, stdin: impl BufRead) -> SolverOutput {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let result = self.run_with_streams(stdin, &mut stdout, &mut stderr);
        SolverOutput {
            stdout: String::from_utf8(stdout).unwrap(),
            stderr: String::from_utf8(stderr).unwrap(),
            error: result.err(),
        }
    }

    pub fn run_with_input(self, input: impl AsRef<[u8]>) -> SolverOutput {
        self.run_with_reader(input.as_ref())
    }

    /// Returns the path of every `.in` file in testdata. Like `check.sh`, it skips hidden files.
    pub fn list_cases(self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.get_case_directory()).unwrap();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension() == Some("in".as_ref()));
        paths.retain(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
        paths.sort();
        assert!(!paths.is_empty());
        paths
    }

    pub fn get_case_path(self, case_name: &str) -> PathBuf {
        self.get_case_directory().join(format!("{case_name}.in"))
    }

    fn get_case_directory(self) -> PathBuf {
        get_project_root().join("testdata").join(self.name())
    }

    /// Returns the input and the expected output of a case in testdata.
    pub fn load_case(self, case_name: &str) -> (String, String) {
        let input_path = self.get_case_path(case_name);
        let input = fs::read_to_string(&input_path).unwrap();
        (input, read_expected_output(&input_path))
    }

    /// Loads a case whose output a misread token would probably change.
    pub fn load_sample_case(self) -> (String, String) {
        self.load_case(match self {
            Solver::Maze => "hard-longest-known-52",
            Solver::Cube => "example",
        })
    }
}

impl SolverOutput {
    /// The output of a run with no warning and no error.
    pub fn from_stdout(stdout: &str) -> SolverOutput {
        SolverOutput {
            stdout: stdout.to_string(),
            stderr: String::new(),
            error: None,
        }
    }
}

/// Returns the exact bytes that a solver must print for `input_path`.
pub fn read_expected_output(input_path: &Path) -> String {
    normalize_expected_output(&fs::read_to_string(input_path.with_extension("out")).unwrap())
}

/// Removes what `check.sh` ignores in an `.out` file. The solvers print none of that.
pub fn normalize_expected_output(text: &str) -> String {
    let whitespace = [' ', '\t', '\r', '\u{a0}'];
    let lines = text.trim_prefix('\u{feff}').lines();
    let trimmed: Vec<_> = lines
        .map(|line| line.trim_end_matches(whitespace))
        .collect();
    trimmed.join("\n").trim_end_matches('\n').to_string()
}

pub fn parse_plates(input: impl AsRef<[u8]>) -> [maze::Plate; 5] {
    maze::Scanner::new(input.as_ref()).read_plates().unwrap()
}
