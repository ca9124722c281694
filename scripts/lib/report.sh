# shellcheck shell=bash
# Prints the last result, with the details of a failure. Nothing here changes a verdict.

MAX_LINE_BYTES=200             # the printed length of one line of an input or output
NUMERIC_BYTES='0-9[:space:]+-' # what any scanner of integers accepts, as a bracket expression

# report_result NAME PROBLEM INPUT_PATH: prints the verdict line, then the details of a failure.
# The diff and the warning run in subshells, so that an error in them cannot end the script.
report_result() {
    local name=$1 problem=$2 input_path=$3
    if [[ $result_verdict == WA ]]; then
        (print_diff "$name") || print_verdict "$name" 'the difference cannot be shown'
    else
        print_verdict "$name" "$result_reason"
    fi
    if [[ $result_verdict == AC || $result_verdict == '??' ]]; then
        return
    fi
    if [[ $solution_kind != none ]]; then # The solvers diagnose non-numeric input themselves.
        (print_input_warning "$input_path")
    fi
    if [[ $problem == cube ]]; then # Its input is only seven numbers.
        print_file_excerpt input "$input_path"
    fi
    if [[ $result_verdict == RE ]]; then
        print_program_output stdout "$run_stdout_path"
    fi
    print_file_excerpt stderr "$run_stderr_path"
}

# print_verdict NAME DETAIL: prints a line such as `RE  maze/all-open (0.004 s, exit status 3)`.
print_verdict() {
    local name=$1 detail=$2
    local line
    if [[ -n $result_elapsed && -n $detail ]]; then
        detail="$result_elapsed s, $detail"
    elif [[ -n $result_elapsed ]]; then
        detail="$result_elapsed s"
    fi
    printf -v line '%-3s %s (%s)' "$result_verdict" "$name" "$detail"
    print_line "$line" || die 'cannot write the report'
}

# Prints both outputs of the last judge_command, after its report. That of an RE has stdout already.
print_actual_and_expected_output() {
    [[ $result_verdict == RE ]] || print_program_output stdout "$run_stdout_path"
    print_program_output 'expected output' "$compare_expected_path"
}

# print_program_output TITLE PATH: omits correct prompts, which are wider than a terminal.
print_program_output() {
    local title=$1 path=$2
    local stripped_path=$work_directory/after-prompts
    if has_leading_prompts "$path"; then
        strip_prompts <"$path" >"$stripped_path" || return
        print_file_excerpt "$title, after the prompts" "$stripped_path"
    else
        print_file_excerpt "$title" "$path"
    fi
}

print_time_limit_hint() {
    local time_limit hint='To allow more, set TIME_LIMIT, in seconds.'
    for time_limit in $run_exceeded_time_limits; do
        print_line "The limit of $time_limit s is wall time. $hint"
    done
}

# format_check_command PROBLEM SOLUTION INPUT_PATH: prints a call of check.sh with the current
# TIME_LIMIT. SOLUTION is empty for the solver, and INPUT_PATH is empty for all of testdata.
format_check_command() {
    local problem=$1 solution=$2 input_path=$3
    local script_path command=''
    script_path=$(get_relative_path "$project_root/scripts/check.sh")
    [[ $script_path == */* ]] || script_path=./$script_path
    [[ -z ${TIME_LIMIT-} ]] || command+="TIME_LIMIT=$TIME_LIMIT "
    command+="$(quote_words "$script_path") $problem"
    [[ -z $solution ]] || command+=" $(quote_words "$solution")"
    [[ -z $input_path ]] || command+=" $(quote_words "$(get_relative_path "$input_path")")"
    printf '%s\n' "$command"
}

# print_diff NAME: prints the verdict line of a WA, and the first mismatch.
print_diff() {
    local name=$1
    local expected_path=$work_directory/expected.escaped actual_path=$work_directory/actual.escaped
    local mismatch
    escape_nonprintable <"$compare_expected_path" >"$expected_path" || return
    escape_nonprintable <"$compare_actual_path" >"$actual_path" || return
    if has_leading_prompts "$expected_path" && has_leading_prompts "$run_stdout_path"; then
        strip_prompts_in_place "$expected_path" || return
        strip_prompts_in_place "$actual_path" || return
        if has_empty_first_line "$actual_path"; then
            print_newline_after_prompts "$name" "$expected_path"
            return
        fi
    fi
    if has_leading_prompts "$expected_path"; then
        print_first_mismatch "$name" "$expected_path" "$actual_path" || return
        if [[ -s $actual_path ]]; then
            print_line '  The three prompts are missing or wrong. None may end in a newline.'
        fi
    elif has_multiple_lines "$expected_path" || has_multiple_lines "$actual_path"; then
        print_first_mismatch "$name" "$expected_path" "$actual_path" || return
        mismatch=$(format_mismatch "$expected_path" "$actual_path" '$') || return
        print_line "  last line: $mismatch"
    else
        mismatch=$(format_mismatch "$expected_path" "$actual_path" 1) || return
        print_verdict "$name" "$mismatch"
    fi
}

# strip_prompts_in_place PATH: a file with nothing else becomes empty, with no blank line.
strip_prompts_in_place() {
    local path=$1
    strip_prompts <"$path" >"$path.stripped" || return
    strip_trailing_blank_lines "$path.stripped" >"$path"
}

has_empty_first_line() {
    local path=$1
    local first_line
    IFS='' read -r first_line <"$path" && [[ -z $first_line ]]
}

print_newline_after_prompts() {
    local name=$1 expected_path=$2
    local expected
    expected=$(format_line_at "$expected_path" 1) || return
    print_verdict "$name" 'a newline follows the prompts'
    print_line "  expected $expected on the same line as the prompts"
}

has_multiple_lines() {
    local path=$1
    [[ $(wc -l <"$path") -gt 1 ]]
}

print_first_mismatch() {
    local name=$1 expected_path=$2 actual_path=$3
    local line_number expected actual
    line_number=$(find_first_mismatch "$expected_path" "$actual_path") || return
    expected=$(format_line_at "$expected_path" "$line_number") || return
    actual=$(format_line_at "$actual_path" "$line_number") || return
    print_verdict "$name" "first difference on line $line_number"
    print_line "  expected $expected"
    print_line "  got      $actual"
}

# format_mismatch EXPECTED_PATH ACTUAL_PATH ADDRESS: describes that line of both files.
format_mismatch() {
    local expected_path=$1 actual_path=$2 address=$3
    local expected actual
    expected=$(format_line_at "$expected_path" "$address") || return
    actual=$(format_line_at "$actual_path" "$address") || return
    printf '%s\n' "expected $expected, got $actual"
}

# Prints the number of the first line that differs, or that one of the files lacks.
find_first_mismatch() {
    local expected_path=$1 actual_path=$2
    local line_number=1 expected actual
    while IFS='' read -r expected <&3 && IFS='' read -r actual <&4; do
        [[ $expected == "$actual" ]] || break
        line_number=$((line_number + 1))
    done 3<"$expected_path" 4<"$actual_path"
    echo "$line_number"
}

# print_input_warning INPUT_PATH: prints its first line with a non-numeric byte, if it has one.
print_input_warning() {
    local input_path=$1
    local escaped_path=$work_directory/input-line.escaped
    local line_number text
    line_number=$(find_non_numeric_line "$input_path") || return
    [[ -n $line_number ]] || return 0
    print_non_numeric_line "$input_path" "$line_number" >"$escaped_path" || return
    text=$(format_line_at "$escaped_path" 1) || return
    print_line '  The input has non-numeric characters, which your solution may fail to parse.'
    print_line "  line $line_number: $text"
}

# Prints the number of the first line with a non-numeric byte, or nothing.
find_non_numeric_line() {
    local input_path=$1
    sed -n "/[^$NUMERIC_BYTES]/ { =; q; }" <"$input_path"
}

print_non_numeric_line() {
    local input_path=$1 line_number=$2
    sed -n "${line_number}p" <"$input_path" |
        strip_trailing_cr |
        trim_to_non_numeric_byte |
        escape_nonprintable
}

# Copies a line from 40 bytes before its first non-numeric byte, so that truncation keeps that byte.
trim_to_non_numeric_byte() {
    sed -E "s/^[$NUMERIC_BYTES]+([$NUMERIC_BYTES]{40}[^$NUMERIC_BYTES])/...\\1/"
}

# format_line_at PATH ADDRESS: ADDRESS is a line number, or $ for the last line, as in sed.
format_line_at() {
    local path=$1 address=$2
    sed -n "${address}p" <"$path" | cut -b "1-$((MAX_LINE_BYTES + 1))" | format_line
}

# Formats the line on stdin, if there is one. A number or a roll needs no quotes.
format_line() {
    local text
    # `read` also fails on a line with no newline, and macOS's cut adds none.
    if ! IFS='' read -r text && [[ -z $text ]]; then
        echo 'nothing'
    elif [[ -z $text ]]; then
        echo 'an empty line'
    elif ((${#text} > MAX_LINE_BYTES)); then
        printf '"%s..."\n' "${text:0:MAX_LINE_BYTES}"
    elif [[ $text =~ ^[-0-9A-Z]+$ ]]; then
        printf '%s\n' "$text"
    else
        printf '"%s"\n' "$text"
    fi
}
