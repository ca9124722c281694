# shellcheck shell=bash disable=SC2034 # Other modules read the shared variables.
# Runs a COMMAND under the time and output limits, and records its result.
#
# A run has two background jobs, each a process group leader. The timer runs the COMMAND and times
# it. The watchdog kills the timer at a limit, since macOS has no `timeout`. Ctrl-Z suspends the
# script but neither job, so it changes no elapsed time and no verdict.

# Shared: the last result. Only set_result writes it.
result_verdict='' # AC, WA, RE, TLE, or ?? for an invalid case
result_elapsed='' # the wall time in seconds, or empty if none was measured
result_reason=''  # the cause of an RE, TLE or ??

# Shared.
run_directory=''            # recreated for each run
run_working_directory=''    # an empty directory in $run_directory, where a solution starts
run_output_directory=''     # The output limit applies to every file in it.
run_stdout_path=''          # the last run's stdout
run_stderr_path=''          # the last run's stderr
run_exit_status=''          # the last run's exit status
run_exceeded_time_limits='' # each time limit that has caused a TLE, after a space

# Private.
timer_pid=''             # empty between runs
watchdog_pid=''          # empty between runs
timer_log_path=''        # the timer's stderr
timed_out_marker_path='' # exists if the watchdog reached the time limit
killed_marker_path=''    # exists if the watchdog began to kill the run, for any reason

initialize_run_paths() {
    run_directory=$work_directory/run
    run_working_directory=$run_directory/empty
    run_output_directory=$work_directory/outputs
    run_stdout_path=$run_output_directory/stdout
    run_stderr_path=$run_output_directory/stderr
    timer_log_path=$work_directory/timer-log
    timed_out_marker_path=$work_directory/timed-out
    killed_marker_path=$work_directory/killed
}

# set_result VERDICT ELAPSED [REASON]
set_result() {
    result_verdict=$1
    result_elapsed=$2
    result_reason=${3-}
}

# run_command COMMAND INPUT_PATH TIME_LIMIT: sets the result to AC, RE or TLE. AC means only that
# COMMAND exited 0 within the limits.
run_command() {
    local command=$1 input_path=$2 time_limit=$3
    [[ -r $input_path ]] || die "cannot read $input_path"
    reset_run_files || die_with_write_error
    {
        start_run "$command" "$input_path" "$time_limit"
        wait "$timer_pid"
        run_exit_status=$?
        stop_run
    } 2>/dev/null # Bash reports each killed job on stderr.
    determine_result "$run_exit_status" "$time_limit"
}

# The old files are removed, not truncated: a process from an earlier run may still write to them.
reset_run_files() {
    rm -rf "$run_directory" "$run_output_directory" \
        "$timer_log_path" "$timed_out_marker_path" "$killed_marker_path" || return
    mkdir -p "$run_working_directory" "$run_output_directory" || return
    true >"$run_stdout_path" || return
    true >"$run_stderr_path"
}

start_run() {
    local command=$1 input_path=$2 time_limit=$3
    trap '' TSTP # Suspending before the watchdog starts would leave the COMMAND with no limits.
    set -m       # Each job gets its own process group.
    (time_command "$command" "$input_path") 2>"$timer_log_path" &
    timer_pid=$!
    (run_watchdog "$time_limit") </dev/null >/dev/null &
    watchdog_pid=$!
    # Ctrl-Z may have stopped either job before it had its own group. %- and %+ name the two jobs:
    # after a CONT to a process id instead, bash may still count the job as stopped.
    kill -CONT %- %+
    set +m # From here, `wait` returns only when a job exits, not when kill_tree stops it.
    trap - TSTP
}

# The timer job. It exits with the COMMAND's status, and prints the elapsed time last on stderr.
time_command() {
    local command=$1 input_path=$2
    local TIMEFORMAT=%3R
    ulimit -c 0 # A crash leaves no core file.
    time LC_ALL=$original_lc_all "$BASH" -c "$command" \
        <"$input_path" >"$run_stdout_path" 2>"$run_stderr_path"
}

# The watchdog job. It also kills the run if it cannot enforce the limits, so that nothing hangs.
run_watchdog() {
    local time_limit=$1
    wait_until_limit_exceeded "$time_limit"
    true >"$killed_marker_path" # Before the kill, since the script resumes when the timer dies.
    kill_tree "$timer_pid"
}

# Returns at the time limit, at the output limit, or when `sleep` fails. After any `return`,
# run_watchdog kills the run. The `exit` ends the watchdog, and kills nothing.
# It polls the output sizes. `ulimit -f` would limit every file, and .NET creates a huge one.
wait_until_limit_exceeded() {
    local time_limit=$1
    local sleep_pid poll_interval=0.05
    sleep "$time_limit" &
    sleep_pid=$!
    while is_running "$sleep_pid"; do
        sleep "$poll_interval" || return
        is_running "$timer_pid" || exit # The script must have been killed, and the run is over.
        [[ -z $(find_oversized_output) ]] || return
    done
    wait "$sleep_pid" || return
    true >"$timed_out_marker_path"
}

is_running() {
    local pid=$1
    kill -0 "$pid"
}

# Prints the path of each output that exceeds 64 MiB.
find_oversized_output() {
    find "$run_output_directory/" -type f -size +65536k
}

# Ends the current run, if there is one.
stop_run() {
    # The watchdog is killed first, so that it cannot create a marker for a finished run.
    [[ -z $watchdog_pid ]] || kill -KILL -- "-$watchdog_pid"
    # Even if the timer has exited, the COMMAND may have left processes in its group.
    [[ -z $timer_pid ]] || kill_tree "$timer_pid"
    # After a bare `wait`, bash 3.2 may report the killed jobs later, between two verdicts.
    wait "$watchdog_pid" "$timer_pid"
    watchdog_pid=''
    timer_pid=''
}

# Also kills a job whose process id was never recorded, because a signal interrupted start_run.
kill_all_jobs() {
    local pid
    stop_run
    for pid in $(jobs -p); do
        kill_tree "$pid"
        wait "$pid"
    done
}

# kill_tree PID: kills that process, its descendants, and any process group that one of them leads.
kill_tree() {
    local pid=$1
    local child_pid
    # It is stopped first, so that it can neither start a child nor react to a child's exit.
    if kill -STOP "$pid"; then
        # The children are killed first, since an orphan cannot be found by its parent's id.
        for child_pid in $(pgrep -P "$pid"); do
            kill_tree "$child_pid"
        done
    fi
    kill -KILL -- "-$pid" "$pid"
}

# AC needs a measured time within the limit and an exit status of 0. There is no measured time if
# the watchdog or the COMMAND killed the timer, or if the disk is full.
determine_result() {
    local exit_status=$1 time_limit=$2
    local oversized_output elapsed
    oversized_output=$(find_oversized_output) || die 'cannot measure the size of the output'
    elapsed=$(read_elapsed_time)
    if [[ -n $oversized_output ]]; then
        set_result RE "$elapsed" "printed over 64 MiB to ${oversized_output##*/}"
    elif is_time_limit_exceeded "$elapsed" "$time_limit"; then
        set_result TLE "$elapsed" "over $time_limit s"
        record_exceeded_time_limit "$time_limit"
    elif [[ -n $elapsed && $exit_status -eq 0 ]]; then
        set_result AC "$elapsed"
    elif [[ -z $elapsed && -e $killed_marker_path ]]; then
        die 'cannot enforce the time limit: sleep failed, or the disk is full'
    elif [[ -n $elapsed ]] || is_signal_status "$exit_status"; then
        set_result RE "$elapsed" "$(describe_exit_status "$exit_status")"
    else
        die "cannot record the time in $work_directory: is the disk full?"
    fi
}

# Prints the timer's last line, if that is a time. A trace or a crash report may precede it.
read_elapsed_time() {
    local log last_line
    log=$(<"$timer_log_path")
    last_line=${log##*$'\n'}
    if [[ $last_line =~ ^[0-9]+\.[0-9]{3}$ ]]; then
        echo "$last_line"
    fi
}

# The watchdog can be delayed, so a measured time takes precedence over its marker.
is_time_limit_exceeded() {
    local elapsed=$1 time_limit=$2
    local padded_elapsed padded_limit
    if [[ -z $elapsed ]]; then
        [[ -e $timed_out_marker_path ]]
    else
        # Bash has no floating-point comparison, but it can compare strings of equal width.
        printf -v padded_elapsed '%040.9f' "$elapsed"
        printf -v padded_limit '%040.9f' "$time_limit"
        [[ $padded_elapsed > $padded_limit ]]
    fi
}

record_exceeded_time_limit() {
    local time_limit=$1
    if [[ "$run_exceeded_time_limits " != *" $time_limit "* ]]; then
        run_exceeded_time_limits+=" $time_limit"
    fi
}

# The shell gives a process that is killed by signal N the exit status 128 + N.
is_signal_status() {
    local exit_status=$1
    ((exit_status > 128 && exit_status < 160))
}

describe_exit_status() {
    local exit_status=$1
    local signal
    if ! is_signal_status "$exit_status"; then
        echo "exit status $exit_status"
        return
    fi
    signal=$(kill -l "$exit_status")
    case $signal in
        SEGV) echo 'signal SEGV: a bad index or pointer, or a stack overflow' ;;
        FPE) echo 'signal FPE: probably a division by zero' ;;
        ABRT) echo 'signal ABRT: probably an uncaught exception or a failed assertion' ;;
        KILL) echo 'signal KILL: perhaps out of memory' ;;
        *) echo "signal $signal" ;;
    esac
}
