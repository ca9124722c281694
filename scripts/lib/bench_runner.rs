//! Times the targets of `bench.sh` on one input.
//!
//! Each round starts every EXECUTABLE once, with INPUT as stdin and OUTPUT as stdout. At the end it
//! prints one line for each target: the file stem of EXPECTED, and the median time in nanoseconds.
//! `Target` describes the arguments. DIRECTORY and SHELL_COMMAND may be empty.

use std::error::Error;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

const USAGE: &str =
    "usage: bench_runner ROUND_COUNT INPUT OUTPUT [EXPECTED DIRECTORY EXECUTABLE SHELL_COMMAND]...";

/// A target whose first run takes n times this long skips n rounds after each run.
const TIME_PER_ROUND: Duration = Duration::from_millis(10);
const MIN_SAMPLE_COUNT: u128 = 5;

pub struct Target {
    /// The file with the bytes that every run must print.
    expected_path: PathBuf,
    /// Recreated, with its parent, before each run. `None` means the current directory.
    working_directory: Option<PathBuf>,
    executable: PathBuf,
    /// The argument of `-c`, if `executable` is a shell.
    shell_command: Option<OsString>,
    samples: Vec<Duration>,
}

fn main() -> ExitCode {
    if let Err(error) = run_benchmark() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run_benchmark() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [round_count, input_path, output_path, target_arguments @ ..] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let (target_arguments, []) = target_arguments.as_chunks() else {
        return Err(USAGE.into());
    };
    let round_count: u128 = round_count.to_string_lossy().parse()?;
    let mut targets: Vec<_> = target_arguments.iter().cloned().map(Target::new).collect();

    for round in 0..round_count {
        for target in &mut targets {
            if round.is_multiple_of(target.compute_sampling_interval(round_count)) {
                let elapsed = target
                    .measure_run(input_path.as_ref(), output_path.as_ref())
                    .map_err(|error| format!("{}: {error}", target.name()))?;
                target.samples.push(elapsed);
            }
        }
    }
    for target in &targets {
        let median = compute_median(&target.samples);
        println!("{} {}", target.name(), median.as_nanos());
    }
    Ok(())
}

impl Target {
    pub fn new([expected_path, directory, executable, shell_command]: [OsString; 4]) -> Self {
        Target {
            expected_path: expected_path.into(),
            working_directory: (!directory.is_empty()).then(|| directory.into()),
            executable: executable.into(),
            shell_command: (!shell_command.is_empty()).then_some(shell_command),
            samples: Vec::new(),
        }
    }

    fn name(&self) -> String {
        let stem = self.expected_path.file_stem().unwrap_or_default();
        stem.display().to_string()
    }

    /// Returns the number of rounds per sample. A slow target is sampled less often, but at least
    /// `MIN_SAMPLE_COUNT` times.
    fn compute_sampling_interval(&self, round_count: u128) -> u128 {
        let first_sample = self.samples.first().map_or(0, Duration::as_nanos);
        let skipped_rounds = first_sample / TIME_PER_ROUND.as_nanos();
        (1 + skipped_rounds)
            .min(round_count / MIN_SAMPLE_COUNT)
            .max(1)
    }

    /// Returns the wall time of one run, which must exit 0 and print the expected output.
    pub fn measure_run(
        &self,
        input_path: &Path,
        output_path: &Path,
    ) -> Result<Duration, Box<dyn Error>> {
        let mut command = Command::new(&self.executable);
        if let Some(shell_command) = &self.shell_command {
            command.arg("-c").arg(shell_command);
        }
        if let Some(directory) = &self.working_directory {
            fs::remove_dir_all(directory.parent().ok_or("DIRECTORY has no parent")?)?;
            fs::create_dir_all(directory)?;
            command.current_dir(directory).env("TMPDIR", directory);
        }
        // An earlier run may have left a process that writes to the old file.
        let _ = fs::remove_file(output_path);
        command.stdin(File::open(input_path)?);
        command.stdout(File::create(output_path)?);
        command.stderr(Stdio::null());

        let start = Instant::now();
        let status = command.status()?;
        let elapsed = start.elapsed();

        if !status.success() {
            return Err(status.to_string().into());
        }
        if fs::read(output_path)? != fs::read(&self.expected_path)? {
            return Err("its output changed".into());
        }
        Ok(elapsed)
    }
}

pub fn compute_median(samples: &[Duration]) -> Duration {
    let mut sorted = samples.to_vec();
    sorted.sort_unstable();
    sorted[sorted.len() / 2]
}
