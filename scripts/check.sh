#!/usr/bin/env bash
# Judges the solvers, or a solution, on saved cases.

# If sh or zsh started this, start again under bash. Where sh is bash, it would be in POSIX mode.
if [ -z "${BASH_VERSION-}" ] || [ "${BASH##*/}" = sh ]; then
    exec bash "$0" "$@"
fi

HELP='usage: check.sh [maze|cube [SOLUTION]] [DIR|NAME.in]

Judges both solvers, the one named, or else SOLUTION, on the NAME.in and NAME.out pairs in DIR/maze
and DIR/cube, or on one pair. DIR defaults to testdata. It may also hold the pairs itself, if a
problem is named or DIR is called maze or cube. On one pair, a cube WA prints both routes.'

entry_path=$(readlink -f -- "$0" 2>/dev/null) || entry_path=$0 # An older macOS has no readlink -f.
# shellcheck source=scripts/lib/common.sh
source "$(dirname -- "$entry_path")/lib/common.sh" || exit 2

# The arguments.
selected_problem=''    # maze or cube, or empty for both
selected_solution=''   # SOLUTION as it was typed, or empty for the solvers
selected_case=''       # the file name NAME.in, or empty for all the cases
case_directory=''      # DIR, or the directory of NAME.in
case_directory_name='' # the last component of its absolute path
shadowed_directory=''  # a directory with the name of the command that is judged

# The totals. Each list has ", " before every item.
case_count=0
passed_count=0
failed_cases=''            # a list of case names
skipped_files=''           # a list of the files that are not part of a case
rerun_command=''           # judges the first failed case again
has_testdata_failure=false # true if a case in testdata failed

parse_arguments() {
    if (($# == 0)); then
        select_cases "$testdata_directory"
    elif (($# == 1)) && ! is_problem_argument "$1"; then
        select_cases "$1"
    else
        is_problem_name "$1" || die_with_usage
        selected_problem=$1
        shift
        parse_arguments_after_problem "$@"
    fi
}

# A lone `maze` or `cube` is DIR instead, if there is such a directory here.
is_problem_argument() {
    local argument=$1
    is_problem_name "$argument" && [[ ! -d $argument ]]
}

parse_arguments_after_problem() {
    if (($# == 0)); then
        select_cases "$testdata_directory"
    elif (($# == 1)) && is_case_path "$1"; then
        select_cases "$1"
    elif (($# == 1)); then
        select_solution "$1"
        select_cases "$testdata_directory"
        [[ ! -d $1 ]] || shadowed_directory=$1
    elif (($# == 2)); then
        select_solution "$1"
        select_cases "$2"
    else
        die_with_usage "$(format_quoting_hint "$1" "$2")"
    fi
}

# is_case_path ARGUMENT: it is a DIR or a NAME.in. A command shadows a directory of the same name.
is_case_path() {
    local argument=$1
    if [[ -d $argument ]]; then
        [[ -z $(type -P -- "$argument") ]]
    else
        [[ -f $argument && $argument == *.in ]] && is_case_file "$argument"
    fi
}

select_solution() {
    selected_solution=$1
    validate_solution "$selected_solution"
}

select_cases() {
    local path=$1
    local absolute_path
    if [[ -f $path && $path == *.in ]]; then
        case_directory=$(dirname -- "$path") || die "cannot find the directory of $path"
        selected_case=${path##*/}
    elif [[ -d $path ]]; then
        case_directory=${path%/} # A trailing slash would be doubled in the path of each case.
        [[ -n $case_directory ]] || case_directory=/
    else
        die_with_invalid_case_path "$path"
    fi
    absolute_path=$(CDPATH='' cd -- "$case_directory" && pwd) ||
        die "cannot open the case directory $case_directory"
    case_directory_name=${absolute_path##*/}
}

die_with_invalid_case_path() {
    local path=$1
    local message="not a directory or a NAME.in file: $path"
    [[ -e $path ]] || message="no such file or directory: $path"
    if [[ -n $selected_solution ]]; then
        message+=$(format_quoting_hint "$selected_solution" "$path")
    elif [[ -z $selected_problem ]] && is_runnable "$path"; then
        message+=". To judge it, name the problem first: $(format_check_command maze "$path" '')"
    fi
    die "$message"
}

judge_cases() {
    shopt -s nullglob dotglob # A * may match no file, and matches hidden ones too.
    if [[ -n $selected_case ]]; then
        judge_single_case "${selected_problem:-$case_directory_name}"
    elif [[ -n $selected_problem && ! -d $case_directory/$selected_problem ]]; then
        judge_directory "$selected_problem" "$case_directory"
    elif is_problem_name "$case_directory_name" && ! has_problem_subdirectory; then
        judge_directory "$case_directory_name" "$case_directory"
    else
        judge_subdirectories
    fi
}

has_problem_subdirectory() {
    [[ -d $case_directory/maze || -d $case_directory/cube ]]
}

judge_single_case() {
    local problem=$1
    local input_path=$case_directory/$selected_case
    if ! is_problem_name "$problem"; then
        die "name the problem first: check.sh maze|cube $(quote_words "$input_path")"
    fi
    judge_file "$problem" "$input_path"
    if [[ $problem == cube && $result_verdict == WA ]]; then
        print_actual_and_expected_output # The report shows only one roll of each route.
    fi
}

judge_subdirectories() {
    local problem path
    for problem in ${selected_problem:-maze cube}; do
        if [[ -d $case_directory/$problem ]]; then
            judge_directory "$problem" "$case_directory/$problem"
        fi
    done
    for path in "$case_directory"/*.in; do
        record_skipped_file "$path"
    done
}

judge_directory() {
    local problem=$1 directory=$2
    local path
    # An unreadable directory would seem empty.
    [[ -r $directory && -x $directory ]] || die "cannot open the case directory $directory"
    for path in "$directory"/*; do
        judge_file "$problem" "$path"
    done
}

# A case is judged at its .in file. An unpaired .in or .out fails, and any other file is skipped.
judge_file() {
    local problem=$1 path=$2
    local input_path=${path%.*}.in expected_path=${path%.*}.out
    if has_extension "$path" out && [[ -f $input_path ]]; then
        return
    fi
    if has_extension "$path" in && is_valid_pair "$input_path" "$expected_path"; then
        judge_case "$problem" "$input_path" "$expected_path"
    elif ! is_case_file "$path"; then
        record_skipped_file "$path"
        return
    elif [[ -f $input_path && -f $expected_path ]]; then
        mark_case_invalid 'its .out is a program'
    else
        mark_case_invalid 'needs both an .in and an .out file'
    fi
    record_result "$problem" "$input_path"
}

# has_extension PATH EXTENSION: false for a hidden file.
has_extension() {
    local path=$1 extension=$2
    [[ ${path##*/} == [^.]*."$extension" ]]
}

is_valid_pair() {
    local input_path=$1 expected_path=$2
    [[ -f $input_path && -f $expected_path ]] && is_case_file "$expected_path"
}

# is_case_file PATH: it is meant as an input or an expected output. A program such as a.out is not.
is_case_file() {
    local path=$1
    if ! has_extension "$path" in && ! has_extension "$path" out; then
        return 1
    fi
    if [[ -d $path ]] || has_executable_header "$path"; then
        return 1
    fi
    return 0
}

record_skipped_file() {
    local path=$1
    skipped_files+=", ${path#"$case_directory"/}"
}

judge_case() {
    local problem=$1 input_path=$2 expected_path=$3
    local command solver_path=$work_directory/$problem
    if [[ -n $selected_solution ]]; then
        command=$solution_command
    else
        [[ -f $solver_path ]] || build_solver "$solver_path" "$problem" -O
        command=$(quote_words "$solver_path")
    fi
    judge_command "$command" "$input_path" "$expected_path" "$solution_time_limit"
}

# Counts the case, and only then reports it.
record_result() {
    local problem=$1 input_path=$2
    local file_name=${input_path##*/}
    local case_name=$problem/${file_name%.in}
    case_count=$((case_count + 1))
    if [[ $result_verdict == AC ]]; then
        passed_count=$((passed_count + 1))
    else
        failed_cases+=", $case_name"
        record_failure_hints "$problem" "$input_path"
    fi
    report_result "$case_name" "$problem" "$input_path"
}

record_failure_hints() {
    local problem=$1 input_path=$2
    [[ $result_verdict != '??' ]] || return 0 # The error is in the case, not in the program.
    if [[ -z $rerun_command ]]; then
        rerun_command=$(format_check_command "$problem" "$selected_solution" "$input_path")
    fi
    if [[ ${input_path%/*} -ef $testdata_directory/$problem ]]; then
        has_testdata_failure=true
    fi
}

print_summary() {
    local failed_count=$((case_count - passed_count))
    if [[ -n $shadowed_directory ]]; then
        warn "judged the command $solution_name. For the directory, write $shadowed_directory/"
    fi
    [[ -z $skipped_files ]] || warn "not judged: ${skipped_files#, }"
    ((case_count > 0)) || warn "no cases for ${selected_problem:-maze or cube} in $case_directory"
    if [[ -n $failed_cases ]]; then
        print_line ''
        print_line "Failed: ${failed_cases#, }" | fold -s -w 80
    fi
    if [[ $has_testdata_failure == true ]]; then
        print_line "What each case catches: $(get_relative_path "$testdata_directory/README.md")"
    fi
    if [[ -n $rerun_command ]]; then
        print_line "To run one again: $rerun_command"
    fi
    print_time_limit_hint
    print_line "$passed_count passed, $failed_count failed" || die 'cannot write the report'
}

# The steps are in one function, so that a shell error which aborts one step aborts them all.
main() {
    initialize_script "$HELP" "$@"
    parse_arguments "$@"
    if [[ -n $selected_solution ]]; then
        prepare_solution "$selected_solution"
    fi
    judge_cases
    print_summary
    if ((case_count > 0 && passed_count == case_count)); then
        exit_script 0
    fi
    exit_script 1
}

main "$@"
