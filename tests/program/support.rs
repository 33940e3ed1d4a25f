use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

/// The program with `arguments`, which are split at spaces, and with no display.
pub fn motefield(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_motefield"));
    command.args(arguments.split_whitespace());
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WGPU_BACKEND", "WGPU_ADAPTER_NAME"] {
        command.env_remove(name);
    }
    command
}

pub fn json_of(output: Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn json(arguments: &str) -> Value {
    json_of(motefield(arguments).arg("--json").output().unwrap())
}

/// With a path as the last argument.
pub fn json_with(arguments: &str, path: &Path) -> Value {
    json_of(motefield(arguments).arg(path).arg("--json").output().unwrap())
}

/// Checks the exit status, that nothing was printed as a result, and the words of the error.
pub fn assert_fails(command: &mut Command, status: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(status), &[][..]), "{message}");
    assert!(words.iter().all(|words| message.contains(words)), "{message}");
}
