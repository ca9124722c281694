//! A temporary directory from which a test calls the scripts.

use super::mocks::CACHING_RUSTC;
use super::script_output::ScriptOutput;
use super::{get_project_root, replace_once, run_with_timeout};
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, thread};

pub const SCRIPTS: [&str; 3] = ["check.sh", "stress.sh", "bench.sh"];

/// The body of a `main` that prints 12 if it was built with `-O`, and 14 if not.
pub const PRINT_12_IF_OPTIMISED: &str =
    r#"print!("{}", if cfg!(debug_assertions) { 14 } else { 12 })"#;

/// The summary line of `check.sh` when both cases of `Scratch::with_echo_solvers` pass.
pub const TWO_PASSED_SUMMARY: &str = "\n2 passed, 0 failed\n";

/// A user's options for every JVM. A script gets them only from a test that sets them.
const JVM_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

/// Its path is unique, and has a space and an apostrophe. Its `bin` is first on the `PATH`, and its
/// `tmp` is the `TMPDIR`. `TIME_LIMIT` is 600 s. It is removed on drop, unless the test has failed.
pub struct Scratch {
    pub directory: PathBuf,
    project_root: PathBuf,
    environment: Vec<(String, String)>,
}

impl Scratch {
    pub fn new() -> Scratch {
        static NEXT_INDEX: AtomicUsize = AtomicUsize::new(0);
        let index = NEXT_INDEX.fetch_add(1, Ordering::Relaxed);
        let name = format!("{}-{index}'s scratch", process::id());
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = fs::remove_dir_all(&directory); // An earlier process may have had the same id.
        fs::create_dir_all(directory.join("tmp")).unwrap();
        fs::create_dir_all(directory.join("bin")).unwrap();
        let mut scratch = Scratch {
            directory,
            project_root: get_project_root().into(),
            environment: Vec::new(),
        };
        let search_path = format!(
            "{}:{}",
            scratch.resolve_path("bin"),
            env::var("PATH").unwrap()
        );
        scratch.set_env("PATH", &search_path);
        scratch.set_env("TMPDIR", &scratch.resolve_path("tmp"));
        scratch.set_env("TIME_LIMIT", "600");
        scratch
    }

    /// Has one case, `cases/a`, whose input and expected output are both 12.
    pub fn with_default_case() -> Scratch {
        let scratch = Scratch::new();
        scratch.write_case("cases/a", "12", "12");
        scratch
    }

    /// Uses a copy of the scripts, in a project where both solvers have `main_body`.
    /// Its only case, `maze/all-open`, expects 12.
    pub fn with_stub_solvers(main_body: &str) -> Scratch {
        let mut scratch = Scratch::new();
        scratch.project_root = scratch.directory.join("a project");
        let source = format!("fn main() {{ {main_body} }}");
        scratch.write_file("a project/src/bin/maze.rs", &source);
        scratch.write_file("a project/src/bin/cube.rs", &source);
        scratch.write_case("a project/testdata/maze/all-open", "", "12");
        scratch.copy_path(&resolve_project_path("scripts"), "a project");
        scratch.write_script("bin/rustc", CACHING_RUSTC);
        scratch
    }

    /// Has two maze cases, and stub solvers that print their first token, as the solutions in
    /// `languages` do. A solution that reads the `input.txt` in this directory gets WA.
    pub fn with_echo_solvers() -> Scratch {
        let print_first_token = r#"
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            print!("{}", text.split_whitespace().next().unwrap())"#;
        let scratch = Scratch::with_stub_solvers(print_first_token);
        scratch.write_case("a project/testdata/maze/all-open", "12", "12");
        scratch.write_case("a project/testdata/maze/second", "14", "14");
        scratch.write_file("input.txt", "99");
        scratch.reduce_benchmark_rounds();
        scratch
    }

    /// Gives the benchmark of a project from `with_stub_solvers` 20 rounds.
    pub fn reduce_benchmark_rounds(&self) {
        let script = self.read_file("a project/scripts/bench.sh");
        let patched = replace_once(&script, "\nROUND_COUNT=300 ", "\nROUND_COUNT=20 ");
        self.write_file("patched", patched);
        self.copy_path("patched", "a project/scripts/bench.sh");
    }

    /// Sets an environment variable for every later command.
    pub fn set_env(&mut self, name: &str, value: &str) {
        self.environment.push((name.into(), value.into()));
    }

    /// Returns the absolute form of `path`, which is relative to this directory.
    pub fn resolve_path(&self, path: &str) -> String {
        self.directory.join(path).display().to_string()
    }

    pub fn write_file(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.directory.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// For a file that a script only reads. One that is executed needs `write_script`.
    pub fn write_executable(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.write_file(path, bytes);
        self.run_command("chmod", &["+x", path]).assert_exit_code(0);
    }

    /// Writes an executable shell script. A child process writes it, since a file that this process
    /// holds open while another test forks cannot be executed.
    pub fn write_script(&self, path: &str, body: &str) {
        let text = format!("#!/bin/sh\n{body}\n");
        let write_command = r#"printf %s "$1" > "$0" && chmod +x "$0""#;
        let run = self.run_command("/bin/sh", &["-c", write_command, path, &text]);
        run.assert_exit_code(0);
    }

    pub fn write_case(&self, stem: &str, input: &str, expected_output: impl AsRef<[u8]>) {
        self.write_file(&format!("{stem}.in"), input);
        self.write_file(&format!("{stem}.out"), expected_output);
    }

    pub fn read_file(&self, path: &str) -> String {
        fs::read_to_string(self.directory.join(path)).unwrap()
    }

    pub fn exists(&self, path: &str) -> bool {
        self.directory.join(path).exists()
    }

    pub fn remove_file(&self, path: &str) {
        fs::remove_file(self.directory.join(path)).unwrap();
    }

    pub fn copy_path(&self, source: &str, destination: &str) {
        let run = self.run_command("cp", &["-R", source, destination]);
        run.assert_exit_code(0);
    }

    #[track_caller]
    pub fn assert_no_temporary_files(&self) {
        assert_eq!(fs::read_dir(self.directory.join("tmp")).unwrap().count(), 0);
    }

    /// Returns whether `tool` is missing. If it is, this reports the current test as skipped.
    pub fn skip_if_missing(&self, tool: &str) -> bool {
        let is_missing = self.run_bash(&format!("type -P {tool}")).exit_code != 0;
        if is_missing {
            report_skipped_test(tool);
        }
        is_missing
    }

    /// Judges `solution` as a maze solution, on the directory `cases`.
    pub fn check_solution(&self, solution: &str) -> ScriptOutput {
        self.run_script("check.sh", &["maze", solution, "cases"])
    }

    /// Writes `source` to `path`, and judges it as `check_solution` does.
    pub fn check_source(&self, path: &str, source: &str) -> ScriptOutput {
        self.write_file(path, source);
        self.check_solution(path)
    }

    /// Judges the directory `cases`, where each input is the bash code to run. That code finds the
    /// process id of `check.sh` in `$SCRIPT_PID`. It is read whole, since bash 3.2 may lose its
    /// offset in stdin when it starts a background job.
    pub fn judge_bash_cases(&self) -> ScriptOutput {
        self.run_bash(r#"SCRIPT_PID=$$ exec "$0" maze 'eval "$(cat)"' cases"#)
    }

    /// Runs one of the project's scripts.
    pub fn run_script(&self, script: &str, arguments: &[&str]) -> ScriptOutput {
        self.run_command(self.project_root.join("scripts").join(script), arguments)
    }

    /// Runs bash code in which `$0` is the path of `check.sh`.
    pub fn run_bash(&self, code: &str) -> ScriptOutput {
        let check_path = self.project_root.join("scripts/check.sh");
        self.run_command("bash", &["-c", code, check_path.to_str().unwrap()])
    }

    /// Runs bash code that must exit 0.
    #[track_caller]
    pub fn assert_succeeds(&self, code: &str) {
        self.run_bash(code).assert_exit_code(0);
    }

    /// Every command goes through here, so every command has a timeout.
    pub fn run_command(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> ScriptOutput {
        let mut command = Command::new(program);
        command.args(arguments);
        command.current_dir(&self.directory);
        for variable in JVM_VARIABLES {
            command.env_remove(variable);
        }
        command.envs(self.environment.iter().cloned());
        command.stdin(Stdio::null());
        ScriptOutput::from_output(run_with_timeout(move || command.output().unwrap()))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("The test's files are in {}", self.directory.display());
        } else {
            let _ = fs::remove_dir_all(&self.directory);
        }
    }
}

/// Reports that all or part of the current test did not run. `.ci/run` searches for this prefix.
pub fn report_skipped_test(missing_tool: &str) {
    let thread = thread::current();
    let test_name = thread.name().unwrap();
    let notice = format!("Skipped, for lack of {missing_tool}: {test_name}\n");
    // `cargo test` would hide an `eprintln!` in a test that passes.
    io::stderr().write_all(notice.as_bytes()).unwrap();
}

/// A background job starts with SIGINT ignored, and then no shell below it can trap that signal.
pub fn reset_sigint_handler() {
    const SIGINT: i32 = 2;
    const DEFAULT_ACTION: usize = 0;
    unsafe extern "C" {
        fn signal(number: i32, handler: usize) -> usize;
    }
    // SAFETY: this installs no handler.
    unsafe { signal(SIGINT, DEFAULT_ACTION) };
}

/// Returns the absolute form of `path`, which is relative to the real project's root.
pub fn resolve_project_path(path: &str) -> String {
    get_project_root().join(path).display().to_string()
}

#[test]
fn scratch_directories_do_not_share_files() {
    let first = Scratch::new();
    first.write_file("marker", "");
    let second = Scratch::new();
    assert!(!second.exists("marker"));
    drop(second);
    assert!(first.exists("marker"));
}
