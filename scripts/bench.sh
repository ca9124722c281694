#!/usr/bin/env bash
# Times the solvers, and any solutions, on the slow cases.

# If sh or zsh started this, start again under bash. Where sh is bash, it would be in POSIX mode.
if [ -z "${BASH_VERSION-}" ] || [ "${BASH##*/}" = sh ]; then
    exec bash "$0" "$@"
fi

HELP='usage: bench.sh [maze|cube SOLUTION]...

Prints median times on the slow cases, as ratios to an empty Rust program: for both solvers, or for
those named, each beside its SOLUTION. A program that fails a case gets its verdict, not a time.'

entry_path=$(readlink -f -- "$0" 2>/dev/null) || entry_path=$0 # An older macOS has no readlink -f.
# shellcheck source=scripts/lib/common.sh
source "$(dirname -- "$entry_path")/lib/common.sh" || exit 2

ROUND_COUNT=300 # the number of samples of a fast target on each case

# A benchmark is one problem, with or without a solution. Each array has an item for each benchmark.
benchmark_problems=()    # maze or cube
benchmark_kinds=()       # its $solution_kind
benchmark_commands=()    # its $solution_command
benchmark_targets=()     # its solution's TARGET
benchmark_time_limits=() # its $solution_time_limit

# A TARGET is the DIRECTORY, EXECUTABLE and SHELL_COMMAND arguments of lib/bench_runner.rs, quoted.
target_arguments='' # the expected output and TARGET of each program to time on the current case

validate_arguments() {
    while (($# > 0)); do
        (($# >= 2)) || die_with_usage
        is_problem_name "$1" || die_with_usage
        validate_solution "$2"
        if (($# > 2)) && ! is_problem_name "$3"; then
            die_with_usage "$(format_quoting_hint "$2" "$3")"
        fi
        shift 2
    done
}

# Every source is built before the first measurement, so that a failed build is reported at once.
prepare_benchmarks() {
    if (($# == 0)); then
        add_benchmark maze
        add_benchmark cube
    fi
    while (($# > 0)); do
        prepare_solution "$2"
        add_benchmark "$1"
        shift 2
    done
}

# add_benchmark PROBLEM: with the solution that was prepared last, if any.
add_benchmark() {
    local problem=$1
    benchmark_problems+=("$problem")
    benchmark_kinds+=("$solution_kind")
    benchmark_commands+=("$solution_command")
    benchmark_targets+=("$(format_solution_target)")
    benchmark_time_limits+=("$solution_time_limit")
}

# An executable starts directly, since a shell around it would add to its time.
format_solution_target() {
    local directory=''
    if has_judge_environment "$solution_kind"; then
        directory=$run_working_directory
    fi
    if [[ -n $solution_executable ]]; then
        quote_words "$directory" "$solution_executable" ''
    else
        quote_words "$directory" "$BASH" "$solution_command"
    fi
}

# format_binary_target NAME: prints the TARGET of a binary that this script built.
format_binary_target() {
    local name=$1
    quote_words "$run_working_directory" "$(get_binary_path "$name")" ''
}

get_binary_path() {
    local name=$1
    printf '%s\n' "$work_directory/$name"
}

# get_target_output_path NAME: the file with the bytes that each timed run of it must print.
get_target_output_path() {
    local name=$1
    printf '%s\n' "$work_directory/$name.out"
}

build_harness() {
    local empty_source_path=$work_directory/empty.rs
    echo 'fn main() {}' >"$empty_source_path" || die_with_write_error
    true >"$(get_target_output_path empty)" || die_with_write_error
    true >"$(get_target_output_path warm-up)" || die_with_write_error
    build_project_binary "$(get_binary_path empty)" "$empty_source_path" -O
    build_project_binary "$(get_binary_path runner)" "$project_root/scripts/lib/bench_runner.rs"
}

print_table() {
    local index
    print_row case 'empty ms' ours unoptimised other 'ours MiB'
    print_row --- ---: ---: ---: ---: ---:
    for index in "${!benchmark_problems[@]}"; do
        run_benchmark "$index"
    done
}

print_row() {
    printf '| %-33s | %8s | %5s | %11s | %5s | %8s |\n' "$@" 2>/dev/null ||
        die 'cannot write the table'
}

# run_benchmark INDEX: prints a row for each slow case of that benchmark's problem.
run_benchmark() {
    local index=$1
    local problem=${benchmark_problems[index]}
    local input_path
    build_solver "$(get_binary_path optimised)" "$problem" -O
    build_solver "$(get_binary_path unoptimised)" "$problem"
    for input_path in "$testdata_directory/$problem"/{all-open,hard-*,example,short-*,far-*}.in; do
        if [[ -f $input_path ]]; then
            measure_case "$index" "$input_path"
        fi
    done
}

measure_case() {
    local index=$1 input_path=$2
    local file_name=${input_path##*/}
    local case_name=${benchmark_problems[index]}/${file_name%.in}
    local time_limit=${benchmark_time_limits[index]}
    local optimised_verdict unoptimised_verdict solution_verdict=-
    target_arguments=''
    # The first target warms the caches after the slow end of the previous round.
    add_target warm-up "$(format_binary_target empty)"
    add_target empty "$(format_binary_target empty)"
    judge_binary_target optimised "$input_path" "$time_limit"
    optimised_verdict=$result_verdict
    judge_binary_target unoptimised "$input_path" "$time_limit"
    unoptimised_verdict=$result_verdict
    if [[ ${benchmark_kinds[index]} != none ]]; then
        judge_target solution "${benchmark_commands[index]}" "${benchmark_targets[index]}" \
            "$input_path" "$time_limit"
        solution_verdict=$result_verdict
    fi
    time_targets "$index" "$case_name" "$input_path"
    print_results "$case_name" "$input_path" \
        "$optimised_verdict" "$unoptimised_verdict" "$solution_verdict"
}

judge_binary_target() {
    local name=$1 input_path=$2 time_limit=$3
    local command
    command=$(quote_words "$(get_binary_path "$name")")
    judge_target "$name" "$command" "$(format_binary_target "$name")" "$input_path" "$time_limit"
}

# Judges the COMMAND on the case, and adds the TARGET only if it passes.
judge_target() {
    local name=$1 command=$2 target=$3 input_path=$4 time_limit=$5
    judge_command "$command" "$input_path" "${input_path%.in}.out" "$time_limit"
    if [[ $result_verdict == AC ]]; then
        mv -- "$run_stdout_path" "$(get_target_output_path "$name")" || die_with_write_error
        add_target "$name" "$target"
    fi
}

add_target() {
    local name=$1 target=$2
    target_arguments+=" $(quote_words "$(get_target_output_path "$name")") $target"
}

# Times every added target, all with the stack limit of that benchmark's solution. One long timeout
# covers all the rounds, in case a target hangs.
time_targets() {
    local index=$1 case_name=$2 input_path=$3
    local time_limit=${benchmark_time_limits[index]} output_path=$run_output_directory/timed
    local timeout command reason
    timeout=$(awk -v limit="$time_limit" 'BEGIN { printf "%.0f", 60 + 30 * limit }') ||
        die 'cannot compute the timeout'
    command=$(quote_words "$(get_binary_path runner)" "$ROUND_COUNT" "$input_path" "$output_path")
    command="exec $command$target_arguments"
    if has_judge_environment "${benchmark_kinds[index]}"; then
        command="$SET_STACK_LIMIT_COMMAND && $command"
    fi
    run_command "$command" /dev/null "$timeout"
    if [[ $result_verdict != AC ]]; then
        reason=$(<"$run_stderr_path")
        die "a program passed $case_name, then failed while being timed: ${reason:-$result_reason}"
    fi
}

# Prints the row for the last call of time_targets.
print_results() {
    local case_name=$1 input_path=$2 optimised_verdict=$3 unoptimised_verdict=$4 solution_verdict=$5
    local empty_cell optimised_cell unoptimised_cell solution_cell memory_cell=-
    local message="cannot compute the times for $case_name"
    empty_cell=$(format_ratio "$(get_median_ns empty)" 1000000) || die "$message"
    optimised_cell=$(format_cell optimised "$optimised_verdict") || die "$message"
    unoptimised_cell=$(format_cell unoptimised "$unoptimised_verdict") || die "$message"
    solution_cell=$(format_cell solution "$solution_verdict") || die "$message"
    if [[ $optimised_verdict == AC ]]; then
        memory_cell=$(measure_peak_memory "$input_path") || memory_cell=-
    fi
    print_row "$case_name" "$empty_cell" \
        "$optimised_cell" "$unoptimised_cell" "$solution_cell" "$memory_cell"
}

# get_median_ns NAME: prints that target's median time, from the output of time_targets.
get_median_ns() {
    local name=$1
    sed -n "s/^$name //p" <"$run_stdout_path"
}

# format_cell NAME VERDICT: prints the target's ratio to the empty program, or its failing verdict.
format_cell() {
    local name=$1 verdict=$2
    if [[ $verdict == AC ]]; then
        format_ratio "$(get_median_ns "$name")" "$(get_median_ns empty)"
    else
        echo "$verdict"
    fi
}

# Prints the ratio of two integers, with two decimals if it is under 10.
format_ratio() {
    local numerator=$1 denominator=$2
    [[ $numerator =~ ^[0-9]+$ && $denominator =~ ^[0-9]+$ ]] || return
    awk -v numerator="$numerator" -v denominator="$denominator" 'BEGIN {
        ratio = numerator / denominator
        format = ratio < 10 ? "%.2f" : "%.0f"
        printf format, ratio
    }'
}

# Prints the optimised solver's peak resident memory in MiB. `env` finds the command `time`, not
# bash's keyword. GNU's takes -f and counts KiB. FreeBSD's takes -l, and macOS's counts bytes.
measure_peak_memory() {
    local input_path=$1
    local solver_path statistics peak_size units_per_mib=1024
    solver_path=$(get_binary_path optimised)
    if ! peak_size=$(env time -f %M "$solver_path" <"$input_path" 2>&1 >/dev/null); then
        statistics=$(env time -l "$solver_path" <"$input_path" 2>&1 >/dev/null)
        peak_size=$(awk '/maximum/ { print $1 }' <<<"$statistics")
        if [[ $(uname) == Darwin ]]; then
            units_per_mib=$((1024 * 1024))
        fi
    fi
    format_ratio "$peak_size" "$units_per_mib"
}

# The steps are in one function, so that a shell error which aborts one step aborts them all.
main() {
    initialize_script "$HELP" "$@"
    validate_arguments "$@"
    prepare_benchmarks "$@"
    build_harness
    print_table
    print_time_limit_hint >&2
    exit_script 0
}

main "$@"
