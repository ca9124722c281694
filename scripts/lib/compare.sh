# shellcheck shell=bash
# Compares the actual output with the expected output. Like an online judge, it ignores trailing
# white space on each line, and trailing blank lines. A person saved the expected output, so there
# it also ignores a byte order mark and trailing no-break spaces.

WHITESPACE=$' \t\r'

# The cube prints these three on the line of its first roll.
SIZE_PROMPT='Please Input the Map Size :'
START_PROMPT='Please Input the original position and direction: '
TARGET_PROMPT='Please Input the Target values: '
PROMPTS=$SIZE_PROMPT$START_PROMPT$TARGET_PROMPT

# Shared: the two normalized outputs of the last judge_command.
compare_expected_path='' # valid unless the verdict is ??
compare_actual_path=''   # valid after a WA

# judge_command COMMAND INPUT_PATH EXPECTED_PATH TIME_LIMIT: as run_command, but a different output
# is WA. If the expected output is invalid, the verdict is ??, and nothing runs.
judge_command() {
    local command=$1 input_path=$2 expected_path=$3 time_limit=$4
    compare_expected_path=$work_directory/expected
    compare_actual_path=$work_directory/actual
    if is_utf16 "$expected_path"; then
        mark_case_invalid 'the .out file is UTF-16: save it as UTF-8'
        return
    fi
    # The expected output is read before the run, since the COMMAND may overwrite its file.
    normalize_expected_output <"$expected_path" >"$compare_expected_path" ||
        die "cannot normalize $expected_path"
    if [[ ! -s $compare_expected_path ]]; then # Neither problem has an empty output.
        mark_case_invalid 'the expected output is empty'
        return
    fi
    if has_only_prompts "$compare_expected_path"; then
        mark_case_invalid 'the expected output is only prompts, as after a rejected input'
        return
    fi
    run_command "$command" "$input_path" "$time_limit"
    if [[ $result_verdict == AC ]] && ! is_actual_output_correct; then
        set_result WA "$result_elapsed"
    fi
}

mark_case_invalid() {
    local reason=$1
    set_result '??' '' "$reason"
}

# UTF-16 starts with its own byte order mark, or has a NUL byte in an ASCII character.
is_utf16() {
    local path=$1
    local first_bytes
    first_bytes=$(od -An -tx1 -N2 <"$path") || die "cannot read $path"
    [[ $first_bytes == *ff*fe* || $first_bytes == *fe*ff* || $first_bytes == *00* ]]
}

is_actual_output_correct() {
    normalize_actual_output <"$run_stdout_path" >"$compare_actual_path" ||
        die 'cannot normalize the actual output'
    cmp -s -- "$compare_actual_path" "$compare_expected_path"
    case $? in
        0) return 0 ;;
        1) return 1 ;;
        *) die 'cannot compare the actual output with the expected output' ;;
    esac
}

# Normalizes stdin to stdout. The pattern starts at the last byte to keep, since a bare
# `[$WHITESPACE]+$` is retried from every byte of a long run of spaces, which takes hours.
normalize_actual_output() {
    normalize_lines "/[$WHITESPACE]\$/ s/(^|[^$WHITESPACE])[$WHITESPACE]+\$/\\1/"
}

# Normalizes stdin to stdout. A no-break space is the bytes C2 A0, but A0 also ends some letters.
normalize_expected_output() {
    local c2=$'\xc2' a0=$'\xa0'
    local kept="[^$WHITESPACE$a0]|[^$c2]$a0"
    local ignored="[$WHITESPACE]|$NO_BREAK_SPACE"
    normalize_lines "1s/^$UTF8_BOM//; s/(^|$kept)($ignored)+\$/\\1/"
}

# normalize_lines SED_SCRIPT: prints the edited stdin, up to its last non-empty line.
normalize_lines() {
    local sed_script=$1
    local edited_path=$work_directory/edited
    sed -E "$sed_script" >"$edited_path" || return
    echo >>"$edited_path" || return # The last line may have had no newline.
    strip_trailing_blank_lines "$edited_path"
}

# strip_trailing_blank_lines PATH: prints the file up to its last non-empty line.
strip_trailing_blank_lines() {
    local path=$1
    local last_line_number
    # Not /./, since in some regex libraries a dot does not match a NUL byte.
    last_line_number=$(sed -n '/^$/ !=' <"$path" | tail -n 1) || return
    if [[ -n $last_line_number ]]; then
        head -n "$last_line_number" <"$path"
    fi
}

has_leading_prompts() {
    local path=$1
    local prefix
    IFS='' read -r -n "${#PROMPTS}" prefix <"$path"
    [[ $prefix == "$PROMPTS" ]]
}

# has_only_prompts PATH: the file is normalized, so a prompt may have lost its trailing space.
has_only_prompts() {
    local path=$1
    local any_prompt="$SIZE_PROMPT|$START_PROMPT?|$TARGET_PROMPT?"
    local other_line_numbers
    other_line_numbers=$(sed -E -n "/^($any_prompt)*\$/ !=" <"$path") || die "cannot read $path"
    [[ -z $other_line_numbers ]]
}

# Copies stdin to stdout without the leading $PROMPTS, whose trailing space is optional.
strip_prompts() {
    sed -E "1s/^$PROMPTS?//"
}
