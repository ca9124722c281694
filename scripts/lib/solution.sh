# shellcheck shell=bash disable=SC2034 # No script reads every shared variable.
# Classifies the SOLUTION argument, and prepares the COMMAND that runs it.

# Shared. Set by prepare_solution.
solution_kind=none     # source, binary, script or command
solution_name=''       # its name in reports
solution_command=''    # the COMMAND that runs it
solution_executable='' # a file that does the same with no shell, or empty if there is none
solution_time_limit=${TIME_LIMIT:-$DEFAULT_TIME_LIMIT} # in seconds, for the reference solver too

# classify_solution SOLUTION: prints its kind, or else why it cannot run: not-executable,
# unsupported or missing.
classify_solution() {
    local solution=$1
    local path
    path=$(resolve_solution_path "$solution")
    if [[ ! -f $path ]]; then
        if [[ -e $solution ]]; then
            echo unsupported
        elif [[ ! -L $solution ]] && is_command_line "$solution"; then # A broken link is missing.
            echo command
        else
            echo missing
        fi
    elif [[ -x $path ]] && is_native_binary "$path"; then
        echo binary
    elif [[ -x $path && $(detect_language "$path") != python ]] && has_shebang "$path"; then
        echo script # A shebang is a habit in Python, so a .py file stays a source.
    elif has_source_extension "$path"; then
        echo source
    elif has_executable_header "$path"; then
        echo not-executable
    elif [[ -x $path ]] && has_shell_script_name "$path"; then
        echo script
    else
        echo unsupported
    fi
}

is_runnable() {
    local solution=$1
    [[ $(classify_solution "$solution") =~ ^(source|binary|script|command)$ ]]
}

# validate_solution SOLUTION: returns only if it can run. It builds nothing.
validate_solution() {
    local solution=$1
    local kind
    local supported='an executable program, nor a .cpp, .java, .py or .rs source'
    local hint='give one of those, or a command line in quotes'
    kind=$(classify_solution "$solution") || exit_script 2
    case $kind in
        not-executable) die "not an executable program: $solution (chmod +x it)" ;;
        unsupported) die "not $supported: $solution ($hint)" ;;
        missing) die_with_missing_solution "$solution" ;;
    esac
}

die_with_missing_solution() {
    local solution=$1
    if [[ $solution != *' '* ]] && has_source_extension "$solution"; then
        die "no such source file: $solution"
    elif [[ $solution != *' '* && $solution == */* ]]; then # It can only be a path.
        die "no such file or directory: $solution"
    else
        die "not an executable program: $solution (no such file or command)"
    fi
}

# prepare_solution SOLUTION: builds it, if it is a source, and sets the shared variables.
prepare_solution() {
    local solution=$1
    local path default_time_limit=$DEFAULT_TIME_LIMIT
    path=$(resolve_solution_path "$solution")
    solution_kind=$(classify_solution "$solution") || exit_script 2
    solution_name=$solution
    solution_executable=''
    case $solution_kind in
        source)
            set_up_source "$path" "$solution"
            solution_command=$language_command
            solution_executable=$language_executable
            default_time_limit=$language_time_limit
            ;;
        binary)
            solution_name=$(quote_words "$path")
            solution_executable=$(get_absolute_path "$path")
            solution_command=$(format_judge_command "$solution_executable")
            ;;
        script)
            solution_name=$(quote_words "$path")
            solution_command=$(quote_words "$path")
            if has_shebang "$path"; then # Without one, only a shell can run it.
                solution_executable=$path
            fi
            ;;
        command) solution_command=$solution ;;
        *) die "cannot run $solution" ;; # It has changed since validate_solution.
    esac
    solution_time_limit=${TIME_LIMIT:-$default_time_limit}
}

# has_judge_environment KIND: it runs in an empty directory, with a judge's stack limit. A script or
# a command line keeps the user's directory, since it may name files by relative paths.
has_judge_environment() {
    local kind=$1
    [[ $kind == source || $kind == binary ]]
}

# resolve_solution_path SOLUTION: prints the path that it names, here or else on the PATH.
resolve_solution_path() {
    local solution=$1
    local command_path
    if [[ $solution == */* ]]; then
        printf '%s\n' "$solution"
    elif [[ -f $solution ]]; then
        printf '%s\n' "./$solution"
    else
        command_path=$(type -P -- "$solution")
        if [[ -x $command_path ]]; then # `type` also finds a file that is not executable.
            printf '%s\n' "$command_path"
        fi
    fi
}

# has_executable_header PATH: permissions would not tell, since some file systems mark every file
# executable.
has_executable_header() {
    local path=$1
    is_native_binary "$path" || has_shebang "$path"
}

# has_shell_script_name PATH: its extension is .sh, or it has none. Bash must not run a sol.c that
# a file system has marked executable.
has_shell_script_name() {
    local path=$1
    case ${path##*/} in
        *.sh) return 0 ;;
        ?*.*) return 1 ;; # any other extension
        *) return 0 ;;
    esac
}

is_native_binary() {
    local path=$1
    local header elf_type_offset=32 macho_type_offset=24 # in hexadecimal digits
    local object_file_type=01                            # as from g++ -c
    [[ -f $path ]] || return 1
    header=$(od -An -tx1 -N17 <"$path") || die "cannot read $path"
    header=${header//[[:space:]]/}
    case $header in
        7f454c46*) [[ ${header:elf_type_offset:2} != "$object_file_type" ]] ;;
        cffaedfe*) [[ ${header:macho_type_offset:2} != "$object_file_type" ]] ;;
        cafebabe0000000*) return 0 ;; # Universal Mach-O. A Java class has its version here.
        4d5a*) return 0 ;;            # Windows
        *) return 1 ;;
    esac
}

# is_command_line TEXT: it has a space, and its first word is a command, or shell syntax like A=1.
# A missing source, such as "[16985] maze.cpp" or "it's mine.py", is not one.
is_command_line() {
    local text=$1
    local first_word file_name_punctuation='[][_./+-]'
    [[ $text == *' '* && $text =~ [^[:space:]]+ ]] || return 1
    first_word=${BASH_REMATCH[0]}
    if has_source_extension "$text" && ! is_valid_shell "$text"; then
        return 1
    fi
    if [[ ${first_word//$file_name_punctuation/} == *[[:punct:]]* ]]; then
        return 0
    fi
    # A new shell looks the word up, since this one would also find the scripts' own functions.
    "$BASH" -c "type -- $first_word" &>/dev/null
}

is_valid_shell() {
    local text=$1
    "$BASH" -n -c "$text" &>/dev/null
}

# format_quoting_hint SOLUTION NEXT_ARGUMENT: prints a hint if the two look like an unquoted command
# line: NEXT_ARGUMENT is an option or a source, or SOLUTION is on the PATH, as in `java Main`.
format_quoting_hint() {
    local solution=$1 argument=$2
    local path command_path
    path=$(resolve_solution_path "$solution")
    command_path=$(type -P -- "${solution##*/}")
    if has_source_extension "$solution" || [[ $argument =~ ^-?[0-9]*$ ]]; then
        return # A source takes no arguments, and a number is meant as COUNT.
    elif [[ $argument == *.in || -d $argument ]]; then
        return # It is a case or a directory.
    elif [[ $argument == */* && ! -e $argument ]]; then
        return # It is a mistyped path.
    elif [[ $argument == -* || $path -ef $command_path ]] || has_source_extension "$argument"; then
        echo ' (give only the source file, as in sol.py; a command line goes in quotes)'
    fi
}
