//! A small solution in each language that the scripts build. The real compilers build them.
//!
//! Each prints the first number of its input, but is correct only in an empty directory. It reads
//! `input.txt` if there is one. It also creates the file `marker`, and crashes if that exists.

use super::replace_once;
use super::scratch::{Scratch, report_skipped_test};

pub struct Language {
    pub extension: &'static str,
    /// The commands that the scripts need for it.
    pub tools: &'static [&'static str],
    /// Succeeds if the tools work. A Mac has stubs with their names, so finding one proves nothing.
    probe_command: &'static str,
    /// It prints the expression `first + 0`.
    pub correct_source: &'static str,
    pub infinite_loop_source: &'static str,
    pub default_time_limit: u32,
}

pub const CPP: Language = Language {
    extension: "cpp",
    tools: &["g++"],
    probe_command: "g++ --version",
    correct_source: r#"
#include <cstdio>
int main() {
    if (fopen("marker", "r") || !fopen("marker", "w")) return 3;
    FILE *file = fopen("input.txt", "r");
    int first;
    if (fscanf(file ? file : stdin, "%d", &first) == 1) printf("%d", first + 0);
}"#,
    infinite_loop_source: "int main() { for (volatile int running = 1; running;) {} }",
    default_time_limit: 2,
};

pub const JAVA: Language = Language {
    extension: "java",
    tools: &["javac", "java"],
    probe_command: "javac -version && java -version",
    correct_source: r#"
import java.io.*;
import java.util.*;
public class Main {
    public static void main(String[] arguments) throws IOException {
        if (!new File("marker").createNewFile()) System.exit(3);
        File file = new File("input.txt");
        int first = new Scanner(file.exists() ? new FileInputStream(file) : System.in).nextInt();
        System.out.print(first + 0);
    }
}"#,
    infinite_loop_source: "
class Main { public static void main(String[] arguments) { while (true) {} } }",
    default_time_limit: 5,
};

pub const PYTHON: Language = Language {
    extension: "py",
    tools: &["python3"],
    probe_command: "python3 --version",
    correct_source: r#"
import os, sys
open("marker", "x")
file = open("input.txt") if os.path.exists("input.txt") else sys.stdin
first = int(file.read().split()[0])
print(first + 0)"#,
    infinite_loop_source: "while True: pass",
    default_time_limit: 8,
};

/// It starts with `#!`, as many Rust solutions do, but that is not a shebang.
pub const RUST: Language = Language {
    extension: "rs",
    tools: &["rustc"],
    probe_command: "rustc --version",
    correct_source: r#"#![allow(unused)]
use std::{fs, io};
fn main() {
    fs::OpenOptions::new().write(true).create_new(true).open("marker").unwrap();
    let text = fs::read_to_string("input.txt").or_else(|_| io::read_to_string(io::stdin()));
    let first: i32 = text.unwrap().split_whitespace().next().unwrap().parse().unwrap();
    print!("{}", first + 0);
}"#,
    infinite_loop_source: "fn main() { loop {} }",
    default_time_limit: 2,
};

pub const LANGUAGES: [Language; 4] = [CPP, JAVA, PYTHON, RUST];

impl Language {
    /// Returns the correct source, changed to print `first + 1`.
    pub fn make_wrong_source(&self) -> String {
        replace_once(self.correct_source, "first + 0", "first + 1")
    }

    /// Returns the correct source, with `code` inserted before `declaration`.
    pub fn insert_code(&self, code: &str, declaration: &str) -> String {
        let replacement = format!("{code}\n{declaration}");
        replace_once(self.correct_source, declaration, &replacement)
    }

    pub fn file_name(&self) -> String {
        format!("sol.{}", self.extension)
    }

    /// Returns whether its tools are missing. If so, this reports the current test as skipped.
    pub fn skip_if_missing(&self) -> bool {
        let is_missing = Scratch::new().run_bash(self.probe_command).exit_code != 0;
        if is_missing {
            report_skipped_test(&self.tools.join(" and "));
        }
        is_missing
    }
}

pub fn list_available_languages() -> Vec<Language> {
    let mut languages = Vec::from(LANGUAGES);
    languages.retain(|language| !language.skip_if_missing());
    languages
}

/// Returns a Java source whose `Main` prints `expression`.
pub fn make_java_source(expression: &str) -> String {
    format!(
        "import java.util.*;
        public class Main {{
            public static void main(String[] arguments) {{ System.out.print({expression}); }}
        }}\n"
    )
}

/// Appends a Korean comment in CP949, the code page of a Korean Windows.
pub fn append_cp949_comment(source: &str, comment_marker: &str) -> Vec<u8> {
    let prefix = format!("{source}\n{comment_marker} ");
    [prefix.as_bytes(), b"\xc3\xd6\xb4\xdc \xb0\xc5\xb8\xae\n"].concat()
}
