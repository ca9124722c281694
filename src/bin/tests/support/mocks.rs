//! Mock commands, and hooks into the scripts.

use super::read_project_file;
use super::scratch::Scratch;
use std::process::Command;

/// The arguments of the scripts' own calls of `sleep`, in seconds.
const POLL_INTERVAL: &str = "0.05";
const BUILD_TIMEOUT: &str = "60";

/// `wait_until COMMAND...` retries COMMAND until it succeeds, with a timeout of about a minute.
const WAIT_UNTIL: &str = r#"
    for attempt in $(seq 3000); do
        "$@" 2> /dev/null && exit 0
        command -p sleep 0.02
    done
    exit 1"#;

/// `has_exited PID` succeeds if that process is gone, or is a zombie. A slim Linux has no `ps`.
const HAS_EXITED: &str = r#"
    [ "$1" -gt 0 ] || exit 2
    kill -0 "$1" || exit 0
    if [ "$(uname)" = Linux ]; then
        grep -q '^State:.Z' "/proc/$1/status"
    else
        ps -o stat= -p "$1" | grep -q Z
    fi"#;

/// Wraps `rustc --edition YEAR -o OUTPUT SOURCE [FLAG]`. Many tests build the same small programs,
/// so each is built once and then copied from a cache beside the scratch directories.
pub const CACHING_RUSTC: &str = r#"
    case $* in *Main.rs*) PATH=${PATH#*:} exec rustc "$@"; esac # a solution's source
    [ "$1 $3" = '--edition -o' ] || exec sh -c 'echo "unexpected arguments: $0" >&2; exit 1' "$*"
    year=$2 output=$4 source=$5 flag=$6
    cache=${0%/*}/../../builds
    entry="$cache/$(echo "$year $flag" | cat - "$source" | cksum)"
    [ -e "$entry" ] && exec cp "$entry" "$output"
    PATH=${PATH#*:} rustc "$@" || exit
    mkdir -p "$cache" && cp "$output" "$entry.$$" && mv "$entry.$$" "$entry""#;

impl Scratch {
    /// Adds the commands `wait_until` and `has_exited`.
    pub fn install_wait_helpers(&self) {
        self.write_script("bin/wait_until", WAIT_UNTIL);
        self.write_script("bin/has_exited", HAS_EXITED);
    }

    /// Mocks the watchdog's `sleep`, so that a limit expires when the file `timeout-trigger`
    /// appears. The command `hang` creates that file, and then keeps running. The file
    /// `sleep-argument` holds the last limit.
    pub fn mock_sleep(&self) {
        assert_module_contains("execute.sh", &format!("poll_interval={POLL_INTERVAL}\n"));
        let sleep = format!(
            r#"if [ "$1" = {POLL_INTERVAL} ]; then
                command -p sleep "$1"
            else
                echo "$1" > sleep-argument
                wait_until rm timeout-trigger
            fi"#
        );
        self.install_wait_helpers();
        self.write_script("bin/sleep", &sleep);
        self.write_script("bin/hang", "touch timeout-trigger; command -p sleep 100");
    }

    /// Makes every time limit expire at once, but not the timeout of a build.
    pub fn mock_immediate_timeout(&self) {
        assert_module_contains("execute.sh", &format!("poll_interval={POLL_INTERVAL}\n"));
        assert_module_contains("build.sh", &format!("BUILD_TIMEOUT={BUILD_TIMEOUT} "));
        let sleep =
            format!("case $1 in {POLL_INTERVAL} | {BUILD_TIMEOUT}) command -p sleep $1; esac");
        self.write_script("bin/sleep", &sleep);
    }

    /// Makes a script run `code` after it starts `job`, which is `timer` or `watchdog`, and before
    /// it records that process id.
    pub fn install_job_start_hook(&mut self, job: &str, code: &str) {
        let assignment = format!("{job}_pid=$!");
        assert_module_contains("execute.sh", &assignment);
        let hook = format!(
            r#"run_hook() {{
                if [[ $BASH_COMMAND == '{assignment}' ]]; then
                    {code}
                fi
            }}
            set -o functrace
            trap run_hook DEBUG"#
        );
        self.write_file("hook", hook);
        self.set_env("BASH_ENV", "./hook");
    }
}

/// For a test that depends on `text` in a file of `scripts/lib`: it fails at once after a rename.
#[track_caller]
pub fn assert_module_contains(module: &str, text: &str) {
    let source = read_project_file(&format!("scripts/lib/{module}"));
    assert!(source.contains(text), "{text:?} is not in {module}");
}

#[test]
fn has_exited_distinguishes_live_process_from_zombie_and_reaped_process() {
    let scratch = Scratch::new();
    scratch.install_wait_helpers();
    let mut child = Command::new("sleep").arg("100").spawn().unwrap();
    let has_exited = format!("has_exited {}", child.id());
    let while_alive = scratch.run_bash(&has_exited);
    child.kill().unwrap();
    while_alive.assert_exit_code(1);

    scratch.assert_succeeds(&format!("wait_until {has_exited}")); // a zombie until the `wait`
    child.wait().unwrap();
    scratch.assert_succeeds(&has_exited);
    scratch.run_bash("has_exited ''").assert_exit_code(2);
}
