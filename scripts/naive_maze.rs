//! The naive maze solver. Like the C++ original, it tries every permutation of the plates with
//! every rotation combination, and runs a BFS on each of those 122,880 stacks. Read this before
//! `src/bin/maze.rs`.
//!
//! `route.rs` draws its result. The tests use it as the fast solver's oracle, so the two must share
//! no search code.

use std::collections::VecDeque;

pub const SIDE_LENGTH: usize = 5;
const MAX_INDEX: usize = SIDE_LENGTH - 1;
const ENTRANCE: Cell = [0, 0, 0];
const EXIT: Cell = [MAX_INDEX, MAX_INDEX, MAX_INDEX];

/// Indexed `[y][x]`, and true where the cell is open.
pub type Plate = [[bool; SIDE_LENGTH]; SIDE_LENGTH];

/// `[z, y, x]`: the level from the top, the row and the column.
pub type Cell = [usize; 3];

/// One of the input's plates, rotated.
#[derive(Clone, Copy)]
pub struct Level {
    pub plate_index: usize,
    /// In clockwise steps of 90 degrees.
    pub rotation: usize,
    pub open: Plate,
}

pub struct BestStack {
    pub levels: Vec<Level>,
    pub route: Vec<Cell>,
}

/// Returns the first stack with the shortest route, or `None` if no stack has a route.
pub fn solve_maze(plates: &[Plate; SIDE_LENGTH]) -> Option<BestStack> {
    let mut best: Option<BestStack> = None;
    for_each_stack(plates, &mut Vec::new(), &mut |stack| {
        if let Some(route) = find_shortest_route(stack)
            && best
                .as_ref()
                .is_none_or(|best| route.len() < best.route.len())
        {
            let levels = stack.to_vec();
            best = Some(BestStack { levels, route });
        }
    });
    best
}

/// Calls `visit` on every completion of `stack`: each unused plate goes next, in each rotation.
pub fn for_each_stack(
    plates: &[Plate; SIDE_LENGTH],
    stack: &mut Vec<Level>,
    visit: &mut impl FnMut(&[Level]),
) {
    if stack.len() == SIDE_LENGTH {
        return visit(stack);
    }
    for (plate_index, mut open) in plates.iter().copied().enumerate() {
        if stack.iter().any(|level| level.plate_index == plate_index) {
            continue;
        }
        for rotation in 0..4 {
            stack.push(Level {
                plate_index,
                rotation,
                open,
            });
            for_each_stack(plates, stack, visit);
            stack.pop();
            open = rotate_clockwise(open);
        }
    }
}

/// Returns `plate` rotated by 90 degrees.
pub fn rotate_clockwise(plate: Plate) -> Plate {
    let mut rotated = Plate::default();
    for (y, row) in plate.iter().enumerate() {
        for (x, &open) in row.iter().enumerate() {
            rotated[x][MAX_INDEX - y] = open;
        }
    }
    rotated
}

/// Returns the cells of a shortest route through `stack`, from the entrance to the exit.
pub fn find_shortest_route(stack: &[Level]) -> Option<Vec<Cell>> {
    let is_open = |[z, y, x]: Cell| stack[z].open[y][x];
    if !is_open(ENTRANCE) || !is_open(EXIT) {
        return None;
    }
    // The back-pointers: the cell from which each was first visited, or `None` if it is unvisited.
    let mut from = [None; SIDE_LENGTH.pow(3)];
    let to_index = |[z, y, x]: Cell| (z * SIDE_LENGTH + y) * SIDE_LENGTH + x;
    from[to_index(ENTRANCE)] = Some(ENTRANCE);
    let mut queue = VecDeque::with_capacity(from.len());
    queue.push_back(ENTRANCE);
    while from[to_index(EXIT)].is_none() {
        let cell = queue.pop_front()?;
        for next in neighbours(cell) {
            if is_open(next) && from[to_index(next)].is_none() {
                from[to_index(next)] = Some(cell);
                queue.push_back(next);
            }
        }
    }

    let mut route = vec![EXIT];
    let mut cell = EXIT;
    while cell != ENTRANCE {
        cell = from[to_index(cell)]?;
        route.push(cell);
    }
    route.reverse();
    Some(route)
}

/// Iterates over the cells that share a face with the given one.
pub fn neighbours([z, y, x]: Cell) -> impl Iterator<Item = Cell> {
    // Below 0, a coordinate wraps to `usize::MAX`, which is out of bounds too.
    let candidates = [
        [z + 1, y, x],
        [z, y + 1, x],
        [z, y, x + 1],
        [z.wrapping_sub(1), y, x],
        [z, y.wrapping_sub(1), x],
        [z, y, x.wrapping_sub(1)],
    ];
    let is_in_bounds = |cell: &Cell| cell.iter().all(|&coordinate| coordinate < SIDE_LENGTH);
    candidates.into_iter().filter(is_in_bounds)
}
