//! The exit code and output of a script, with assertions and parsers.

use std::process::Output;

/// The first line of the warning about an input with a non-numeric byte.
pub const INPUT_WARNING: &str =
    "  The input has non-numeric characters, which your solution may fail to parse.\n";

/// The end of the error for a source that fails to build and is not UTF-8.
pub const UTF8_HINT: &str = "save it as UTF-8";

pub struct ScriptOutput {
    pub exit_code: i32,
    /// Stderr followed by stdout, with `T s` for the elapsed time in each verdict line.
    pub output: String,
    /// The same with the real times.
    pub raw_output: String,
}

impl ScriptOutput {
    pub fn from_output(output: Output) -> ScriptOutput {
        let raw_output = String::from_utf8_lossy_owned([output.stderr, output.stdout].concat());
        ScriptOutput {
            exit_code: output.status.code().expect(&raw_output),
            output: mask_elapsed_times(&raw_output),
            raw_output,
        }
    }

    #[track_caller]
    pub fn assert_exit_code(&self, expected: i32) {
        assert_eq!(self.exit_code, expected, "{}", self.output);
    }

    #[track_caller]
    pub fn assert_contains(&self, text: &str) {
        assert!(self.contains(text), "{text:?} is not in:\n{}", self.output);
    }

    #[track_caller]
    pub fn assert_not_contains(&self, text: &str) {
        assert!(!self.contains(text), "{text:?} is in:\n{}", self.output);
    }

    /// Asserts the exit code, and that the output contains `text`.
    #[track_caller]
    pub fn assert_exit(&self, exit_code: i32, text: &str) {
        self.assert_exit_code(exit_code);
        self.assert_contains(text);
    }

    /// Asserts exit code 2 with `message`, and no verdict line, summary line or table.
    #[track_caller]
    pub fn assert_fatal_error(&self, message: &str) {
        self.assert_exit(2, message);
        for result_marker in ["(T s", " passed, ", "| case "] {
            self.assert_not_contains(result_marker);
        }
    }

    /// Asserts that `check.sh` ended with a failed build and `UTF8_HINT`.
    #[track_caller]
    pub fn assert_utf8_hint(&self) {
        self.assert_fatal_error("\ncheck.sh: cannot build ");
        assert!(
            self.output.trim_end().ends_with(UTF8_HINT),
            "{}",
            self.output
        );
    }

    pub fn contains(&self, text: &str) -> bool {
        self.output.contains(text)
    }

    pub fn count_matches(&self, text: &str) -> usize {
        self.output.matches(text).count()
    }

    /// Returns what follows the first occurrence of `prefix`, up to the end of that line.
    pub fn get_line_suffix(&self, prefix: &str) -> &str {
        let (_, rest) = self.output.split_once(prefix).expect(&self.output);
        rest.lines().next().unwrap()
    }

    /// Returns the cells under `heading`, one for each row of the benchmark's table.
    pub fn parse_column<'a>(&'a self, heading: &str) -> Vec<&'a str> {
        let split_cells = |row: &'a str| row.split('|').map(str::trim).collect::<Vec<_>>();
        let mut rows = self.output.lines().filter(|line| line.starts_with('|'));
        let headings = split_cells(rows.next().expect(&self.output));
        let index = headings.iter().position(|&cell| cell == heading).unwrap();
        let data_rows = rows.skip(1); // The second row is the separator.
        data_rows.map(|row| split_cells(row)[index]).collect()
    }

    /// Returns the number under `heading` in the first data row.
    pub fn parse_first_cell(&self, heading: &str) -> f64 {
        self.parse_column(heading)[0].parse().expect(&self.output)
    }

    /// Returns the elapsed time in the first verdict line.
    pub fn parse_elapsed_seconds(&self) -> f64 {
        let (_, detail) = self.raw_output.split_once('(').expect(&self.output);
        split_time(detail).expect(&self.output).0
    }
}

/// Returns the warning for an input whose first non-numeric line is printed as `text`.
pub fn format_input_warning(line_number: usize, text: &str) -> String {
    format!("{INPUT_WARNING}  line {line_number}: \"{text}\"\n")
}

fn mask_elapsed_times(text: &str) -> String {
    let mut parts = Vec::new();
    for part in text.split('(') {
        match split_time(part) {
            Some((_, rest)) => parts.push(format!("T s{rest}")),
            None => parts.push(part.to_string()),
        }
    }
    parts.join("(")
}

/// Splits `text` into its leading number of seconds and the rest.
fn split_time(text: &str) -> Option<(f64, &str)> {
    let (seconds, rest) = text.split_once(" s")?;
    Some((seconds.parse().ok()?, rest))
}
