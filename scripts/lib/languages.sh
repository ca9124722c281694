# shellcheck shell=bash disable=SC2034 # solution.sh reads the shared variables.
# Builds a source file as a judge does. Each language has a set_up function with its flags, its
# COMMAND and its time limit.

# Shared. Set by set_up_source.
language_command=''    # the COMMAND that runs the built source
language_executable='' # a binary that does the same with no shell, or empty if there is none
language_time_limit='' # the default time limit, in seconds

# detect_language NAME: prints the language of that file extension, or nothing.
detect_language() {
    local name=$1
    case $name in
        *.cpp | *.cc | *.cxx) echo cpp ;;
        *.java) echo java ;;
        *.py) echo python ;;
        *.rs) echo rust ;;
    esac
}

has_source_extension() {
    local name=$1
    [[ -n $(detect_language "$name") ]]
}

# has_shebang PATH: the #![allow(unused)] that starts a Rust source is not one.
has_shebang() {
    local path=$1
    local prefix=''
    [[ -f $path ]] || return 1
    IFS='' read -r -n 3 prefix <"$path"
    [[ $prefix == '#!'* && $prefix != '#![' ]]
}

# set_up_source PATH NAME: builds the source, and sets the shared variables.
set_up_source() {
    local path=$1 name=$2
    create_build_directory "$path" "$name"
    language_executable=''
    language_time_limit=$DEFAULT_TIME_LIMIT
    case $(detect_language "$path") in
        cpp) set_up_cpp ;;
        rust) set_up_rust ;;
        java) set_up_java ;;
        python) set_up_python ;;
    esac
}

# format_judge_command WORD...: prints a COMMAND that runs the WORDs with a judge's stack limit, in
# an empty directory.
format_judge_command() {
    local command
    command=$(format_command_in_directory "$run_working_directory" "$@")
    printf '%s\n' "$SET_STACK_LIMIT_COMMAND && $command"
}

set_up_cpp() {
    # A Mac's g++ is Apple's clang, which defaults to C++98 up to version 16. gnu++2b is C++23, in
    # the spelling that older compilers also accept.
    local version_flags='-std=gnu++17 -std=gnu++20 -std=gnu++2b'
    local flags=(
        -O2            # Unoptimised, a solution that is fast enough for a judge may get TLE.
        -DONLINE_JUDGE # It disables a freopen under #ifndef ONLINE_JUDGE.
        -DBOJ          # Baekjoon defined this too.
    )
    compile_to_executable Main.cpp "$version_flags" g++ "${flags[@]}"
}

set_up_rust() {
    # The default edition is 2015, which lacks TryFrom in its prelude, for example.
    local version_flags='--edition=2021 --edition=2024'
    local flags=(
        -O                 # Most judges optimise, and without it Rust is many times slower.
        --cfg ONLINE_JUDGE # It disables code under #[cfg(not(ONLINE_JUDGE))].
    )
    compile_to_executable Main.rs "$version_flags" rustc "${flags[@]}"
}

# compile_to_executable FILE_NAME VERSION_FLAGS COMPILER FLAG...
compile_to_executable() {
    local file_name=$1 compiler=$3
    require_tool "$compiler"
    copy_source "$file_name"
    compile_in_first_version "$@" -o Main
    language_executable=$build_directory/Main
    require_exec_permission "$language_executable"
    language_command=$(format_judge_command "$language_executable")
}

set_up_java() {
    local environment=(
        LC_ALL=C.UTF-8     # In the C locale, Java cannot open a path or class with a Korean name.
        MALLOC_ARENA_MAX=2 # An arena for each collector thread could exhaust a server's ulimit -v.
    )
    local disable_perf_data=-XX:-UsePerfData # A killed JVM would leave a file in /tmp/hsperfdata_*.
    local compiler_flags=(
        -encoding UTF-8 # Up to Java 17 the default is ASCII, where that locale is not installed.
        -cp .           # The user's CLASSPATH is ignored.
        -sourcepath ''  # Otherwise, where Main is used but not declared, Main.java is read twice.
        -d .            # A class in a package goes to a subdirectory, so it cannot pass for Main.
        "-J$disable_perf_data"
    )
    local runtime_flags=(
        -cp "../../${build_directory##*/}" # It is relative, since a colon in TMPDIR would split it.
        -DONLINE_JUDGE=true                # Boolean.getBoolean would read an empty value as false.
        -Xss64m                            # As on Codeforces.
        -DBOJ=1 -Dfile.encoding=UTF-8      # As on Baekjoon.
        "$disable_perf_data"
        -XX:+DisplayVMOutputToStderr       # On stdout, the JVM's messages would be judged too.
        -Xlog:all=off:stdout               # So would its log. A log file is unaffected.
        -Xlog:all=warning:stderr           # The log's warnings go to stderr instead.
        -XX:+IgnoreUnrecognizedVMOptions   # Java 8 has no -Xlog.
    )
    require_tool javac
    require_tool java
    compile_java env "${environment[@]}" javac "${compiler_flags[@]}"
    language_command=$(format_judge_command env "${environment[@]}" java "${runtime_flags[@]}" Main)
    language_time_limit=5
}

# compile_java WORD...: for a public class with another name, javac says to rename the file, which
# would not help. So a failed build is retried with no public class, to find the real error.
compile_java() {
    local main_class_path=$build_directory/Main.class
    copy_source Main.java
    if run_in_build_directory "$@" Main.java && [[ -f $main_class_path ]]; then
        print_build_output
        return
    fi
    die_if_build_was_killed Main.java
    copy_source Main.java 's/public[[:space:]]+(final[[:space:]]+)?class/class/g'
    compile_source Main.java "$@"
    [[ -f $main_class_path ]] || die "$build_source_name needs a class Main, with no package"
    die "$build_source_name may have no public class but Main"
}

set_up_python() {
    if [[ -x $build_source_path ]] && has_shebang "$build_source_path"; then
        configure_from_shebang
    else
        # -I ignores PYTHONPATH and what `pip install --user` added, which a judge would not have.
        configure_python_interpreter python3 -I
    fi
    language_time_limit=8
}

# Uses the interpreter in the shebang, which may follow `env` or `env -S`.
configure_from_shebang() {
    local shebang words interpreter interpreter_index=0
    IFS=$'\r' read -r shebang <"$build_source_path" # A Windows file ends the line in CRLF.
    read -r -a words <<<"${shebang#'#!'}"
    ((${#words[@]} > 0)) || die "the shebang of $build_source_name names no interpreter"
    words[0]=$(get_absolute_path "${words[0]}")
    case "${words[0]##*/} ${words[1]-}" in
        'env -S') interpreter_index=2 ;;
        'env '*) interpreter_index=1 ;;
    esac
    # After env there may be nothing, or an assignment such as A=/lib/python.
    interpreter=${words[interpreter_index]-}
    if [[ $interpreter =~ (^|/)(python|pypy)[0-9.]*$ && $interpreter != [A-Z]*=* ]]; then
        configure_python_interpreter "${words[@]:interpreter_index}"
    else
        configure_generic_interpreter "${words[@]}"
    fi
}

# configure_generic_interpreter INTERPRETER [WORD]...: it gets no extra flag. It is tested on an
# empty source.
configure_generic_interpreter() {
    local interpreter=$1
    require_tool "$interpreter"
    true >"$build_directory/Main.py" || die_with_write_error
    run_in_build_directory "$@" Main.py || die_with_interpreter_error
    copy_source Main.py
    set_interpreter_command "$@"
}

# configure_python_interpreter INTERPRETER [FLAG]...: it may be a slow shim, such as pyenv's, that
# selects a Python by the current directory. So it runs once, in the user's, to print that path.
configure_python_interpreter() {
    local interpreter=$1
    local python_path
    local print_executable='import sys; print(sys.executable)'
    local decode_source='with open("Main.py", "rb") as file: file.read().decode("utf-8")'
    shift
    require_tool "$interpreter"
    run_build_step "$(quote_words "$interpreter" "$@" -c "$print_executable")" ||
        die_with_interpreter_error
    python_path=$(get_absolute_path "$(<"$run_stdout_path")") # A relative PATH makes it relative.
    [[ -f $python_path ]] || die "sys.executable of $interpreter is not a file"
    copy_source Main.py
    compile_source Main.py "$python_path" "$@" -m py_compile # It finds a syntax error.
    if ! has_encoding_declaration; then # A run then requires UTF-8, even in a comment.
        compile_source Main.py "$python_path" "$@" -c "$decode_source"
    fi
    set_interpreter_command "$python_path" "$@"
}

# Python looks for one in lines 1 and 2, but not after any code.
has_encoding_declaration() {
    local code_line='^[[:space:]]*[^#[:space:]]'
    [[ $(sed -n "/$code_line/q; 1,2p" <"$build_directory/Main.py") == *coding[:=]* ]]
}

# set_interpreter_command WORD...: each run gets its own copy of the source, since it may create a
# file beside __file__.
set_interpreter_command() {
    language_command=$(quote_words cp "$build_directory/Main.py" "$run_directory")
    language_command+=' && export ONLINE_JUDGE=1' # As on Luogu.
    language_command+=" && $(format_judge_command "$@" "$run_directory/Main.py")"
}

die_with_interpreter_error() {
    print_build_output
    die "cannot start the interpreter of $build_source_name ($result_reason)"
}
