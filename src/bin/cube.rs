//! Roll a cube with one marked face across an n x n board, to a target cell with the mark on a
//! target face, in the fewest rolls.
//!
//! ```text
//!     x = 1   2   3                                     3 back
//!       +---+---+---+                                 +---------+
//! y = 1 |   |   |   |         UP                     /  2 top  /|
//!       +---+---+---+          ^                    +---------+ |
//!     2 |   |   |   |   LEFT <   > RIGHT     6 left |         | | 5 right
//!       +---+---+---+          v                    | 1 front | +
//!     3 |   |   |   |        DOWN                   |         |/
//!       +---+---+---+                               +---------+
//!                                                    4 bottom
//! ```
//!
//! The front is the side towards larger y. Only the mark matters, so a state is (x, y, face) and a
//! BFS over the 6n^2 states finds a shortest route. It tries rolls in the order UP, DOWN, LEFT,
//! RIGHT, so each layer of the queue is sorted by route, and every state is first visited by its
//! lexicographically smallest shortest route.
//!
//! **Pruning: far from the target, the BFS tries only one of the four rolls.** Three terms:
//!
//! - A route is *monotone* if every roll goes towards the target's cell.
//! - A state's *offset* is its distance from the target's cell on each axis.
//! - An offset is *far* if it is at least 4 cells on one axis and 2 on the other.
//!
//! Lemma: at a far offset, any face has a monotone route to any face. The tests check 4 x 2 and
//! 2 x 4, and rolls towards the target can reduce any larger offset to one of those.
//!
//! Now suppose that the offset is still far after the vertical roll towards the target.
//!
//! 1. By the lemma, that roll starts a monotone route.
//! 2. Any non-monotone route is longer, so every shortest route is monotone.
//! 3. A monotone route starts with that roll, or else with LEFT or RIGHT, which sort after it.
//! 4. So the first shortest route takes that roll, and the BFS tries no other.
//!
//! Trying all four rolls everywhere gives the naive BFS, with the same output.
//!
//! What remains to search is the column (`|`) from the start S, and a narrow cross (`+`) around the
//! target T. Only in the cross are all four rolls tried, so the search also visits its boundary:
//! the cells one roll outside it. Not to scale:
//!
//! ```text
//! . S . . . + . .
//! . | . . . + . .
//! + + + + + T + +
//! . . . . . + . .
//! ```
//!
//! Time: O(n). Memory: two bytes a state, in zeroed pages that are not resident until written.
//! Checked against a search that rotates a 3-D vector, and against the C++ original.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::process;

const MAX_BOARD_SIZE: usize = 2000;
const FACE_COUNT: usize = 6;
const TILE_WIDTH: usize = 16; // see `State::to_index`

/// The face that has the mark, numbered as in the input.
type Face = u8;
const FRONT: Face = 1;
const TOP: Face = 2;
const BACK: Face = 3;
const BOTTOM: Face = 4;
const RIGHT_FACE: Face = 5;
const LEFT_FACE: Face = 6;

/// Not a face. It must be 0, since zeroed pages are not resident until written. Filling `from` with
/// another value makes a short route on the largest board take 25 MiB, not 2.
const UNVISITED: Face = 0;

#[derive(Clone, Copy)]
enum Roll {
    Up,
    Down,
    Left,
    Right,
}

const ROLLS: [Roll; 4] = [Roll::Up, Roll::Down, Roll::Left, Roll::Right];
const ROLL_OUTPUT_LINES: [&str; 4] = ["UP\n", "DOWN\n", "LEFT\n", "RIGHT\n"];

/// The marked face after each roll, if it was the front, top, back, bottom, right or left one.
const FACE_TRANSITIONS: [[Face; FACE_COUNT]; 4] = [
    [TOP, BACK, BOTTOM, FRONT, RIGHT_FACE, LEFT_FACE], // Roll::Up
    [BOTTOM, FRONT, TOP, BACK, RIGHT_FACE, LEFT_FACE], // Roll::Down
    [FRONT, LEFT_FACE, BACK, RIGHT_FACE, TOP, BOTTOM], // Roll::Left
    [FRONT, RIGHT_FACE, BACK, LEFT_FACE, BOTTOM, TOP], // Roll::Right
];

/// `x` and `y` are 0-based here, and 1-based in the input.
#[derive(Clone, Copy, PartialEq)]
struct State {
    x: usize,
    y: usize,
    face: Face,
}

fn main() {
    if let Err(message) = run(io::stdin().lock(), io::stdout(), io::stderr()) {
        let _ = writeln!(io::stderr(), "cube: {}", message);
        process::exit(1);
    }
}

/// Runs the whole program on the given streams. An error is a one-line message for stderr.
pub fn run(
    stdin: impl BufRead,
    mut stdout: impl Write,
    mut stderr: impl Write,
) -> Result<(), String> {
    let mut write_and_flush = |text: &str| {
        stdout
            .write_all(text.as_bytes())
            .and_then(|()| stdout.flush())
            .map_err(|error| format!("cannot write the output: {}", error))
    };
    let mut scanner = Scanner::new(stdin);
    write_and_flush("Please Input the Map Size :")?;
    let n = scanner.read_integer("board size", MAX_BOARD_SIZE)?;
    write_and_flush("Please Input the original position and direction: ")?;
    let start = scanner.read_state("start", n)?;
    write_and_flush("Please Input the Target values: ")?;
    let target = scanner.read_state("target", n)?;
    if let Some(warning) = scanner.check_trailing_tokens() {
        let _ = writeln!(stderr, "cube: {}", warning);
    }
    match find_shortest_route(n, start, target) {
        Some(route) => write_and_flush(&format_route(&route)),
        None => write_and_flush("-1"),
    }
}

/// Returns the lexicographically smallest shortest route, or `None` if `target` is unreachable.
fn find_shortest_route(n: usize, start: State, target: State) -> Option<Vec<Roll>> {
    // The back-pointers: each state was first visited by roll `dir`, with the mark on face `from`
    // before it. The roll determines the previous cell, so `from` need not store it. `from` is also
    // the visited set: it holds `UNVISITED` until the state is queued.
    let state_count = (n + TILE_WIDTH) * n * FACE_COUNT; // The last tile may extend past the board.
    let mut from = vec![UNVISITED; state_count];
    // `dir` holds indexes into `ROLLS`, so that it starts as zeroed pages too. Filling a
    // `Vec<Roll>` would write to every page, and cost as much memory as a nonzero `UNVISITED`.
    let mut dir = vec![0; state_count];
    let mut queue = VecDeque::new();
    from[start.to_index(n)] = start.face;
    queue.push_back(start);

    let target_index = target.to_index(n);
    while from[target_index] == UNVISITED {
        let state = queue.pop_front()?;
        for &roll in state.select_candidate_rolls(target) {
            if let Some(next) = state.apply_roll(roll, n) {
                let next_index = next.to_index(n);
                if from[next_index] == UNVISITED {
                    from[next_index] = state.face;
                    dir[next_index] = roll as u8;
                    queue.push_back(next);
                }
            }
        }
    }

    let mut route = Vec::new();
    let mut state = target;
    while state != start {
        let index = state.to_index(n);
        let roll = ROLLS[dir[index] as usize];
        route.push(roll);
        state = state.undo_roll(roll, from[index]);
    }
    route.reverse();
    Some(route)
}

fn is_far_offset(dx: usize, dy: usize) -> bool {
    (dx >= 4 && dy >= 2) || (dx >= 2 && dy >= 4)
}

impl State {
    /// Returns the rolls that can start the first shortest route. The header has the proof.
    fn select_candidate_rolls(self, target: State) -> &'static [Roll] {
        let dx = self.x.max(target.x) - self.x.min(target.x);
        let dy = self.y.max(target.y) - self.y.min(target.y);
        if dy == 0 || !is_far_offset(dx, dy - 1) {
            &ROLLS
        } else if target.y < self.y {
            &[Roll::Up]
        } else {
            &[Roll::Down]
        }
    }

    /// Returns the state after `roll`, or `None` if the cube would leave the board.
    fn apply_roll(self, roll: Roll, n: usize) -> Option<State> {
        let (x, y) = match roll {
            Roll::Up if self.y > 0 => (self.x, self.y - 1),
            Roll::Down if self.y + 1 < n => (self.x, self.y + 1),
            Roll::Left if self.x > 0 => (self.x - 1, self.y),
            Roll::Right if self.x + 1 < n => (self.x + 1, self.y),
            _ => return None,
        };
        let face = FACE_TRANSITIONS[roll as usize][(self.face - FRONT) as usize];
        Some(State { x, y, face })
    }

    /// Returns the state before `roll`, in which the mark was on `face`.
    fn undo_roll(self, roll: Roll, face: Face) -> State {
        let (x, y) = match roll {
            Roll::Up => (self.x, self.y + 1),
            Roll::Down => (self.x, self.y - 1),
            Roll::Left => (self.x + 1, self.y),
            Roll::Right => (self.x - 1, self.y),
        };
        State { x, y, face }
    }

    /// Returns the index into `from` and `dir`. The board is stored in tiles of `TILE_WIDTH`
    /// columns and `n` rows. With whole rows, each vertical roll would cause a page fault, and
    /// those would take most of the time.
    fn to_index(self, n: usize) -> usize {
        let cell_index = (self.x / TILE_WIDTH * n + self.y) * TILE_WIDTH + self.x % TILE_WIDTH;
        cell_index * FACE_COUNT + (self.face - FRONT) as usize
    }
}

/// Returns one line for each roll, then the number of rolls with no newline.
fn format_route(route: &[Roll]) -> String {
    let lines = route.iter().map(|&roll| ROLL_OUTPUT_LINES[roll as usize]);
    lines.collect::<String>() + &route.len().to_string()
}

// Input handling, from here to the end.

const MAX_INPUT_BYTES: u64 = 1 << 20;
const TOKEN_COUNT: usize = 1 + 3 + 3; // n, the start and the target

/// Token separators besides white space: a byte order mark, a zero-width space, DOS's end-of-file
/// mark, and list punctuation with its full-width forms.
const SEPARATORS: &str = "\u{feff}\u{200b}\u{1a},;()[]{}\u{3001}\u{3010}\u{3011}\
                          \u{ff0c}\u{ff1b}\u{ff08}\u{ff09}\u{ff3b}\u{ff3d}\u{ff5b}\u{ff5d}";

/// Reads tokens one line at a time, so it never blocks on input after the last token's line.
struct Scanner<R> {
    input: io::Take<R>,
    /// The unread tokens of the current line.
    tokens: VecDeque<String>,
    line_number: usize,
}

impl<R: BufRead> Scanner<R> {
    fn new(input: R) -> Self {
        Scanner {
            input: input.take(MAX_INPUT_BYTES + 1),
            tokens: VecDeque::new(),
            line_number: 0,
        }
    }

    fn read_state(&mut self, state_name: &str, n: usize) -> Result<State, String> {
        Ok(State {
            x: self.read_integer(&format!("{} x", state_name), n)? - 1,
            y: self.read_integer(&format!("{} y", state_name), n)? - 1,
            face: self.read_integer(&format!("{} face", state_name), FACE_COUNT)? as Face,
        })
    }

    /// Reads an integer from 1 to `max_value`. `field_name` identifies it in an error message.
    fn read_integer(&mut self, field_name: &str, max_value: usize) -> Result<usize, String> {
        let format_error = |found| {
            let range = format!("1 to {}", max_value);
            format!("expected {} for the {}, found {}", range, field_name, found)
        };
        let token = self.read_token().map_err(format_error)?;
        match token.parse() {
            Ok(value) if (1..=max_value).contains(&value) => Ok(value),
            _ => Err(self.add_line_number(format_error(quote_token(&token)))),
        }
    }

    /// Returns the next token. An error describes what was found instead.
    fn read_token(&mut self) -> Result<String, String> {
        loop {
            if let Some(token) = self.tokens.pop_front() {
                return Ok(token);
            }
            let mut line = Vec::new();
            if let Err(error) = self.input.read_until(b'\n', &mut line) {
                return Err(format!("unreadable input: {}", error));
            } else if self.input.limit() == 0 && !line.ends_with(b"\n") {
                return Err("more than 1 MiB of input".to_string());
            } else if line.is_empty() {
                return Err("the end of input".to_string());
            }
            self.line_number += 1;
            self.tokens = String::from_utf8_lossy(&line)
                .split(|c: char| c.is_whitespace() || SEPARATORS.contains(c))
                .filter(|token| !token.is_empty())
                .take(TOKEN_COUNT + 1) // One more is enough for `check_trailing_tokens`.
                .map(String::from)
                .collect();
        }
    }

    /// Returns a warning if the line has unread tokens, which suggests an extra token earlier.
    fn check_trailing_tokens(&self) -> Option<String> {
        let token = quote_token(self.tokens.front()?);
        let warning = format!("warning: ignored {} and the rest of the line", token);
        Some(self.add_line_number(warning))
    }

    fn add_line_number(&self, message: String) -> String {
        format!("line {}: {}", self.line_number, message)
    }
}

/// Truncates and quotes `token` for a message. Escapes all but printable ASCII and visible letters.
fn quote_token(token: &str) -> String {
    const MAX_ECHOED_CHARS: usize = 12;
    const INVISIBLE_LETTERS: &str = "\u{115f}\u{1160}\u{3164}\u{ffa0}";
    let mut escaped = String::new();
    for c in token.chars().take(MAX_ECHOED_CHARS) {
        if c.is_alphabetic() && !INVISIBLE_LETTERS.contains(c) {
            escaped.push(c);
        } else {
            escaped.extend(c.escape_default());
        }
    }
    if token.chars().count() > MAX_ECHOED_CHARS {
        escaped.push_str("...");
    }
    if token.contains('\0') || token.contains('\u{fffd}') {
        return format!("\"{}\" (UTF-16 or a code page? Use UTF-8)", escaped);
    }
    format!("\"{}\"", escaped)
}
