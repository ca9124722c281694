//! The cube solver against an oracle with no face table and no back-pointers. It rotates the mark's
//! 3-D vector, computes distances from the target, and takes the first roll that reduces one.

use crate::support::Rng;
use crate::support::solver::Solver::Cube;
use crate::support::solver::{PROMPTS, SolverOutput};
use std::array;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// Faces 1 to 6 as vectors: x points RIGHT, y points DOWN the board, z points away from it.
const FACE_NORMALS: [[i32; 3]; 6] = [
    [0, 1, 0],
    [0, 0, 1],
    [0, -1, 0],
    [0, 0, -1],
    [1, 0, 0],
    [-1, 0, 0],
];
pub const ROLLS: [(&str, i32, i32); 4] = [
    ("UP", 0, -1),
    ("DOWN", 0, 1),
    ("LEFT", -1, 0),
    ("RIGHT", 1, 0),
];

type State = (i32, i32, [i32; 3]);

/// Rotates `mark` by a roll in the direction `(dx, dy)`. Its z component moves to that direction,
/// and its component in that direction moves to -z.
fn rotate_mark([x, y, z]: [i32; 3], dx: i32, dy: i32) -> [i32; 3] {
    let forward = x * dx + y * dy;
    [x + (z - forward) * dx, y + (z - forward) * dy, -forward]
}

/// Returns the face index after each roll, for each face index before it.
pub fn compute_face_transitions() -> [[usize; 6]; 4] {
    ROLLS.map(|(_, dx, dy)| FACE_NORMALS.map(|mark| get_face_index(rotate_mark(mark, dx, dy))))
}

/// Iterates over the rolls that stay on the board, with the state after each.
fn iter_successors(n: i32, (x, y, mark): State) -> impl Iterator<Item = (&'static str, State)> {
    ROLLS
        .into_iter()
        .map(move |(name, dx, dy)| (name, (x + dx, y + dy, rotate_mark(mark, dx, dy))))
        .filter(move |(_, (x, y, _))| (1..=n).contains(x) && (1..=n).contains(y))
}

/// Returns every state of the cells in `xs` and `ys`.
fn list_states(xs: RangeInclusive<i32>, ys: RangeInclusive<i32>) -> Vec<State> {
    let cells = xs.flat_map(|x| ys.clone().map(move |y| (x, y)));
    let states_of_cell = |(x, y)| FACE_NORMALS.map(|mark| (x, y, mark));
    cells.flat_map(states_of_cell).collect()
}

fn get_face_index(mark: [i32; 3]) -> usize {
    FACE_NORMALS
        .iter()
        .position(|&normal| normal == mark)
        .unwrap()
}

/// Returns a function for the distance to `target` from a state, or `None` if it is unreachable.
fn compute_distances(n: i32, target: State) -> impl Fn(State) -> Option<i32> {
    let index =
        move |(x, y, mark): State| ((x - 1) * n + y - 1) as usize * 6 + get_face_index(mark);
    let mut distance = vec![None; (n * n * 6) as usize];
    let mut queue = VecDeque::from([(target, 0)]);
    while let Some((state, length)) = queue.pop_front() {
        if distance[index(state)].is_none() {
            distance[index(state)] = Some(length);
            queue.extend(iter_successors(n, state).map(|(_, next)| (next, length + 1)));
        }
    }
    move |state| distance[index(state)]
}

fn format_expected_route(
    n: i32,
    mut state: State,
    distance: impl Fn(State) -> Option<i32>,
) -> String {
    let length = distance(state).unwrap_or(-1);
    let mut route = String::new();
    for remaining in (0..length).rev() {
        let closer = iter_successors(n, state).find(|&(_, next)| distance(next) == Some(remaining));
        let (name, next) = closer.unwrap();
        route = route + name + "\n";
        state = next;
    }
    route + &length.to_string()
}

/// Compares whole outputs from each start. Returns the number of starts with no route.
fn assert_matches_oracle(n: i32, starts: &[State], target: State) -> usize {
    let to_tokens = |(x, y, mark)| (x, y, get_face_index(mark) + 1);
    let distance = compute_distances(n, target);
    for &start in starts {
        let input = format!("{n}\n{:?}\n{:?}\n", to_tokens(start), to_tokens(target));
        let expected = PROMPTS.concat() + &format_expected_route(n, start, &distance);
        assert_eq!(
            Cube.run_with_input(&input),
            SolverOutput::from_stdout(&expected),
            "{input}"
        );
    }
    starts
        .iter()
        .filter(|&&start| distance(start).is_none())
        .count()
}

/// Returns whether any face has a monotone route to any other at this offset, in every quadrant.
fn has_monotone_route_for_all_faces(dx: i32, dy: i32) -> bool {
    list_states(5..=5, 5..=5).into_iter().all(|target| {
        let distance = compute_distances(9, target);
        let mut starts = list_states(1..=9, 1..=9);
        starts.retain(|(x, y, _)| ((x - 5).abs(), (y - 5).abs()) == (dx, dy));
        assert_eq!(starts.len(), 4 * 6);
        starts.iter().all(|&start| distance(start) == Some(dx + dy))
    })
}

#[test]
fn monotone_route_lemma_holds_at_4_by_2_but_not_3_by_3() {
    assert!(has_monotone_route_for_all_faces(4, 2) && has_monotone_route_for_all_faces(2, 4));
    assert!(!has_monotone_route_for_all_faces(3, 3) && !has_monotone_route_for_all_faces(4, 1));
}

/// On 7 x 7 that is every offset from 0 to 6, against every edge.
#[test]
fn all_state_pairs_up_to_7_by_7_match_oracle() {
    for (n, expected_unreachable_count) in (1..=7).zip([30, 288, 0, 0, 0, 0, 0]) {
        let states = list_states(1..=n, 1..=n);
        let unreachable_count: usize = states
            .iter()
            .map(|&target| assert_matches_oracle(n, &states, target))
            .sum();
        assert_eq!(unreachable_count, expected_unreachable_count);
    }
}

#[test]
fn offsets_up_to_6_at_board_centre_match_oracle() {
    for target in list_states(16..=17, 16..=16) {
        let (x, y, _) = target;
        let starts = list_states(x - 6..=x + 6, y - 6..=y + 6);
        assert_eq!(assert_matches_oracle(33, &starts, target), 0);
    }
}

#[test]
fn random_large_boards_match_oracle() {
    let mut rng = Rng(4);
    for n in (8..=130).chain([300]) {
        let states = list_states(1..=n, 1..=n);
        let mut pick_state = || states[rng.next_below(states.len())];
        let starts: [_; 20] = array::from_fn(|_| pick_state());
        assert_eq!(assert_matches_oracle(n, &starts, pick_state()), 0);
    }
}
