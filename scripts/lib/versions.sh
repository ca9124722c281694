# shellcheck shell=bash
# Compiles a C++ or Rust source in the first language version that accepts it. If none does, it
# selects the attempt whose errors are the source's own, and not caused by the version.

# compile_in_first_version FILE_NAME VERSION_FLAGS WORD...: runs the WORDs on that copy with each of
# the space-separated VERSION_FLAGS, oldest first. Returns only if one succeeds.
compile_in_first_version() {
    local file_name=$1 version_flags=$2
    local first_flag=${version_flags%% *}
    local flag description best_description best_reason
    local log_path=$work_directory/attempt.log best_log_path=$work_directory/best-attempt.log
    shift 2
    for flag in $version_flags; do
        description="with ${flag/gnu++2b/gnu++2b, which is C++23}"
        # list_error_positions cannot parse translated messages.
        if LANGUAGE=en run_in_build_directory "$@" "$flag" "$file_name"; then
            print_build_output
            if [[ $flag != "$first_flag" ]]; then
                warn "built $build_source_name $description. Select that version on the judge"
            fi
            return
        fi
        die_if_build_was_killed "$file_name $description"
        print_build_output 2>"$log_path"
        if [[ $flag == "$first_flag" ]] ||
            is_better_attempt "$file_name" "$log_path" "$best_log_path"; then
            mv -- "$log_path" "$best_log_path" || die_with_write_error
            best_description=$description
            best_reason=$result_reason
        fi
    done
    cat -- "$best_log_path" >&2
    die_with_build_error "$file_name $best_description" "$best_reason"
}

# is_better_attempt FILE_NAME NEW_LOG_PATH OLD_LOG_PATH: the newer version's errors are the ones to
# print. Counting errors would not tell, since one that the version causes can hide several typos.
is_better_attempt() {
    local file_name=$1 new_log_path=$2 old_log_path=$3
    local old_errors_path=$work_directory/old-errors new_errors_path=$work_directory/new-errors
    local removed_errors added_errors
    # A compiler that rejects the version flag names neither the file Main nor the function main.
    grep -q '[Mm]ain' <"$new_log_path" || return
    list_error_positions "$old_log_path" >"$old_errors_path" || return
    list_error_positions "$new_log_path" >"$new_errors_path" || return
    removed_errors=$(comm -23 "$old_errors_path" "$new_errors_path") || return
    added_errors=$(comm -13 "$old_errors_path" "$new_errors_path") || return
    [[ -n $removed_errors ]] || return
    case $file_name in
        # In C++ an error hides only later ones, so the first difference is caused by its version.
        # The lists are padded and sorted, so < compares their first positions.
        *.cpp) [[ -z $added_errors || $removed_errors < $added_errors ]] ;;
        # In Rust, a syntax error in the newer edition, such as `gen`, can hide earlier errors too.
        *.rs) [[ -z $added_errors ]] ;;
    esac
}

# list_error_positions LOG_PATH: prints LINE:COLUMN for each error in the source, padded and sorted.
list_error_positions() {
    local log_path=$1
    awk -F : '
        {
            is_cpp_error = ($1 == "Main.cpp" && $4 ~ /error$/)
            is_rust_error = ($1 ~ /--> Main\.rs$/ && previous_line ~ /^error/)
            if (is_cpp_error || is_rust_error)
                printf "%09d:%09d\n", $2, $3
            previous_line = $0
        }' <"$log_path" | sort -u
}
