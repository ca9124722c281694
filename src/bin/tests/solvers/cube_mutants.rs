//! The cube cases must kill every mutant whose face transition table has one wrong entry.

use super::cube_oracle::{ROLLS, compute_face_transitions};
use crate::support::solver::PROMPTS;
use crate::support::solver::Solver::Cube;
use std::collections::{HashSet, VecDeque};

/// Cases on which the naive BFS is fast, the slowest last.
const CASE_NAMES: [&str; 13] = [
    "example",
    "head-down-to-head-up",
    "long-route-9",
    "tie-prefers-down",
    "tie-prefers-left",
    "tie-prefers-up",
    "two-by-two-goes-round",
    "two-by-two-longest",
    "unreachable-two-by-two",
    "x-is-the-column",
    "far-along-a-column-104",
    "far-along-a-row-104",
    "far-corner-104",
];

/// The face index after a roll, indexed by the roll and the face index before it.
type FaceTransitions = [[usize; 6]; 4];

/// Returns the output of a naive BFS that uses `transitions`, without the prompts.
fn solve_cube(input: &str, transitions: &FaceTransitions) -> String {
    let tokens = input.split_whitespace();
    let values: Vec<i32> = tokens.map(|token| token.parse().unwrap()).collect();
    let get_state = |offset: usize| {
        (
            values[offset],
            values[offset + 1],
            values[offset + 2] as usize - 1,
        )
    };
    let (n, start, target) = (values[0], get_state(1), get_state(4));

    let mut visited = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, String::new())]);
    while let Some((state @ (x, y, face), route)) = queue.pop_front() {
        if state == target {
            return format!("{route}{}", route.lines().count());
        }
        for ((name, dx, dy), next_faces) in ROLLS.into_iter().zip(transitions) {
            let next = (x + dx, y + dy, next_faces[face]);
            let is_on_board = (1..=n).contains(&next.0) && (1..=n).contains(&next.1);
            if is_on_board && visited.insert(next) {
                queue.push_back((next, format!("{route}{name}\n")));
            }
        }
    }
    "-1".to_string()
}

fn passes_all_cases(transitions: &FaceTransitions) -> bool {
    CASE_NAMES.into_iter().all(|case_name| {
        let (input, expected) = Cube.load_case(case_name);
        PROMPTS.concat() + &solve_cube(&input, transitions) == expected
    })
}

#[test]
fn all_120_tables_with_one_wrong_entry_are_killed() {
    let correct = compute_face_transitions();
    assert!(passes_all_cases(&correct));

    let mut mutant_count = 0;
    for roll in 0..4 {
        for face in 0..6 {
            for wrong_face in (0..6).filter(|&next_face| next_face != correct[roll][face]) {
                let mut mutant = correct;
                mutant[roll][face] = wrong_face;
                assert!(!passes_all_cases(&mutant), "{mutant:?} survives");
                mutant_count += 1;
            }
        }
    }
    assert_eq!(mutant_count, 120);
}
