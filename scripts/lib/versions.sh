# shellcheck shell=bash
# Compiles a C++ or Rust source in the first language version that accepts it. Every failed attempt
# prints its first error, since no rule can tell which version the source was written for.

# An error of rustc, or of g++ or its assembler. Quoted source starts with a space or a digit.
COMPILER_ERROR_PATTERN='^error|^[^ 0-9].* [Ee]rror: '
# A linker names the cause without the word "error". The last form is that of macOS.
LINKER_ERROR_PATTERN=': undefined reference to |: relocation truncated |, referenced from:$'

# compile_in_first_version FILE_NAME VERSION_FLAGS WORD...: runs the WORDs on that copy with each of
# the space-separated VERSION_FLAGS, oldest first. Returns only if one succeeds.
compile_in_first_version() {
    local file_name=$1 version_flags=$2
    local flag description log_path first_error
    local best_description best_reason best_log_path=''
    shift 2
    for flag in $version_flags; do
        description="with ${flag/gnu++2b/gnu++2b, which is C++23}"
        # The error patterns do not match translated messages.
        if LANGUAGE=en run_in_build_directory "$@" "$flag" "$file_name"; then
            print_build_output
            warn "built $build_source_name $description"
            return
        fi
        die_if_build_was_killed "$file_name $description"
        log_path=$work_directory/attempt$flag.log
        print_build_output 2>"$log_path"
        first_error=$(find_first_error "$log_path")
        warn "$build_source_name failed $description: ${first_error:-$result_reason}"
        if [[ -z $best_log_path ]] || is_better_attempt "$log_path" "$best_log_path"; then
            best_description=$description
            best_reason=$result_reason
            best_log_path=$log_path
        fi
    done
    cat -- "$best_log_path" >&2
    die_with_build_error "$file_name $best_description" "$best_reason"
}

# find_first_error LOG_PATH: prints it, if any, with the position that rustc puts on the next line.
find_first_error() {
    local log_path=$1
    grep -A 1 -E "$COMPILER_ERROR_PATTERN|$LINKER_ERROR_PATTERN" <"$log_path" | awk '
        NR == 1 { error = $0 }
        NR == 2 && $1 == "-->" { error = $2 ": " error }
        END { print error }'
}

# is_better_attempt NEW_LOG_PATH OLD_LOG_PATH: the newer version has fewer errors, or as many and a
# different first one. It selects the log to print in full.
is_better_attempt() {
    local new_log_path=$1 old_log_path=$2
    local new_error_count old_error_count
    # A compiler that rejects the version flag names neither the file Main nor the function main.
    grep -q '[Mm]ain' <"$new_log_path" || return
    new_error_count=$(grep -c -E "$COMPILER_ERROR_PATTERN" <"$new_log_path")
    old_error_count=$(grep -c -E "$COMPILER_ERROR_PATTERN" <"$old_log_path")
    if ((new_error_count == old_error_count)); then
        [[ $(find_first_error "$new_log_path") != "$(find_first_error "$old_log_path")" ]]
    else
        ((new_error_count < old_error_count))
    fi
}
