//! Prints each entry as it comes. Only a file's one line of JSON has to wait for the file's end.

use std::io::{self, Write};
use std::path::Path;

use super::answer::{Answer, Entry, Event};
use super::{Arguments, json, plain};
use crate::failure::{complain, printable};

pub(super) struct Printer<'a> {
    arguments: &'a Arguments,
    /// The entries so far of a file that is printed without `--every`.
    entries: Vec<Entry>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(arguments: &'a Arguments) -> Self {
        Self { arguments, entries: Vec::new() }
    }

    pub(super) fn print(&mut self, file: &Path, event: Event) -> io::Result<()> {
        match event {
            Event::Entry(entry) => self.entry(file, *entry),
            Event::End { other_boards } => self.end(file, other_boards),
        }
    }

    fn entry(&mut self, file: &Path, entry: Entry) -> io::Result<()> {
        let arguments @ &Arguments { json, every, .. } = self.arguments;
        let name = name(file, &entry);
        match &entry.result {
            _ if json && every => write(&json::line(file, &entry, &[], 0, arguments)?)?,
            Ok(answer) if !json => {
                write(&plain::Page { name: &name, answer, arguments }.to_string())?;
            }
            Err(failure) if !json || entry.page.is_some() => {
                complain(format_args!("{name}: {failure}"));
            }
            _ => {}
        }
        if let Ok(Answer { unwritten: Some(error), .. }) = &entry.result {
            complain(format_args!("{name}: {error:#}"));
        }
        self.entries.extend((!every).then_some(entry));
        Ok(())
    }

    fn end(&mut self, file: &Path, other_boards: usize) -> io::Result<()> {
        let mut entries = std::mem::take(&mut self.entries);
        let answer = entries.iter().position(|entry| entry.result.is_ok());
        if self.arguments.json && !entries.is_empty() {
            let main = entries.remove(answer.unwrap_or(0));
            write(&json::line(file, &main, &entries, other_boards, self.arguments)?)
        } else if answer.is_some() {
            write(&plain::end(other_boards, self.arguments))
        } else {
            Ok(())
        }
    }
}

fn name(file: &Path, entry: &Entry) -> String {
    let page = entry.page.map(|page| format!(", page {page}")).unwrap_or_default();
    let number = entry.result.as_ref().ok().and_then(|answer| answer.number);
    let board = number.map(|number| format!(", board {number}")).unwrap_or_default();
    printable(file.display()) + &page + &board
}

fn write(text: &str) -> io::Result<()> {
    anstream::stdout().lock().write_all(text.as_bytes())
}
