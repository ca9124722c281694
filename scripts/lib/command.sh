# shellcheck shell=bash
# Formats COMMANDs and the paths in them. A COMMAND is a string for `bash -c`, whether it runs a
# compiler, a solver or a solution.

# Sets the stack limit to the 256 MiB of Codeforces, or else to the hard limit.
SET_STACK_LIMIT_COMMAND='{ ulimit -S -s 262144 2>/dev/null || ulimit -S -s hard; }'

# quote_words WORD...: prints the WORDs on one line, quoted for any POSIX shell.
quote_words() {
    local word line=''
    local quoted_apostrophe="'\\''"
    for word in "$@"; do
        if [[ ! $word =~ ^[[:alnum:]_./-]+$ ]]; then
            printf -v word "'%s'" "${word//\'/$quoted_apostrophe}"
        fi
        line+=" $word"
    done
    printf '%s\n' "${line# }"
}

# format_command_in_directory DIRECTORY WORD...: prints a COMMAND that runs the WORDs in DIRECTORY,
# an absolute path. That is also their TMPDIR, so their temporary files are removed with it.
format_command_in_directory() {
    local directory=$1
    local command
    shift
    command="cd $(quote_words "$directory")"
    command+=" && export TMPDIR=$(quote_words "$directory")"
    command+=" PATH=$(quote_words "$(get_absolute_search_path)")"
    command+=" && exec $(quote_words "$@")"
    printf '%s\n' "$command"
}

# Prints $PATH with absolute entries, so that it finds the same commands from any directory.
get_absolute_search_path() {
    local entries entry search_path=''
    IFS=: read -r -a entries <<<"$PATH:" # The extra colon preserves an empty last entry.
    for entry in "${entries[@]}"; do
        if [[ $entry != '~'* ]]; then # Bash expands that to the home directory.
            entry=$(get_absolute_path "$entry")
        fi
        search_path+=:$entry
    done
    printf '%s\n' "${search_path#:}"
}

get_absolute_path() {
    local path=$1
    if [[ $path == /* ]]; then
        printf '%s\n' "$path"
    else
        printf '%s\n' "$(pwd -P)/$path" # Python would misread a .. after a symbolic link in $PWD.
    fi
}

# get_relative_path PATH: prints PATH relative to the current directory, if it is inside it.
get_relative_path() {
    local path=$1
    printf '%s\n' "${path#"$PWD"/}"
}
