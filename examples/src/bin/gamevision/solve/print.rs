//! Prints each entry as it comes. Only a file's one line of JSON has to wait for the file's end.

use std::io;
use std::path::Path;

use super::answer::{Answer, Entry, Event, Times};
use super::{Arguments, json};
use crate::failure::{complain, printable};
use crate::plain::{DIM, Page, counted, write};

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
            Ok(answer) if !json => write(&page(&name, answer, arguments))?,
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
            write(&end(other_boards, self.arguments))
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

fn page(
    name: &str,
    Answer { report, extras, times, .. }: &Answer,
    arguments: &Arguments,
) -> String {
    let (repeats, has_rules) = (arguments.extras.repeats, arguments.words.rules.is_some());
    let mut text = Page { name, report, extras, repeats, has_rules }.to_string();
    if arguments.timing {
        let Times { decode, read, solve } = times;
        text +=
            &format!("{DIM}decode {decode:.1} ms, read {read:.1} ms, solve {solve:.1} ms{DIM:#}\n");
    }
    text + if arguments.every { "\n" } else { "" }
}

/// What follows a file's one answer, once all its pages have been read.
fn end(other_boards: usize, arguments: &Arguments) -> String {
    let others = match other_boards {
        0 => String::new(),
        count => format!("`--every` also answers {}.\n", counted(count, "other board")),
    };
    others + if arguments.files.len() > 1 { "\n" } else { "" }
}
