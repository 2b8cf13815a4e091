//! As much of a shell as a client needs: quotes, `;`, `&&` and `$?`. It runs no real program.

use std::mem;

use crate::Fault;
use crate::android::State;

#[derive(Default)]
pub(crate) struct Output {
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
    pub(crate) status: u8,
}

impl Output {
    pub(crate) fn success(stdout: String) -> Self {
        Self { stdout: stdout.into(), ..Self::default() }
    }

    pub(crate) fn failure(status: u8, stderr: &str) -> Self {
        Self { status, stderr: stderr.into(), ..Self::default() }
    }
}

/// Runs `line` up to its end, or up to a fault that breaks its stream.
pub(crate) fn run(device: &mut State, line: &str) -> (Output, Option<Fault>) {
    let mut all = Output::default();
    for list in words(line).split(|word| word == ";") {
        for command in list.split(|word| word == "&&").filter(|command| !command.is_empty()) {
            let status = all.status.to_string();
            let expanded: Vec<_> = command.iter().map(|word| word.replace("$?", &status)).collect();
            let output = device.run(&expanded.iter().map(String::as_str).collect::<Vec<_>>());
            let fault = device.take_fault(&command[0]);
            if fault == Some(Fault::Silence) {
                continue;
            }
            all.stdout.extend(output.stdout);
            all.stderr.extend(output.stderr);
            all.status = output.status;
            if fault.is_some() {
                return (all, fault);
            }
            if all.status != 0 {
                break;
            }
        }
    }
    (all, None)
}

fn words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut chars) = (Vec::new(), None::<String>, line.chars());
    while let Some(c) = chars.next() {
        match c {
            '\'' => word.get_or_insert_default().extend(chars.by_ref().take_while(|&c| c != '\'')),
            '\\' => word.get_or_insert_default().extend(chars.next()),
            ' ' => words.extend(mem::take(&mut word)),
            ';' => words.extend(mem::take(&mut word).into_iter().chain([c.into()])),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}
