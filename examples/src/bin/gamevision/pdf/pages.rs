//! Starts the process that draws, and waits for each of its pages for a limited time.

use std::io::{self, BufRead, BufReader, Write};
use std::num::NonZero;
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use gamevision_core::image::RgbImage;

use super::{Message, Refusal, SUBCOMMAND};
use crate::failure::Failure;

/// For opening the file, and for each page. A scanned page takes well under a second.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// Gives each page's number and picture. After a page that stops the renderer, it gives no more.
pub(crate) struct Pages {
    renderer: Child,
    messages: Receiver<(Message, Vec<u8>)>,
    numbers: Range<usize>,
}

impl Pages {
    /// All pages of the file, or `only` one.
    pub(crate) fn open(file: Vec<u8>, only: Option<NonZero<usize>>) -> Result<Self, Failure> {
        let mut renderer = Command::new(env::current_exe()?)
            .arg(SUBCOMMAND)
            .args(only.map(|page| page.to_string()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let pipes = renderer.stdin.take().zip(renderer.stdout.take());
        let (mut input, output) = pipes.expect("both are piped");
        // With no room in the channel, the renderer keeps only a page or two ahead.
        let (sender, messages) = mpsc::sync_channel(0);
        thread::spawn(move || -> io::Result<()> {
            input.write_all(&file)?;
            drop((input, file));
            let mut output = BufReader::new(output);
            while sender.send(read_message(&mut output)?).is_ok() {}
            Ok(())
        });
        let mut pages = Self { renderer, messages, numbers: 0..0 };
        if let (Message::Opened { first, last }, _) = pages.receive()? {
            pages.numbers = first..last + 1;
        }
        Ok(pages)
    }

    fn receive(&mut self) -> Result<(Message, Vec<u8>), Refusal> {
        let received = self.messages.recv_timeout(TIME_LIMIT);
        if received.is_err() {
            self.numbers = 0..0;
        }
        match received {
            Ok((Message::Refused(refusal), _)) => Err(refusal),
            Ok(message) => Ok(message),
            Err(RecvTimeoutError::Timeout) => {
                Err(Refusal::TooSlow { seconds: TIME_LIMIT.as_secs() })
            }
            Err(RecvTimeoutError::Disconnected) => Err(gave_up()),
        }
    }
}

impl Iterator for Pages {
    type Item = (usize, Result<RgbImage, Failure>);

    fn next(&mut self) -> Option<Self::Item> {
        let number = self.numbers.next()?;
        let picture = self.receive().and_then(|(message, values)| {
            let Message::Picture { width, height } = message else { return Err(gave_up()) };
            RgbImage::from_raw(width.into(), height.into(), values).ok_or_else(gave_up)
        });
        Some((number, picture.map_err(Failure::from)))
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.renderer.kill();
        let _ = self.renderer.wait();
    }
}

fn gave_up() -> Refusal {
    Refusal::Damaged("the renderer gave up on it".to_owned())
}

fn read_message(output: &mut impl BufRead) -> io::Result<(Message, Vec<u8>)> {
    let mut line = String::new();
    output.read_line(&mut line)?;
    let message = serde_json::from_str(&line)?;
    let mut values = match message {
        Message::Picture { width, height } => vec![0; 3 * usize::from(width) * usize::from(height)],
        _ => Vec::new(),
    };
    output.read_exact(&mut values)?;
    Ok((message, values))
}
