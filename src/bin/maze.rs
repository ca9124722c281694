//! Baekjoon 16985, "Maaaaaaaaaze": rotate five 5 x 5 plates, stack them in any order, and print
//! the minimum number of moves from one corner of the stack to the opposite corner, or -1.
//!
//! A *combination* gives each plate one of its four rotations. The naive solver, like the C++
//! original, runs a BFS for all 5! = 120 permutations of the plates under all 4^5 = 1,024
//! combinations. Four ideas make this one faster.
//!
//! **Bit-parallel search.** For one permutation, each of the 125 cells has a bit set. Each bit
//! (*lane*) belongs to one combination, and is 1 once that combination's search reaches the cell.
//! One step of all those searches is then
//!
//! ```text
//! reached[cell] = open[cell] & (reached[neighbour 1] | ... | reached[neighbour 6])
//! ```
//!
//! The combinations run in batches of 128. A bit set then fits one vector register, and a lane that
//! converges slowly delays only its own batch.
//!
//! **Count backward moves.** The entrance is (0, 0, 0) and the exit is (4, 4, 4); rotating the
//! whole stack maps any other pair of corners there. A *forward* move increments one coordinate,
//! and a *backward* move decrements one. Each backward move costs an extra forward move, so a route
//! with k of them has 12 + 2k moves.
//!
//! A *sweep* updates the cells in place, in row-major order. A cell reads this sweep's values from
//! earlier cells, so consecutive forward moves take one sweep. It reads the previous sweep's from
//! later cells, so each backward move takes one more. Sweep k, from 0, thus reaches exactly the
//! cells that need at most k backward moves. In this 2-D example the entrance is at the top left,
//! `#` is a wall, and a number is the sweep that first reaches the cell:
//!
//! ```text
//! 0 # 1 1 1
//! 0 0 0 # 1
//! # # # # 1
//! 5 4 3 2 1
//! 5 # # # 1
//! ```
//!
//! **Symmetry.** Reversing the permutation and rotating every plate by 180 degrees swaps the
//! entrance with the exit and preserves every route, so one of each reversed pair is enough.
//!
//! **Pruning.** A lane is skipped if its entrance or exit is a wall, or if no path joins them in
//! the *projection*: a 5 x 5 grid in which adjacent cells share an edge if both are open on one
//! plate. Every route projects to such a path. Each search stops below the best distance so far,
//! and a 12 ends them all.
//!
//! Time: at most 8 batches x 60 permutations x (k + 2) sweeps of 125 cells, if no cell needs more
//! than k backward moves. Checked against the naive solver and PlusUltraCode's C++ solution.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::ops::{BitAnd, BitOr, BitXor};
use std::process;

/// The stack is a cube, so this is also the number of plates.
const SIDE_LENGTH: usize = 5;
const MAX_INDEX: usize = SIDE_LENGTH - 1;
const CELL_COUNT: usize = SIDE_LENGTH * SIDE_LENGTH * SIDE_LENGTH;
const ROTATION_COUNT: usize = 4;
const PERMUTATION_COUNT: usize = 5 * 4 * 3 * 2;
const COMBINATION_COUNT: usize = 1024;
const LANE_COUNT: usize = 128;
const MIN_DISTANCE: usize = 3 * MAX_INDEX;

/// Greater than any distance, since a shortest route visits no cell twice.
const UNREACHABLE: usize = CELL_COUNT;

/// One value for each cell of a plate, indexed `[y][x]`.
type Grid<T> = [[T; SIDE_LENGTH]; SIDE_LENGTH];

/// True where the cell is open.
pub type Plate = Grid<bool>;

/// One bit for each lane of a batch. Two `u64` values vectorise, where a `u128` does not.
#[derive(Clone, Copy, PartialEq)]
struct BitSet([u64; 2]);

const NO_LANES: BitSet = BitSet([0; 2]);
const ALL_LANES: BitSet = BitSet([!0; 2]);

/// For each level of the stack, from the top, the lanes in which each cell is open.
type OpenLevels<'a> = [&'a Grid<BitSet>; SIDE_LENGTH];

/// The stack's levels between two sentinel levels, which save two bounds checks.
type PaddedLevels = [Grid<BitSet>; 1 + SIDE_LENGTH + 1];
const TOP_SENTINEL: usize = 0;
const BOTTOM_LEVEL: usize = SIDE_LENGTH;

fn main() {
    if let Err(message) = run(io::stdin().lock(), io::stdout(), io::stderr()) {
        let _ = writeln!(io::stderr(), "maze: {}", message);
        process::exit(1);
    }
}

/// Runs the whole program on the given streams. An error is a one-line message for stderr.
pub fn run(
    stdin: impl BufRead,
    mut stdout: impl Write,
    mut stderr: impl Write,
) -> Result<(), String> {
    let mut scanner = Scanner::new(stdin);
    let plates = scanner.read_plates()?;
    if let Some(warning) = scanner.check_trailing_tokens() {
        let _ = writeln!(stderr, "maze: {}", warning);
    }
    match find_min_distance(&plates) {
        UNREACHABLE => write!(stdout, "-1"),
        distance => write!(stdout, "{}", distance),
    }
    .and_then(|()| stdout.flush())
    .map_err(|error| format!("cannot write the output: {}", error))
}

/// Returns the length of the shortest route over all stacks, or `UNREACHABLE`.
fn find_min_distance(plates: &[Plate; SIDE_LENGTH]) -> usize {
    let permutations: Vec<_> = (0..PERMUTATION_COUNT)
        .map(decode_permutation)
        .filter(|permutation| permutation[0] < permutation[MAX_INDEX]) // one of each reversed pair
        .collect();
    let mut best_distance = UNREACHABLE;
    for batch_start in (0..COMBINATION_COUNT).step_by(LANE_COUNT) {
        let open_by_plate: Vec<_> = (0..SIDE_LENGTH)
            .map(|plate_index| build_open_masks(plates, plate_index, batch_start))
            .collect();
        let candidate_lanes = find_connected_projections(&open_by_plate);
        for permutation in &permutations {
            let open_at = |z: usize| &open_by_plate[permutation[z]];
            let open_by_level = [open_at(0), open_at(1), open_at(2), open_at(3), open_at(4)];
            best_distance = search_permutation(open_by_level, candidate_lanes, best_distance);
            if best_distance == MIN_DISTANCE {
                return best_distance;
            }
        }
    }
    best_distance
}

/// Returns the minimum of `best_distance` and the distances in `candidate_lanes`.
fn search_permutation(
    open_by_level: OpenLevels,
    candidate_lanes: BitSet,
    best_distance: usize,
) -> usize {
    let entrance_open = open_by_level[0][0][0];
    let exit_open = open_by_level[MAX_INDEX][MAX_INDEX][MAX_INDEX];
    let active_lanes = candidate_lanes & entrance_open & exit_open;

    // The sentinel cell above the entrance is the source of every active lane's search.
    let mut reached = [[[NO_LANES; SIDE_LENGTH]; SIDE_LENGTH]; 1 + SIDE_LENGTH + 1];
    reached[TOP_SENTINEL][0][0] = active_lanes;

    // Invariant: no lane has a route shorter than `distance`. Once a sweep changes no lane, the
    // search has converged, since no later sweep can change one either.
    let mut changed_lanes = active_lanes;
    let mut distance = MIN_DISTANCE;
    while changed_lanes != NO_LANES && distance < best_distance {
        changed_lanes = sweep_cells(open_by_level, &mut reached);
        if reached[BOTTOM_LEVEL][MAX_INDEX][MAX_INDEX] != NO_LANES {
            return distance;
        }
        distance += 2;
    }
    best_distance
}

/// Extends `reached` by one more backward move. Returns the lanes that reached a new cell.
fn sweep_cells(open_by_level: OpenLevels, reached: &mut PaddedLevels) -> BitSet {
    let mut changed_lanes = NO_LANES;
    for (z, open) in open_by_level.iter().enumerate() {
        let (above, current, below) = (z, z + 1, z + 2);
        for y in 0..SIDE_LENGTH {
            let mut x = 0; // Unoptimised, a `for` loop here is slower.
            while x < SIDE_LENGTH {
                let mut neighbours = reached[above][y][x] | reached[below][y][x];
                let level = &mut reached[current];
                if y < MAX_INDEX {
                    neighbours = neighbours | level[y + 1][x];
                }
                if x < MAX_INDEX {
                    neighbours = neighbours | level[y][x + 1];
                }
                if y > 0 {
                    neighbours = neighbours | level[y - 1][x];
                }
                if x > 0 {
                    neighbours = neighbours | level[y][x - 1];
                }
                // Bit sets start empty, and more bits in `neighbours` can only add bits to
                // `updated`. So no bit is ever cleared, and XOR gives exactly the new ones.
                let updated = open[y][x] & neighbours;
                changed_lanes = changed_lanes | (updated ^ level[y][x]);
                level[y][x] = updated;
                x += 1;
            }
        }
    }
    changed_lanes
}

/// Returns the lanes whose corners are connected in the projection, which the header defines. The
/// other lanes have no route under any permutation.
fn find_connected_projections(open_by_plate: &[Grid<BitSet>]) -> BitSet {
    let mut reached = [[NO_LANES; SIDE_LENGTH]; SIDE_LENGTH];
    reached[0][0] = ALL_LANES;
    loop {
        let previous = reached;
        for open in open_by_plate {
            for (y, x) in cells() {
                for &(next_y, next_x) in &[(y + 1, x), (y, x + 1)] {
                    if next_y < SIDE_LENGTH && next_x < SIDE_LENGTH {
                        let edge = open[y][x] & open[next_y][next_x];
                        reached[next_y][next_x] = reached[next_y][next_x] | (edge & reached[y][x]);
                        reached[y][x] = reached[y][x] | (edge & reached[next_y][next_x]);
                    }
                }
            }
        }
        if reached == previous {
            return reached[MAX_INDEX][MAX_INDEX];
        }
    }
}

/// For each cell, returns the lanes in which it is open on the rotated plate `plate_index`.
/// Lane i is combination `batch_start + i`, whose base-4 digits are the five plates' rotations.
fn build_open_masks(plates: &[Plate], plate_index: usize, batch_start: usize) -> Grid<BitSet> {
    let mut lanes_by_rotation = [NO_LANES; ROTATION_COUNT];
    for lane in 0..LANE_COUNT {
        let rotation = ((batch_start + lane) >> (2 * plate_index)) % ROTATION_COUNT;
        lanes_by_rotation[rotation].0[lane / 64] |= 1 << (lane % 64);
    }
    let mut open = [[NO_LANES; SIDE_LENGTH]; SIDE_LENGTH];
    for (y, x) in cells().filter(|&(y, x)| plates[plate_index][y][x]) {
        let rotated_cells = [
            (y, x),                         // 0 degrees
            (x, MAX_INDEX - y),             // 90, clockwise
            (MAX_INDEX - y, MAX_INDEX - x), // 180
            (MAX_INDEX - x, y),             // 270
        ];
        for (&(y, x), &lanes) in rotated_cells.iter().zip(&lanes_by_rotation) {
            open[y][x] = open[y][x] | lanes;
        }
    }
    open
}

/// Iterates over every `(y, x)` of a plate, in row-major order.
fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..SIDE_LENGTH * SIDE_LENGTH).map(|index| (index / SIDE_LENGTH, index % SIDE_LENGTH))
}

/// Maps each `rank` below 5! to a distinct permutation: its mixed-radix digits select the swaps of
/// a Fisher-Yates shuffle.
fn decode_permutation(mut rank: usize) -> [usize; SIDE_LENGTH] {
    let mut permutation = [0, 1, 2, 3, 4];
    for level in 0..SIDE_LENGTH {
        let radix = SIDE_LENGTH - level;
        permutation.swap(level, level + rank % radix);
        rank /= radix;
    }
    permutation
}

// `inline(always)` is for the judges that do not optimise.
impl BitAnd for BitSet {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        BitSet([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for BitSet {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        BitSet([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl BitXor for BitSet {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        BitSet([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
}

// Input handling, from here to the end.

const MAX_INPUT_BYTES: u64 = 1 << 20;
const TOKEN_COUNT: usize = CELL_COUNT;

/// Token separators besides white space: a byte order mark, a zero-width space, DOS's end-of-file
/// mark, and list punctuation with its full-width forms.
const SEPARATORS: &str = "\u{feff}\u{200b}\u{1a},;()[]{}\u{3001}\u{3010}\u{3011}\
                          \u{ff0c}\u{ff1b}\u{ff08}\u{ff09}\u{ff3b}\u{ff3d}\u{ff5b}\u{ff5d}";

/// Reads tokens one line at a time, so it never blocks on input after the last token's line.
pub struct Scanner<R> {
    input: io::Take<R>,
    /// The unread tokens of the current line.
    tokens: VecDeque<String>,
    line_number: usize,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(input: R) -> Self {
        Scanner {
            input: input.take(MAX_INPUT_BYTES + 1),
            tokens: VecDeque::new(),
            line_number: 0,
        }
    }

    pub fn read_plates(&mut self) -> Result<[Plate; SIDE_LENGTH], String> {
        let mut plates = [Plate::default(); SIDE_LENGTH];
        for (plate_index, plate) in plates.iter_mut().enumerate() {
            for (y, x) in cells() {
                plate[y][x] = self.read_cell(plate_index, y, x)?;
            }
        }
        Ok(plates)
    }

    /// Returns whether the next cell is open. The parameters identify it in an error message.
    fn read_cell(&mut self, plate_index: usize, y: usize, x: usize) -> Result<bool, String> {
        let format_error = |found| {
            let cell = format!("plate {}, row {}, column {}", plate_index + 1, y + 1, x + 1);
            format!("expected a single 0 or 1 for {}, found {}", cell, found)
        };
        let token = self.read_token().map_err(format_error)?;
        let is_whole_row = token.len() == SIDE_LENGTH && token.bytes().all(|b| b.is_ascii_digit());
        let found = match token.parse::<i8>() {
            // This arm comes first, since the row `00001` would parse as 1.
            _ if is_whole_row => quote_token(&token) + " (cells are separate values)",
            Ok(value @ 0..=1) => return Ok(value == 1),
            _ => quote_token(&token),
        };
        Err(self.add_line_number(format_error(found)))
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
    pub fn check_trailing_tokens(&self) -> Option<String> {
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
