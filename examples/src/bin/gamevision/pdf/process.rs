//! Starts the process that draws, and waits for each of its messages for a limited time.

use std::io::{self, BufRead, BufReader, Write};
use std::ops::RangeInclusive;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{env, thread};

use super::{Message, Refusal, SUBCOMMAND, TIME_LIMIT, damaged};

/// How the standard library starts its last words when the allocator refuses it.
const OUT_OF_MEMORY: &str = "memory allocation of";

/// It is ended when this is dropped. If the command is killed, it sees its input close and ends itself.
pub(super) struct Renderer {
    process: Child,
    messages: Receiver<(Message, Vec<u8>)>,
}

impl Renderer {
    /// Starts one that draws those of these pages that the file has, counted from one.
    pub(super) fn start(file: Arc<Vec<u8>>, pages: &RangeInclusive<usize>) -> io::Result<Self> {
        let mut process = Command::new(env::current_exe()?)
            .arg(SUBCOMMAND)
            .args([file.len(), *pages.start(), *pages.end()].map(|number| number.to_string()))
            .env_remove("RUST_BACKTRACE")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (mut input, output) = pipes.expect("both are piped");
        // With no room in the channel, the renderer keeps only a page or two ahead.
        let (sender, messages) = mpsc::sync_channel(0);
        thread::spawn(move || -> io::Result<()> {
            input.write_all(&file)?;
            let mut output = BufReader::new(output);
            while sender.send(read_message(&mut output)?).is_ok() {}
            Ok(())
        });
        Ok(Self { process, messages })
    }

    /// The next message, and the values that follow it. After an error no more will come.
    pub(super) fn receive(&mut self) -> Result<(Message, Vec<u8>), Refusal> {
        self.messages.recv_timeout(TIME_LIMIT).map_err(|cause| match cause {
            RecvTimeoutError::Timeout => Refusal::TooSlow,
            RecvTimeoutError::Disconnected => {
                let said = self.process.stderr.take().and_then(|it| io::read_to_string(it).ok());
                match said {
                    Some(said) if said.contains(OUT_OF_MEMORY) => Refusal::TooMuchMemory,
                    _ => damaged("the renderer gave up on it"),
                }
            }
        })
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn read_message(output: &mut impl BufRead) -> io::Result<(Message, Vec<u8>)> {
    let mut line = String::new();
    output.read_line(&mut line)?;
    let message = serde_json::from_str(&line)?;
    let mut values = match message {
        Message::Picture { width, height, .. } => {
            vec![0; 3 * usize::from(width) * usize::from(height)]
        }
        _ => Vec::new(),
    };
    output.read_exact(&mut values)?;
    Ok((message, values))
}
