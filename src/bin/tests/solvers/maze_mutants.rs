//! The maze cases must kill these mutants, which skip stacks or moves, stop early or keep a wrong
//! route. A mutant is killed if it fails a case.

use crate::naive_maze::{self, Cell, Level, Plate, rotate_clockwise};
use crate::support::solver::Solver::Maze;
use crate::support::solver::parse_plates;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{array, fs, thread};

/// A stack that has a route. The arrays are indexed by level.
#[derive(Clone, Copy)]
struct SolvedStack {
    permutation: [usize; 5],
    rotations: [usize; 5],
    distance: usize,
}

struct SolvedCase {
    plates: [Plate; 5],
    /// Every stack that has a route.
    stacks: Vec<SolvedStack>,
}

static SOLVED_CASES: LazyLock<Vec<SolvedCase>> = LazyLock::new(|| {
    let spawn_solver = |path: PathBuf| thread::spawn(|| solve_case(&fs::read(path).unwrap()));
    let threads: Vec<_> = Maze.list_cases().into_iter().map(spawn_solver).collect();
    threads
        .into_iter()
        .map(|thread| thread.join().unwrap())
        .collect()
});

fn solve_case(input: &[u8]) -> SolvedCase {
    let plates = parse_plates(input);
    let mut stacks = Vec::new();
    naive_maze::for_each_stack(&plates, &mut Vec::new(), &mut |levels| {
        if let Some(route) = naive_maze::find_shortest_route(levels) {
            stacks.push(SolvedStack {
                permutation: array::from_fn(|z| levels[z].plate_index),
                rotations: array::from_fn(|z| levels[z].rotation),
                distance: route.len() - 1,
            });
        }
    });
    SolvedCase { plates, stacks }
}

fn find_min_distance<'a>(stacks: impl IntoIterator<Item = &'a SolvedStack>) -> Option<usize> {
    stacks.into_iter().map(|stack| stack.distance).min()
}

impl SolvedCase {
    /// Returns whether this case fails a mutant that searches only the stacks that `is_tried`.
    fn kills_filter(&self, is_tried: impl Fn(&SolvedStack) -> bool) -> bool {
        let tried_stacks = self.stacks.iter().filter(|stack| is_tried(stack));
        find_min_distance(tried_stacks) != find_min_distance(&self.stacks)
    }
}

fn is_filter_killed(is_tried: impl Fn(&SolvedStack) -> bool) -> bool {
    SOLVED_CASES.iter().any(|case| case.kills_filter(&is_tried))
}

/// Returns whether a case fails a mutant that tries only the rotations that `is_allowed`. Both of
/// its arguments are indexed by level, and the plates are not yet rotated.
///
/// The mutant may start from all four top corners. That equals rotating the whole stack, so it
/// finds a stack if it allows any rotation of it. One that starts from one corner finds no more.
fn is_rotation_mutant_killed(is_allowed: impl Fn([Plate; 5], [usize; 5]) -> bool) -> bool {
    SOLVED_CASES.iter().any(|case| {
        case.kills_filter(|stack| {
            let plates = stack.permutation.map(|index| case.plates[index]);
            let rotate_stack = |offset| stack.rotations.map(|rotation| (rotation + offset) % 4);
            (0..4).any(|offset| is_allowed(plates, rotate_stack(offset)))
        })
    })
}

/// The cases must kill a mutant that gives only two rotations to a plate that equals its own
/// reflection. `reflect` maps a row and a column to those of their image.
#[track_caller]
fn assert_two_rotations_insufficient(reflect: fn(usize, usize) -> (usize, usize)) {
    let is_symmetric = |plate: Plate| {
        let matches_image = |y: usize, x: usize| {
            let (image_y, image_x) = reflect(y, x);
            plate[y][x] == plate[image_y][image_x]
        };
        (0..5).all(|y| (0..5).all(|x| matches_image(y, x)))
    };
    for (direction, tried_rotations) in [("clockwise", [0, 1]), ("anticlockwise", [0, 3])] {
        let is_killed = is_rotation_mutant_killed(|plates, rotations| {
            (0..5).all(|z| !is_symmetric(plates[z]) || tried_rotations.contains(&rotations[z]))
        });
        assert!(is_killed, "the mutant that rotates {direction} survives");
    }
}

/// Returns whether the exit is reachable with no backward move on `axis`.
fn has_monotone_route(levels: &[Level], axis: usize) -> bool {
    let mut open: Vec<_> = levels.iter().map(|level| level.open).collect();
    let mut pending_cells: Vec<Cell> = vec![[0, 0, 0]];
    while let Some(cell @ [z, y, x]) = pending_cells.pop() {
        if !open[z][y][x] {
            continue;
        }
        if cell == [4, 4, 4] {
            return true;
        }
        open[z][y][x] = false; // so that it is visited once
        pending_cells.extend(naive_maze::neighbours(cell).filter(|next| next[axis] >= cell[axis]));
    }
    false
}

#[test]
fn mutants_that_skip_stacks_are_killed() {
    // The reverse of each skipped permutation is still tried.
    assert!(!is_filter_killed(
        |stack| stack.permutation[0] < stack.permutation[4]
    ));
    for index in 0..5 {
        let get_plate_rotation = |stack: &SolvedStack| {
            let level = stack.permutation.iter().position(|&plate| plate == index);
            stack.rotations[level.unwrap()]
        };
        for rotation in 0..4 {
            // At the middle level, the reversed stack supplies the rotation 180 degrees away.
            let period = if index == 2 { 2 } else { 4 };
            let skips_rotation_at_level =
                |stack: &SolvedStack| stack.rotations[index] % period != rotation % period;
            assert!(is_filter_killed(skips_rotation_at_level));
            assert!(is_filter_killed(
                |stack| get_plate_rotation(stack) == rotation
            ));
            assert!(is_filter_killed(|stack| !stack
                .rotations
                .contains(&rotation)));
        }
        assert!(is_filter_killed(|stack| stack.permutation[2] != index));
        let skips_plate_at_ends =
            |stack: &SolvedStack| stack.permutation[0] != index && stack.permutation[4] != index;
        assert!(is_filter_killed(skips_plate_at_ends));
    }
}

#[test]
fn mutants_that_stop_early_or_keep_wrong_route_are_killed() {
    let loop_orders: [fn(&SolvedStack) -> Vec<usize>; 3] = [
        |stack| [stack.permutation, stack.rotations].concat(),
        |stack| [stack.rotations, stack.permutation].concat(),
        |stack| {
            (0..5)
                .map(|z| 4 * stack.permutation[z] + stack.rotations[z])
                .collect()
        },
    ];
    for loop_order in loop_orders {
        // For each case, the distances in the order in which such a loop finds them.
        let mut distances_by_case = Vec::new();
        for case in SOLVED_CASES.iter() {
            let mut stacks = case.stacks.clone();
            stacks.sort_by_cached_key(loop_order);
            distances_by_case.push(Vec::from_iter(stacks.iter().map(|stack| stack.distance)));
        }
        let find_min = |distances: &[usize]| distances.iter().copied().min();
        let is_killed = |mutant: &dyn Fn(&[usize]) -> Option<usize>| {
            distances_by_case
                .iter()
                .any(|all| mutant(all) != find_min(all))
        };

        assert!(is_killed(&|all| all.first().copied()));
        assert!(is_killed(&|all| all.last().copied()));
        assert!(is_killed(&|all| find_min(&all[..all.len().div_ceil(2)])));
        assert!(is_killed(&|all| find_min(&all[all.len() / 2..])));
        for threshold in (12..=24).step_by(2) {
            let stops_at_threshold = |all: &[usize]| {
                let first_match = all.iter().copied().find(|&distance| distance <= threshold);
                first_match.or(find_min(all))
            };
            assert_eq!(
                is_killed(&stops_at_threshold),
                threshold > 12,
                "{threshold}"
            );
        }
        let keep_if_4_shorter = |best, distance| if distance + 2 < best { distance } else { best };
        assert!(is_killed(&|all| all
            .iter()
            .copied()
            .reduce(keep_if_4_shorter)));
    }
}

#[test]
fn accumulating_rotation_mutant_fails_case_that_fixed_top_plate_passes() {
    let mut tried_rotations = Vec::new();
    let mut rotations = [0; 5];
    for combination in 0..1024 {
        for (level, rotation) in rotations.iter_mut().enumerate() {
            // The bottom level changes fastest.
            let increment = (combination >> (2 * (4 - level))) % 4;
            *rotation = (*rotation + increment) % 4;
        }
        tried_rotations.push(rotations);
    }
    let (input, _) = Maze.load_case("turns-do-not-accumulate");
    let case = solve_case(input.as_bytes());
    assert!(case.kills_filter(|stack| tried_rotations.contains(&stack.rotations)));
    assert!(!case.kills_filter(|stack| stack.rotations[0] == 0));
}

#[test]
fn plate_with_180_degree_symmetry_needs_two_rotations() {
    let is_symmetric = |plate| rotate_clockwise(rotate_clockwise(plate)) == plate;
    let is_killed_with = |rotation_count| {
        is_rotation_mutant_killed(|plates, rotations| {
            (0..5).all(|z| !is_symmetric(plates[z]) || rotations[z] < rotation_count)
        })
    };
    assert!(is_killed_with(1));
    assert!(!is_killed_with(2));
}

#[test]
fn plate_with_left_right_symmetry_needs_more_than_two_rotations() {
    assert_two_rotations_insufficient(|y, x| (y, 4 - x));
}

#[test]
fn plate_with_top_bottom_symmetry_needs_more_than_two_rotations() {
    assert_two_rotations_insufficient(|y, x| (4 - y, x));
}

#[test]
fn plate_with_main_diagonal_symmetry_needs_more_than_two_rotations() {
    assert_two_rotations_insufficient(|y, x| (x, y));
}

#[test]
fn plate_with_anti_diagonal_symmetry_needs_more_than_two_rotations() {
    assert_two_rotations_insufficient(|y, x| (4 - x, 4 - y));
}

#[test]
fn equal_plates_need_independent_rotations() {
    assert!(is_rotation_mutant_killed(|plates, rotations| {
        let is_rotated_alike =
            |z: usize, above: usize| plates[above] != plates[z] || rotations[above] == rotations[z];
        (0..5).all(|z| (0..z).all(|above| is_rotated_alike(z, above)))
    }));
}

/// That stack is the input's order reversed, with no plate rotated.
#[test]
fn mutant_that_skips_entrance_check_in_one_stack_is_killed() {
    let mut is_killed = false;
    for case in SOLVED_CASES.iter() {
        let mut levels = [4, 3, 2, 1, 0].map(|plate_index| Level {
            plate_index,
            rotation: 0,
            open: case.plates[plate_index],
        });
        levels[0].open[0][0] = true;
        if let Some(route) = naive_maze::find_shortest_route(&levels) {
            let distance = route.len() - 1;
            is_killed |= find_min_distance(&case.stacks).is_none_or(|best| distance < best);
        }
    }
    assert!(is_killed);
}

#[test]
fn mutants_without_one_backward_move_are_killed() {
    let has_route = |case_name, axis| {
        let (input, expected) = Maze.load_case(case_name);
        assert_ne!(expected, "-1");
        let mut is_reachable = false;
        naive_maze::for_each_stack(&parse_plates(input), &mut Vec::new(), &mut |levels| {
            is_reachable = is_reachable || has_monotone_route(levels, axis);
        });
        is_reachable
    };
    for axis in 0..3 {
        assert!(has_route("all-open", axis));
        assert!(!has_route("needs-all-six-directions", axis));
    }
}
