# shellcheck shell=bash
# Start-up and exit. A script sources this file, which loads the other modules, and calls
# initialize_script. It must end in exit_script or die: any other exit has code 2.

set -u          # An unset variable is an error.
set -o pipefail # A pipeline fails if any command in it does.
set +o errexit +o noclobber +o noglob +o posix # The user's environment may have enabled these.
export -n SHELLOPTS                            # A solution must not inherit the options.

DEFAULT_TIME_LIMIT=2     # in seconds, unless TIME_LIMIT or a source's language overrides it
UTF8_BOM=$'\xef\xbb\xbf' # the byte order mark, which some editors put at the start of a file
NO_BREAK_SPACE=$'\xc2\xa0'

COMMON_HELP="
SOLUTION is your source file, such as sol.cpp, Main.java, sol.py or sol.rs. As on a judge, it is
built alone, and each case runs in an empty directory. SOLUTION may also be an executable file, or a
command line in quotes such as 'node sol.js'. See scripts/README.md.

C++ is built as the first of C++17, C++20 and C++23 that accepts it, and Rust as edition 2021 or
else 2024. Stderr gets the first error of each version that fails, then the version that built the
source, or else one version's full log. ONLINE_JUDGE is defined in all four languages.

TIME_LIMIT is the wall time allowed for one run, in seconds (default 2, but more for a Java or
Python source)."

# Shared. Each is set once, at start-up.
project_root=''       # the directory of Cargo.toml
testdata_directory='' # the project's cases
work_directory=''     # the absolute path of a temporary directory, removed at exit
original_lc_all=''    # the user's LC_ALL, which a solution gets

# Private.
usage_line='' # the first line of the script's help
exit_code=''  # set by exit_script

project_root=$(CDPATH='' cd -- "${BASH_SOURCE[0]%/*}/../.." && pwd) || exit 2
testdata_directory=$project_root/testdata

# Each module calls only this file and the modules above it. This file calls the first three.
source "$project_root/scripts/lib/print.sh" || exit 2
source "$project_root/scripts/lib/command.sh" || exit 2
source "$project_root/scripts/lib/execute.sh" || exit 2
source "$project_root/scripts/lib/compare.sh" || exit 2
source "$project_root/scripts/lib/build.sh" || exit 2
source "$project_root/scripts/lib/versions.sh" || exit 2
source "$project_root/scripts/lib/languages.sh" || exit 2
source "$project_root/scripts/lib/solution.sh" || exit 2
source "$project_root/scripts/lib/report.sh" || exit 2

# initialize_script HELP [ARGUMENT]...: the ARGUMENTs are the script's own.
initialize_script() {
    local help=$1 first_argument=${2-}
    usage_line=${help%%$'\n'*}
    if [[ $first_argument == -h || $first_argument == --help ]]; then
        printf '%s\n' "$help" "$COMMON_HELP"
        exit_script 0
    fi
    set_c_locale
    validate_time_limit
    create_work_directory
    initialize_run_paths
}

# In the C locale every tool accepts any bytes, and the decimal separator is a point.
set_c_locale() {
    original_lc_all=${LC_ALL-}
    # A locale that is not installed acts as C, but each new bash would warn about it again.
    if [[ -n $original_lc_all && -n $("$BASH" -c : 2>&1) ]]; then
        original_lc_all=C
    fi
    export LC_ALL=C
}

validate_time_limit() {
    local time_limit=${TIME_LIMIT:-$DEFAULT_TIME_LIMIT}
    if [[ ! $time_limit =~ ^[0-9]*\.?[0-9]+$ || $time_limit != *[1-9]* ]]; then
        die "TIME_LIMIT must be a positive number of seconds, not $time_limit"
    fi
}

create_work_directory() {
    local parent
    parent=$(get_absolute_path "${TMPDIR:-/tmp}")
    # Without a template, macOS would ignore TMPDIR.
    work_directory=$(mktemp -d "${parent%/}/maze-and-cube.XXXXXX") ||
        die "cannot create a temporary directory in $parent"
    disown -a # clean_up_on_exit kills every job, and a shell that sources the script may have some.
    trap clean_up_on_exit EXIT
    trap 'exit_script 129' HUP
    trap 'exit_script 130' INT
    trap 'exit_script 141' PIPE
    trap 'exit_script 143' TERM
}

# After some errors bash aborts the script midway, and may even exit 0. $exit_code is then empty.
clean_up_on_exit() {
    kill_all_jobs 2>/dev/null
    rm -rf -- "$work_directory"
    if [[ -z $exit_code ]]; then
        die 'aborted by a shell error'
    fi
}

# exit_script CODE
exit_script() {
    # A second signal, as from a held Ctrl-C, would abort the clean-up and leave a process alive.
    trap '' HUP INT PIPE TERM
    exit_code=$1
    exit "$exit_code"
}

warn() {
    local message=$1
    print_line "${0##*/}: $message" >&2
}

# die MESSAGE: for an invalid argument, or a failure of the script itself.
die() {
    local message=$1
    warn "$message"
    exit_script 2
}

# die_with_usage [HINT]
die_with_usage() {
    local hint=${1-}
    die "$usage_line$hint"
}

die_with_write_error() {
    die "cannot write in $work_directory"
}

is_problem_name() {
    local name=$1
    [[ $name == maze || $name == cube ]]
}
