# shellcheck shell=bash
# Runs compilers: on the project's own Rust, and on a copy of a solution's source, alone in a build
# directory.

BUILD_TIMEOUT=60 # in seconds, for one step of a solution's build

# Shared. Set by create_build_directory.
build_source_path='' # the user's file
build_source_name='' # its name in messages
build_directory=''   # where its copy is built

# build_solver OUTPUT_PATH PROBLEM [FLAG]
build_solver() {
    local output_path=$1 problem=$2
    shift 2
    build_project_binary "$output_path" "$project_root/src/bin/$problem.rs" "$@"
}

# build_project_binary OUTPUT_PATH SOURCE_PATH [FLAG]: compiles one file alone, as a judge does.
# Nothing is cached between calls of the script, so the binary is never stale.
build_project_binary() {
    local output_path=$1
    local search_path
    shift
    search_path=$(get_absolute_search_path)
    (
        cd "$project_root" || exit # As with Cargo, rustup then selects the project's toolchain.
        # After Ctrl-C, the linker may leave a file in TMPDIR.
        PATH=$search_path TMPDIR=$work_directory rustc --edition 2024 -o "$output_path" "$@" >&2
    ) || die 'the build failed. The project needs Rust 1.100'
    require_exec_permission "$output_path"
}

require_exec_permission() {
    local path=$1
    local hint='set TMPDIR to a directory that is not mounted noexec'
    [[ -x $path ]] || die "cannot run a program in ${work_directory%/*}: $hint"
}

# create_build_directory SOURCE_PATH SOURCE_NAME
create_build_directory() {
    build_source_path=$1
    build_source_name=$2
    build_directory=$(mktemp -d "$work_directory/build.XXXXXX") || die_with_write_error
}

require_tool() {
    local tool=$1
    type -P -- "$tool" >/dev/null || die "cannot find $tool, which $build_source_name needs"
}

# copy_source FILE_NAME [SED_COMMAND]: the fixed FILE_NAME is one that no compiler can misread. Like
# a pasted source, the copy has no byte order mark, which javac would reject.
copy_source() {
    local file_name=$1 sed_command=${2-}
    sed -E "1s/^$UTF8_BOM//; $sed_command" <"$build_source_path" >"$build_directory/$file_name" ||
        die "cannot copy $build_source_name"
}

# compile_source FILE_NAME WORD...: runs the WORDs on that copy. Returns only if they succeed.
compile_source() {
    local file_name=$1
    shift
    run_in_build_directory "$@" "$file_name"
    print_build_output
    [[ $result_verdict == AC ]] || die_with_build_error "$file_name" "$result_reason"
}

# die_if_build_was_killed ATTEMPT: a step that timed out or got a signal must not be retried.
die_if_build_was_killed() {
    local attempt=$1
    if [[ $result_verdict == TLE ]] || is_signal_status "$run_exit_status"; then
        print_build_output
        die_with_build_error "$attempt" "$result_reason"
    fi
}

# die_with_build_error ATTEMPT REASON: ATTEMPT is the copy's file name, and its version if any.
die_with_build_error() {
    local attempt=$1 reason=$2
    local hint=''
    if has_invalid_utf8 "$build_source_path"; then
        hint='. It is not UTF-8: save it as UTF-8'
    fi
    die "cannot build $build_source_name alone, as $attempt ($reason)$hint"
}

has_invalid_utf8() {
    local path=$1
    # The iconv of macOS can fail on valid text if it writes to /dev/null.
    iconv -f UTF-8 -t UTF-8 <"$path" &>"$work_directory/decoded"
    (($? == 1)) # A missing iconv gives 127.
}

# run_in_build_directory WORD...
run_in_build_directory() {
    run_build_step "$(format_command_in_directory "$build_directory" "$@")"
}

# run_build_step COMMAND: it is an ordinary run, so a timeout or a signal kills all its processes.
run_build_step() {
    local command=$1
    run_command "$command" /dev/null "$BUILD_TIMEOUT"
    [[ $result_verdict == AC ]]
}

# Prints the last step's output, such as a warning, on stderr. The awk adds a missing final newline.
print_build_output() {
    awk '{ print }' "$run_stdout_path" "$run_stderr_path" |
        strip_trailing_cr |
        sanitize_control_characters >&2
}
