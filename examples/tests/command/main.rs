//! The command as a user runs it, on the project's samples.

mod answers;
mod boards;
mod doubts;
mod files;
mod generating;
#[cfg(feature = "pdf")]
mod pdf;
mod pictures;
mod screens;
mod texts;
mod watching;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const PICTURES: [&str; 3] = ["tents.png", "set.jpg", "words.png"];
const TEXTS: [&str; 3] = ["tents.txt", "set.txt", "words.txt"];

/// A folder that holds a copy of the samples, in which the command runs.
struct Desk(TempDir);

struct Run {
    status: i32,
    out: String,
    errors: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples");
        for name in PICTURES.into_iter().chain(TEXTS) {
            std::fs::copy(samples.join(name), desk.path(name)).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gamevision"));
        command.args(line.split_whitespace()).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str) -> Run {
        self.pipe(b"", line)
    }

    fn pipe(&self, input: &[u8], line: &str) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code().expect("no signal ends the command"), out, errors }
    }
}

impl Run {
    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one line of a run that answered.
    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!((self.status, self.lines().len()), (0, 1), "{}{}", self.out, self.errors);
        self.lines().remove(0)
    }
}

/// A board or a solution whose words are sorted, since a list in columns has no one order.
fn sorted_words(part: &Value) -> Value {
    let mut part = part.clone();
    if let Some(words) = part.get_mut("words").and_then(Value::as_array_mut) {
        words.sort_by_key(Value::to_string);
    }
    part
}

/// A report's board, without where its cards lie.
fn board(report: &Value) -> Value {
    let mut board = sorted_words(&report["board"]);
    for card in board.get_mut("cards").and_then(Value::as_array_mut).into_iter().flatten() {
        card.as_object_mut().unwrap().remove("corners");
    }
    board
}
