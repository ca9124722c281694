//! The input that the scanners accept, warn about and reject.

use crate::support::Rng;
use crate::support::solver::Solver::{self, Cube, Maze};
use crate::support::solver::{PROMPTS, SolverOutput};
use std::io::{self, BufReader, Read};

const MIB: usize = 1 << 20;

/// Returns the error. It must be one short, printable line, with at most the prompts on stdout.
fn expect_error(actual: SolverOutput) -> String {
    let has_only_prompts = PROMPTS.concat().starts_with(&actual.stdout);
    assert!(has_only_prompts, "{actual:?}");
    assert_eq!(actual.stderr, "");
    let message = actual.error.expect("the input was accepted");
    let is_printable = |c: char| (' '..='~').contains(&c) || c.is_alphabetic();
    assert!(message.chars().all(is_printable), "{message:?}");
    assert!(message.len() < 250, "{message}");
    message
}

/// Returns the sample case's input, with `token` as its first token.
fn replace_first_token(solver: Solver, token: &[u8]) -> Vec<u8> {
    [token, &solver.load_sample_case().0.as_bytes()[1..]].concat()
}

#[test]
fn accepted_input_formats_give_same_output() {
    for solver in Solver::ALL {
        let (input, expected) = solver.load_sample_case();
        let reformat = |open: &str, separator: &str, close: &str| -> String {
            let wrap = |line: &str| [open, &line.replace(' ', separator), close].concat();
            input.lines().map(wrap).collect()
        };
        let variants = [
            input.trim_end().to_string(),
            format!("\u{feff}{input}"),
            format!("{input}later lines, never read\n"),
            reformat("", " ", "\r\n"),
            reformat("", " ", "\r"),
            reformat("", " ", " "),
            reformat("", "\n", "\n"),
            reformat("\n \n  ", "   ", "  \n\n"),
            reformat("\t", "\t", "\t\n"),
            reformat("", "\u{b}", "\u{c}\n"),
            reformat("\u{a0}", "\u{a0}", "\n"),
            reformat("", "\u{3000}", "\u{3000}\n"),
            reformat("\u{200b}", "\u{200b}", "\u{200b}\n"),
            format!("{}\u{1a}", input.trim_end()),
            reformat("", ",", "\n"),
            reformat("", ";", ";\n"),
            reformat("[", ", ", "],\n"),
            reformat("(", ",", ")\n"),
            reformat("{", ",", "}\n"),
            reformat("（", "，", "）\n"),
            reformat("［", "；", "］\n"),
            reformat("｛【", "、", "】｝\n"),
            reformat("+", " +", "\n"),
            reformat("0", " 0", "\n"),
            "0".repeat(5000) + &input,
        ];
        for variant in variants {
            assert_eq!(
                solver.run_with_input(&variant),
                SolverOutput::from_stdout(&expected),
                "{variant:?}"
            );
        }
    }
}

#[test]
fn non_utf8_input_is_rejected_with_utf8_hint() {
    const HINT: &str = "(UTF-16 or a code page? Use UTF-8)";
    let (gbk, cp949) = (b"\xd1\xf9\xc0\xfd", b"\xbf\xb9\xc1\xa6");
    for solver in Solver::ALL {
        for heading in [gbk, cp949] {
            let input = replace_first_token(solver, heading);
            assert!(expect_error(solver.run_with_input(input)).ends_with(HINT));
        }
        for start in ["", " ", "\u{feff}", "\u{feff}\n", "\u{feff} "] {
            for encode in [u16::to_le_bytes, u16::to_be_bytes] {
                let text = start.to_string() + &solver.load_sample_case().0;
                let bytes: Vec<_> = text.encode_utf16().flat_map(encode).collect();
                assert!(expect_error(solver.run_with_input(bytes)).ends_with(HINT));
            }
        }
    }
}

#[test]
fn unseparated_maze_row_is_rejected_even_if_it_parses_as_0_or_1() {
    for row in ["10110", "11111", "00000", "00001"] {
        assert_eq!(
            expect_error(Maze.run_with_input(format!("{row}\n").repeat(25))),
            format!(
                "line 1: expected a single 0 or 1 for plate 1, row 1, column 1, \
                 found {row:?} (cells are separate values)"
            )
        );
    }
}

#[test]
fn maze_error_names_line_and_cell() {
    let invalid_cell = "\n".to_string() + &"1 1 1 1 1\n".repeat(7) + "1 1 1 2 1\n";
    assert_eq!(
        expect_error(Maze.run_with_input(invalid_cell)),
        "line 9: expected a single 0 or 1 for plate 2, row 3, column 4, found \"2\""
    );
    assert_eq!(
        expect_error(Maze.run_with_input("1 1 1 1 1\n".repeat(24))),
        "expected a single 0 or 1 for plate 5, row 5, column 1, found the end of input"
    );
}

#[test]
fn cube_error_names_line_field_and_range() {
    for (input, line, range_and_field, found) in [
        ("0", 1, "2000 for the board size", 0),
        ("2001", 1, "2000 for the board size", 2001),
        ("3\n0 1 1", 2, "3 for the start x", 0),
        ("3\r\n1 4 1", 2, "3 for the start y", 4),
        ("3\r1 1 7", 1, "6 for the start face", 7),
        ("3\n1 1 257", 2, "6 for the start face", 257),
        ("3\n1 1 1\n4 1 1", 3, "3 for the target x", 4),
        ("3\n1 1 1\n1 -1 1", 3, "3 for the target y", -1),
        ("3\n\n1 1 1\n1 1 0", 4, "6 for the target face", 0),
    ] {
        let message = format!("line {line}: expected 1 to {range_and_field}, found \"{found}\"");
        assert_eq!(expect_error(Cube.run_with_input(input)), message);
    }
}

#[test]
fn truncated_input_is_rejected() {
    for solver in Solver::ALL {
        let (input, _) = solver.load_sample_case();
        for end in 0..input.trim_end().len() {
            assert!(
                expect_error(solver.run_with_input(&input[..end]))
                    .ends_with("found the end of input")
            );
        }
    }
}

#[test]
fn invalid_token_is_echoed_truncated_and_escaped() {
    let long_token = "1".repeat(5000);
    let tokens: [(&[u8], &str); 15] = [
        (b"Title", "\"Title\""),
        (b"1.5", "\"1.5\""),
        (b"1e0", "\"1e0\""),
        (b"-1", "\"-1\""),
        (b"+", "\"+\""),
        (b"4294967297", "\"4294967297\""),
        (long_token.as_bytes(), "\"111111111111...\""),
        (b"\x1bc\x07", "\"\\u{1b}c\\u{7}\""),
        ("１\u{202e}".as_bytes(), "\"\\u{ff11}\\u{202e}\""),
        ("예제".as_bytes(), "\"예제\""),
        ("样例éЖ".as_bytes(), "\"样例éЖ\""),
        ("예\u{3164}\u{115f}".as_bytes(), "\"예\\u{3164}\\u{115f}\""),
        ("a\u{fe0f}\u{ad}".as_bytes(), "\"a\\u{fe0f}\\u{ad}\""),
        ("\u{9b}\u{7f}".as_bytes(), "\"\\u{9b}\\u{7f}\""),
        (
            b"1\xff",
            "\"1\\u{fffd}\" (UTF-16 or a code page? Use UTF-8)",
        ),
    ];
    for solver in Solver::ALL {
        for (token, echo) in tokens {
            let message = expect_error(solver.run_with_input(replace_first_token(solver, token)));
            assert!(message.starts_with("line 1: expected "), "{message}");
            assert!(message.ends_with(&format!("found {echo}")), "{message}");
        }
    }
}

#[test]
fn trailing_tokens_give_output_and_one_warning() {
    for (solver, line) in [(Maze, 25), (Cube, 3)] {
        let (input, expected) = solver.load_sample_case();
        let warning = format!(
            "{}: line {}: warning: ignored \"7\" and the rest of the line\n",
            solver.name(),
            line
        );
        let actual = solver.run_with_input(input.trim_end().to_string() + " 7 8\n");
        assert_eq!((actual.stdout, actual.error), (expected, None));
        assert_eq!(actual.stderr, warning);
    }
}

#[test]
fn trailing_tokens_in_single_line_input_give_warning() {
    for solver in Solver::ALL {
        let (input, expected) = solver.load_sample_case();
        let actual = solver.run_with_input(input.replace('\n', " ") + "7 8");
        assert_eq!(actual.stdout, expected);
        assert!(actual.stderr.contains("line 1: warning: ignored \"7\""));
    }
}

#[test]
fn input_size_limit_is_exactly_1_mib() {
    for solver in Solver::ALL {
        let (input, expected) = solver.load_sample_case();
        let values = input.trim_end();
        for (padding, end) in [(" ", ""), (" ", "\n"), ("\n", ""), ("\n", "\nmore")] {
            let padded = |size: usize| padding.repeat(size - values.len()) + values + end;
            assert_eq!(
                solver.run_with_input(padded(MIB)),
                SolverOutput::from_stdout(&expected)
            );
            assert!(
                expect_error(solver.run_with_input(padded(MIB + 1))).contains("more than 1 MiB")
            );
        }
    }
}

#[test]
fn infinite_input_is_rejected_after_1_mib() {
    for solver in Solver::ALL {
        for byte in *b"1 \n\r\0\xff" {
            let mut source = io::repeat(byte).take(8 * MIB as u64);
            assert!(
                expect_error(solver.run_with_reader(BufReader::new(&mut source)))
                    .contains("more than 1 MiB")
            );
            assert!(source.limit() > 6 * MIB as u64);
        }
    }
}

#[test]
fn random_bytes_are_rejected() {
    let mut rng = Rng(5);
    for solver in Solver::ALL {
        for length in 0..2000 {
            let bytes: Vec<_> = (0..length).map(|_| rng.next_below(256) as u8).collect();
            assert!(expect_error(solver.run_with_input(bytes)).contains("expected "));
        }
    }
}

#[test]
fn corrupted_input_gives_output_or_error() {
    let mut rng = Rng(6);
    let noise_bytes = b"0011234 \n\r,+-.\0\xc2\xff";
    for solver in Solver::ALL {
        let (input, _) = solver.load_sample_case();
        let (mut solved_count, mut rejected_count) = (0, 0);
        for _ in 0..3000 {
            let mut bytes = input.clone().into_bytes();
            for _ in 0..=rng.next_below(3) {
                let offset = rng.next_below(bytes.len());
                let byte = noise_bytes[rng.next_below(noise_bytes.len())];
                bytes.splice(
                    offset..offset + rng.next_below(2),
                    vec![byte; rng.next_below(2)],
                );
            }
            let actual = solver.run_with_input(&bytes);
            if actual.error.is_some() {
                assert!(expect_error(actual).contains("expected "));
                rejected_count += 1;
            } else {
                assert!(actual.stdout.ends_with(|c: char| c.is_ascii_digit()));
                solved_count += 1;
            }
        }
        assert!(
            solved_count.min(rejected_count) > 100,
            "{:?}",
            (solved_count, rejected_count)
        );
    }
}
