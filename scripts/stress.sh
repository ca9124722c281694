#!/usr/bin/env bash
# Compares a solution with the reference solver on random inputs.

# If sh or zsh started this, start again under bash. Where sh is bash, it would be in POSIX mode.
if [ -z "${BASH_VERSION-}" ] || [ "${BASH##*/}" = sh ]; then
    exec bash "$0" "$@"
fi

HELP='usage: stress.sh maze|cube SOLUTION [COUNT [SEED]]

Runs the reference solver and SOLUTION on COUNT random inputs (default 200), and stops at the first
WA, RE or TLE. It saves that input and its expected output, as a case for check.sh.
The same SEED (default 1) gives the same inputs.
Cube board sizes go from MIN_BOARD to MAX_BOARD (default 3 to 6, which the C++ original can solve).'

entry_path=$(readlink -f -- "$0" 2>/dev/null) || entry_path=$0 # An older macOS has no readlink -f.
# shellcheck source=scripts/lib/common.sh
source "$(dirname -- "$entry_path")/lib/common.sh" || exit 2

# The arguments.
selected_problem=''  # maze or cube
selected_solution='' # SOLUTION as it was typed
iteration_count=''   # COUNT
seed=''              # SEED as it was typed
min_board_size=''    # the smallest n of a cube input
max_board_size=''    # the largest

# The random number generator.
rng_state=''
random_number='' # the last result of generate_random_number

# Files.
reference_solver_path=''
reference_output_path='' # the expected output of the current iteration
generated_input_path=''  # the input of the current iteration
saved_case_stem=''       # the path of the saved case, without .in or .out

parse_arguments() {
    (($# >= 2)) || die_with_usage
    (($# <= 4)) || die_with_usage "$(format_quoting_hint "$2" "$3")"
    selected_problem=$1
    selected_solution=$2
    iteration_count=${3-200}
    seed=${4-1}
    is_problem_name "$selected_problem" || die_with_usage
    validate_solution "$selected_solution"
    validate_iteration_count
    [[ $seed =~ ^[0-9]{1,18}$ ]] || die "SEED must be a whole number of up to 18 digits, not $seed"
    rng_state=$((10#$seed % 2 ** 31)) # Without 10#, a leading 0 would mean octal.
}

validate_iteration_count() {
    local hint
    if [[ ! $iteration_count =~ ^[1-9][0-9]{0,17}$ ]]; then
        hint=$(format_quoting_hint "$selected_solution" "$iteration_count")
        die "COUNT must be a positive whole number, not $iteration_count$hint"
    fi
}

read_board_sizes() {
    local message='expected 1 <= MIN_BOARD <= MAX_BOARD <= 2000'
    min_board_size=${MIN_BOARD:-3}
    max_board_size=${MAX_BOARD:-6}
    message+=", found MIN_BOARD=$min_board_size and MAX_BOARD=$max_board_size"
    is_board_size "$min_board_size" || die "$message"
    is_board_size "$max_board_size" || die "$message"
    ((min_board_size <= max_board_size)) || die "$message"
}

is_board_size() {
    local size=$1
    [[ $size =~ ^[1-9][0-9]{0,3}$ && $size -le 2000 ]]
}

prepare_reference_solver() {
    reference_solver_path=$work_directory/reference
    reference_output_path=$work_directory/reference-output
    generated_input_path=$work_directory/input
    build_solver "$reference_solver_path" "$selected_problem" -O
}

# generate_random_number BOUND: sets $random_number, from 0 to BOUND - 1. $RANDOM differs between
# versions of bash, so this is a linear congruential generator, without its weak low bits.
generate_random_number() {
    local bound=$1
    rng_state=$(((rng_state * 1103515245 + 12345) % 2 ** 31))
    random_number=$(((rng_state >> 12) % bound))
}

generate_input() {
    case $selected_problem in
        maze) generate_maze_input ;;
        cube) generate_cube_input ;;
    esac
}

# Random plates mostly give 12 or -1, so three inputs in four are mutations of a long route.
generate_maze_input() {
    generate_random_number 4
    case $random_number in
        0) generate_mutated_maze hard-longest-known-52 ;;
        1) generate_mutated_maze route-longer-than-40 ;;
        2) generate_mutated_maze route-with-seven-retreats ;;
        3) generate_sparse_maze ;;
    esac
}

# generate_mutated_maze CASE_NAME: prints that case's input, with one to four cells flipped.
generate_mutated_maze() {
    local case_name=$1
    local input_path=$testdata_directory/maze/$case_name.in
    local cells=() flip_count
    read -r -d '' -a cells <"$input_path" # It reads to the end of the file, and so returns 1.
    ((${#cells[@]} == 125)) || die "cannot read the 125 cells of $input_path"
    generate_random_number 4
    for ((flip_count = random_number + 1; flip_count > 0; flip_count--)); do
        generate_random_number 125
        cells[random_number]=$((1 - cells[random_number]))
    done
    printf '%s %s %s %s %s\n' "${cells[@]}"
}

# Prints a maze in which every cell is open with the same probability, from 25% to 44%.
generate_sparse_maze() {
    local cells=() percent_open index
    generate_random_number 20
    percent_open=$((25 + random_number))
    for ((index = 0; index < 125; index++)); do
        generate_random_number 100
        cells[index]=$((random_number < percent_open))
    done
    printf '%s %s %s %s %s\n' "${cells[@]}"
}

generate_cube_input() {
    local board_size
    generate_random_number $((max_board_size - min_board_size + 1))
    board_size=$((min_board_size + random_number))
    echo "$board_size" || return
    generate_cube_state "$board_size" || return # the start
    generate_cube_state "$board_size"           # the target
}

generate_cube_state() {
    local board_size=$1
    local x y face
    generate_random_number "$board_size"
    x=$((random_number + 1))
    generate_random_number "$board_size"
    y=$((random_number + 1))
    generate_random_number 6
    face=$((random_number + 1))
    echo "$x $y $face"
}

# Returns only if the solution agrees with the reference solver.
run_iteration() {
    local iteration=$1
    local input_path=$generated_input_path
    show_progress "iteration $iteration of $iteration_count"
    generate_input >"$input_path" || die_with_write_error
    run_command "$(quote_words "$reference_solver_path")" "$input_path" "$solution_time_limit"
    [[ $result_verdict == AC ]] || exit_on_reference_failure "$iteration"
    mv -- "$run_stdout_path" "$reference_output_path" || die_with_write_error
    judge_command "$solution_command" "$input_path" "$reference_output_path" "$solution_time_limit"
    [[ $result_verdict != '??' ]] || exit_on_reference_failure "$iteration" # Its output is invalid.
    [[ $result_verdict == AC ]] || exit_on_solution_failure "$iteration"
}

# show_progress TEXT: rewrites the current line, on a terminal only.
show_progress() {
    local text=$1
    if [[ -t 1 ]]; then
        printf '\r\033[K%s' "$text"
    fi
}

exit_on_reference_failure() {
    local iteration=$1
    report_iteration 'the reference solver' "$iteration"
    # The report of an RE has stdout already, and after ?? there was no run.
    [[ $result_verdict != TLE ]] || print_program_output stdout "$run_stdout_path"
    run_command "$solution_command" "$generated_input_path" "$solution_time_limit"
    print_program_output "output of $solution_name" "$run_stdout_path"
    print_time_limit_hint
    save_input
    print_line 'The reference solver failed, so there is no expected output to save.'
    print_saved_input_path
    exit_script 1
}

exit_on_solution_failure() {
    local iteration=$1
    local command destination
    report_iteration "$solution_name" "$iteration"
    print_actual_and_expected_output
    print_time_limit_hint
    save_input
    mv -- "$reference_output_path" "$saved_case_stem.out" || die 'cannot save the expected output'
    command=$(format_check_command "$selected_problem" "$selected_solution" "$saved_case_stem.in")
    destination=$(quote_words "$(get_relative_path "$testdata_directory/$selected_problem")")
    print_line "To run it again: $command"
    print_line "To keep the pair as a case: cp $(quote_words "$saved_case_stem").* $destination"
    print_saved_input_path
    exit_script 1
}

report_iteration() {
    local program_name=$1 iteration=$2
    local name="$program_name, in iteration $iteration of seed $seed"
    show_progress ''
    report_result "$name" "$selected_problem" "$generated_input_path"
}

# Moves the input to TMPDIR. Its name is unique, so it overwrites nothing there or in testdata.
save_input() {
    local template=${work_directory%/*}/stress-$selected_problem.XXXXXX
    saved_case_stem=$(mktemp -u "$template") || die 'cannot save the input'
    mv -- "$generated_input_path" "$saved_case_stem.in" || die 'cannot save the input'
}

print_saved_input_path() {
    local command='cargo run -q --example route'
    print_line "input saved as $saved_case_stem.in"
    if [[ $selected_problem == maze ]]; then
        # With --manifest-path, a rust-toolchain.toml in the user's directory would apply.
        [[ . -ef $project_root ]] || command="(cd $(quote_words "$project_root") && $command)"
        print_line "to draw it: $command < $(quote_words "$saved_case_stem.in")"
    fi
}

# The steps are in one function, so that a shell error which aborts one step aborts them all.
main() {
    local iteration
    initialize_script "$HELP" "$@"
    parse_arguments "$@"
    read_board_sizes
    prepare_solution "$selected_solution"
    prepare_reference_solver
    for ((iteration = 1; iteration <= iteration_count; iteration++)); do
        run_iteration "$iteration"
    done
    show_progress ''
    print_line "$iteration_count passed, 0 failed" || die 'cannot write the report'
    exit_script 0
}

main "$@"
