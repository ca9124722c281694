//! Python sources: the interpreter, the shebang, imports and encodings.

use crate::scripts::stack_limit::assert_passes_all_scripts;
use crate::support::languages::{PYTHON, append_cp949_comment};
use crate::support::scratch::{Scratch, TWO_PASSED_SUMMARY};

/// Like pyenv's, it selects a Python by a file in the current directory. It counts its calls.
const SHIM: &str = r#"
    echo >> "$0.calls"
    [ -f .python-version ] && exec "$PWD/$(cat .python-version)/bin/python3" "$@"
    PATH=${PATH#*:} exec python3 "$@""#;

/// Returns a solution that only the Python from `create_venv` can run.
fn make_venv_only_source() -> String {
    format!("import only_here\n{}", PYTHON.correct_source)
}

/// Creates a virtual environment in `directory`, with the module `only_here`.
fn create_venv(scratch: &Scratch, directory: &str) {
    scratch.assert_succeeds(&format!(
        "python3 -m venv --without-pip '{directory}'
        cd '{directory}'/lib/*/site-packages && touch only_here.py"
    ));
}

/// Writes an executable `sol.py` that prints 12, and ends in a comment in CP949.
fn write_python_in_cp949(scratch: &Scratch, first_lines: &str) {
    let source = format!("{first_lines}\nprint(12)");
    scratch.write_executable("sol.py", append_cp949_comment(&source, "#"));
}

#[test]
fn shim_is_resolved_once_in_current_directory() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_echo_solvers();
    create_venv(&scratch, "내 환경");
    scratch.write_file(".python-version", "내 환경");
    scratch.write_script("bin/python3", SHIM);
    for shebang in [
        "",
        "#!/usr/bin/env python3",
        "#! /usr/bin/env python3\r",
        "#!/usr/bin/env -S python3 -u",
        "#!bin/python3",
    ] {
        let source = format!("{shebang}\n{}", make_venv_only_source());
        scratch.write_executable("sol.py", source);
        scratch.write_file("bin/python3.calls", "");
        let run = scratch.run_script("check.sh", &["maze", "sol.py"]);
        run.assert_exit(0, TWO_PASSED_SUMMARY);
        assert_eq!(scratch.read_file("bin/python3.calls"), "\n", "{shebang}");
    }
}

#[test]
fn virtual_environment_on_absolute_or_relative_path_applies() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    create_venv(&scratch, "내 환경");
    let run = scratch.check_source("sol.py", &make_venv_only_source());
    run.assert_exit(1, "No module named 'only_here'");

    for shebang in ["", "#!/usr/bin/env python3"] {
        let source = format!("{shebang}\n{}", make_venv_only_source());
        scratch.write_executable("sol.py", source);
        for directory in ["$PWD/내 환경/bin", "내 환경/bin"] {
            let call = format!(r#"PATH="{directory}:$PATH" "$0" maze sol.py cases"#);
            scratch.run_bash(&call).assert_exit(0, "AC  maze/a");
        }
    }
}

#[test]
fn directory_named_env_is_not_parsed_as_env_command() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    create_venv(&scratch, ".venv");
    for directory in ["env a", "env -S a"] {
        let source = "#!../.venv/bin/python3\nprint(12)";
        scratch.write_executable(&format!("{directory}/sol.py"), source);
        let call = format!(r#"cd '{directory}' && "$0" maze sol.py ../cases"#);
        scratch.run_bash(&call).assert_exit(0, "AC  maze/a");
    }
}

#[test]
fn relative_shebang_resolves_from_physical_directory() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    create_venv(&scratch, ".venv");
    scratch.write_executable("real/sol.py", "#!../.venv/bin/python3\nprint(12)");
    scratch.assert_succeeds("mkdir links && ln -s ../real links/link");
    let run = scratch.run_bash(r#"cd links/link && "$0" maze sol.py ../cases"#);
    run.assert_exit(0, "AC  maze/a");
}

#[test]
fn assignment_in_shebang_is_not_parsed_as_interpreter() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let source = "#!/usr/bin/env -S PYTHONPATH=/opt/lib/python3 python3\nprint(12)";
    scratch.write_executable("sol.py", source);
    scratch
        .check_solution("sol.py")
        .assert_exit(0, "AC  maze/a");
}

#[test]
fn shebang_flags_apply_to_run() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let source = "#!/usr/bin/env -S python3 -O\nassert False\nprint(12)";
    scratch.write_executable("sol.py", source);
    scratch
        .check_solution("sol.py")
        .assert_exit(0, "AC  maze/a");
}

#[test]
fn broken_interpreter_exits_2() {
    let scratch = Scratch::with_default_case();
    scratch.write_file("sol.py", "print(12)");
    for (shim, cause) in [
        (
            "echo not installed >&2; exit 1",
            "not installed\ncheck.sh: cannot start",
        ),
        ("echo None", "sys.executable of python3 is not a file"),
    ] {
        scratch.write_script("bin/python3", shim);
        scratch.check_solution("sol.py").assert_fatal_error(cause);
    }
}

#[test]
fn shebang_applies_only_to_executable_source() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    scratch.write_file("input.txt", "99");
    scratch.write_script("bin/own", r#"touch "$0.called"; exec python3 "$@""#);
    for shebang in [
        "#!/usr/bin/env own",
        "#! /usr/bin/env own\r",
        "#!bin/own -u",
    ] {
        scratch.write_file("sol.py", format!("{shebang}\n{}", PYTHON.correct_source));
        scratch
            .check_solution("sol.py")
            .assert_exit(0, "AC  maze/a");
        assert!(!scratch.exists("bin/own.called"));

        scratch.assert_succeeds("chmod +x sol.py");
        scratch
            .check_solution("sol.py")
            .assert_exit(0, "AC  maze/a");
        assert!(scratch.exists("bin/own.called"));
        scratch.assert_succeeds("rm sol.py bin/own.called");
    }
}

#[test]
fn missing_shebang_interpreter_exits_2() {
    let scratch = Scratch::with_default_case();
    for (shebang, cause) in [
        ("#!/nowhere/python3", "cannot find /nowhere/python3"),
        ("#!/usr/bin/env python99", "python99"),
        ("#!/usr/bin/env nothing-of-the-kind", "cannot start"),
        ("#!/usr/bin/env", "cannot start"),
        ("#!/usr/bin/env -S", "cannot start"),
        ("#!", "names no interpreter"),
    ] {
        let source = format!("{shebang}\nprint(12)");
        scratch.write_executable("sol.py", source);
        scratch.check_solution("sol.py").assert_fatal_error(cause);
    }
}

#[test]
fn library_module_is_not_shadowed_by_source_name_or_sibling() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let source = "from queue import Queue\nprint(Queue(12).maxsize)";
    scratch
        .check_source("queue.py", source)
        .assert_exit(0, "AC  maze/a");
    scratch
        .check_source("sol.py", source)
        .assert_exit(0, "AC  maze/a");
}

#[test]
fn sibling_module_cannot_be_imported() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let mut scratch = Scratch::with_default_case();
    scratch.set_env("PYTHONPATH", &scratch.resolve_path("."));
    scratch.write_file("helper.py", "print(12)");
    for source in [
        "import helper",
        "import sys; sys.path.append('.'); import helper",
        "import os, sys; sys.path.append(os.path.dirname(__file__)); import helper",
    ] {
        let run = scratch.check_source("sol.py", source);
        run.assert_exit(1, "RE  maze/a");
        run.assert_contains("No module named 'helper'");
    }
}

#[test]
fn files_created_beside_source_do_not_persist() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_echo_solvers();
    let change_to_source_directory =
        "import os; os.chdir(os.path.dirname(os.path.realpath(__file__)))";
    let source = format!(
        "#!/usr/bin/env python3\n{}\n{}",
        change_to_source_directory, PYTHON.correct_source
    );
    scratch.write_file("sol.py", source);
    for mode in ["-x", "+x"] {
        scratch.assert_succeeds(&format!("chmod {mode} sol.py"));
        let check = scratch.run_script("check.sh", &["maze", "sol.py"]);
        check.assert_exit(0, TWO_PASSED_SUMMARY);
    }
    let bench = scratch.run_script("bench.sh", &["maze", "sol.py"]);
    assert!(bench.parse_first_cell("other") > 0.0);
}

#[test]
fn cp949_source_without_encoding_declaration_fails_to_build() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    for first_lines in [
        "",
        "#!/usr/bin/env python3",
        "import sys\n# coding: cp949", // It comes after code.
        "#\n#\n# coding: cp949",       // It comes after line 2.
    ] {
        write_python_in_cp949(&scratch, first_lines);
        scratch.check_solution("sol.py").assert_utf8_hint();
    }
}

#[test]
fn encoding_declaration_behaves_as_in_manual_run_and_typo_is_shown() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    for first_lines in [
        "# -*- coding: cp949 -*-",
        "\r\n# vim: fileencoding=euc-kr\r",
        "#!/usr/bin/env python3\n# coding=cp949",
        "# -*- coding: utf-8 -*-", // It is false, but some Pythons do not decode a comment.
    ] {
        write_python_in_cp949(&scratch, first_lines);
        let runs_manually = scratch.run_bash("python3 sol.py").exit_code == 0;
        let run = scratch.check_solution("sol.py");
        run.assert_exit_code(if runs_manually { 0 } else { 2 });
    }
    write_python_in_cp949(&scratch, "# coding: cp949\nwhlie True: pass");
    scratch
        .check_solution("sol.py")
        .assert_fatal_error("whlie True");
}

#[test]
fn build_error_starts_new_line_after_indentation_error() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let run = scratch.check_source("sol.py", "if True:\nprint(12)");
    run.assert_contains("IndentationError");
    run.assert_fatal_error("\ncheck.sh: cannot build sol.py");
}

#[test]
fn warnings_come_only_from_solution_code() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    for flags in ["-X dev", "-Wall"] {
        let warning_free_source = format!("#!/usr/bin/env -S python3 {flags}\nprint(12)\n");
        scratch.write_executable("sol.py", &warning_free_source);
        let run = scratch.check_solution("sol.py");
        run.assert_exit(0, "AC  maze/a");
        run.assert_not_contains("Warning");

        scratch.write_executable("sol.py", warning_free_source + r"pattern = '\d'");
        scratch
            .check_solution("sol.py")
            .assert_exit(0, "invalid escape sequence");
    }
}

#[test]
#[cfg(target_os = "linux")] // The hard limit of macOS is lower.
fn stack_limit_is_256_mib_even_if_shell_has_more() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_default_case();
    let source = "import resource; print(resource.getrlimit(resource.RLIMIT_STACK)[0] >> 20)";
    scratch.write_file("sol.py", source);
    scratch.write_case("cases/a", "", "256");
    let run = scratch.run_bash(r#"ulimit -S -s 300000 && "$0" maze sol.py cases"#);
    run.assert_exit(0, "AC  maze/a");
}

#[test]
fn online_judge_variable_is_set_for_every_interpreter_and_script() {
    if PYTHON.skip_if_missing() {
        return;
    }
    let scratch = Scratch::with_echo_solvers();
    scratch.write_script("bin/generic", r#"exec python3 "$@""#);
    let source = r#"
import os, sys
file = sys.stdin if os.environ.get("ONLINE_JUDGE") == "1" else open("sample.txt")
print(file.read().split()[0])"#;
    for shebang in ["", "#!/usr/bin/env python3", "#!/usr/bin/env generic"] {
        scratch.write_executable("sol.py", format!("{shebang}{source}"));
        assert_passes_all_scripts(&scratch, "sol.py");
    }
}
