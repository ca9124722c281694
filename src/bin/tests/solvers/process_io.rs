//! The binaries as processes: prompts, exit codes, and streams that stay open or fail.

use crate::support::run_with_timeout;
use crate::support::solver::{PROMPTS, Solver};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::process::{Child, Output};

/// Sends `input` and waits for the exit, with stdin still open.
fn send_input_and_wait(mut child: Child, input: &str) -> Output {
    let mut stdin = child.stdin.take().unwrap();
    let _ = stdin.write_all(input.as_bytes()); // It may have exited already.
    child.wait_with_output().unwrap()
}

fn assert_fails_with_one_line(solver: Solver, output: Output, reason: &str) {
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{stderr}");
    let has_name_prefix = stderr.starts_with(&format!("{}: ", solver.name()));
    assert!(has_name_prefix && stderr.contains(reason), "{stderr}");
    assert_eq!(stderr.find('\n'), Some(stderr.len() - 1), "{stderr}");
}

#[test]
fn each_prompt_is_flushed_before_its_input_is_read() {
    run_with_timeout(|| {
        let mut child = Solver::Cube.build_command().spawn().unwrap();
        for (prompt, input_line) in PROMPTS.iter().zip(["3\n", "1 1 1\n", "1 1 5\n"]) {
            let mut received = vec![0; prompt.len()];
            let (stdout, stdin) = (child.stdout.as_mut(), child.stdin.as_mut());
            stdout.unwrap().read_exact(&mut received).unwrap();
            assert_eq!(received, prompt.as_bytes());
            stdin.unwrap().write_all(input_line.as_bytes()).unwrap();
        }
        assert_eq!(
            send_input_and_wait(child, "").stdout,
            b"RIGHT\nDOWN\nLEFT\nUP\n4"
        );
    });
}

#[test]
fn output_does_not_wait_for_end_of_input() {
    run_with_timeout(|| {
        for solver in Solver::ALL {
            let (input, expected) = solver.load_sample_case();
            let output = send_input_and_wait(solver.build_command().spawn().unwrap(), &input);
            assert_eq!(output.stdout, expected.as_bytes());
            assert_eq!(output.status.code(), Some(0));
        }
    });
}

#[test]
fn invalid_input_exits_1_with_one_error_line() {
    run_with_timeout(|| {
        for (solver, stdout) in [(Solver::Maze, ""), (Solver::Cube, PROMPTS[0])] {
            let output = send_input_and_wait(solver.build_command().spawn().unwrap(), "title\n");
            assert_eq!(output.stdout, stdout.as_bytes());
            assert_fails_with_one_line(solver, output, "found \"title\"");
        }
    });
}

#[test]
fn closed_stdout_exits_1() {
    run_with_timeout(|| {
        for solver in Solver::ALL {
            let (reader, writer) = io::pipe().unwrap();
            drop(reader);
            // A process that another test is starting may hold the read end for a moment.
            while (&writer).write(b" ").is_ok() {}
            let child = solver.build_command().stdout(writer).spawn().unwrap();
            assert_fails_with_one_line(
                solver,
                send_input_and_wait(child, &solver.load_sample_case().0),
                "cannot write",
            );
        }
    });
}

#[test]
fn write_failure_at_any_offset_returns_error() {
    for (solver, case) in [
        (Solver::Maze, "all-open"),
        (Solver::Maze, "all-walls"),
        (Solver::Cube, "example"),
        (Solver::Cube, "unreachable-one-cell"),
    ] {
        let (input, output) = solver.load_case(case);
        for capacity in 0..output.len() {
            let (input, mut buffer) = (input.as_bytes(), vec![0; capacity]);
            let written = solver.run_with_streams(input, &mut buffer[..], io::sink());
            let flushed =
                solver.run_with_streams(input, BufWriter::new(&mut buffer[..]), io::sink());
            assert!(written.unwrap_err().starts_with("cannot write"));
            assert!(flushed.unwrap_err().starts_with("cannot write"));
        }
    }
}

#[test]
#[cfg(unix)]
fn unreadable_stdin_exits_1() {
    for solver in Solver::ALL {
        let directory = File::open("/").unwrap();
        let output = solver.build_command().stdin(directory).output().unwrap();
        assert_fails_with_one_line(solver, output, "unreadable input");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn full_stdout_exits_1_and_full_stderr_is_ignored() {
    run_with_timeout(|| {
        let open_full_device = || File::create("/dev/full").unwrap();
        for solver in Solver::ALL {
            let (input, expected) = solver.load_sample_case();
            let child = solver
                .build_command()
                .stdout(open_full_device())
                .spawn()
                .unwrap();
            assert_fails_with_one_line(solver, send_input_and_wait(child, &input), "cannot write");

            let child = solver
                .build_command()
                .stdout(open_full_device())
                .stderr(open_full_device())
                .spawn();
            assert_eq!(
                send_input_and_wait(child.unwrap(), &input).status.code(),
                Some(1)
            );

            let child = solver
                .build_command()
                .stderr(open_full_device())
                .spawn()
                .unwrap();
            let warned = send_input_and_wait(child, &format!("{} 7\n", input.trim_end()));
            assert_eq!(warned.stdout, expected.as_bytes());
            assert_eq!(warned.status.code(), Some(0));
        }
    });
}
