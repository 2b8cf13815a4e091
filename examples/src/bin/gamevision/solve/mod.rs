//! `gamevision solve`: flags become settings, each file becomes an answer, and answers are printed
//! in the order of the files.

mod answer;
mod arguments;
mod batch;
mod crop;
mod extras;
mod files;
mod json;
mod places;
mod plain;
mod settings;
mod unused;

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use self::answer::{Answer, Entry, Worker};
pub(crate) use self::arguments::Arguments;
use self::batch::PixelGate;
use self::settings::Settings;
use self::unused::Answered;
use crate::failure::{Status, complain, printable};

pub(crate) fn run(arguments: Arguments) -> Result<Status> {
    let settings = Settings::new(arguments)?;
    let files = &settings.arguments.files;
    let gate = PixelGate::default();
    let progress = progress_bar(files.len())?;
    let mut status = Status::Answered;
    let new_worker = || {
        let mut worker = Worker::new(&settings, &gate);
        move |index| worker.answer(index)
    };
    let mut answered = Answered::default();
    let printed = batch::in_order(files.len(), settings.jobs(), new_worker, |index, entries| {
        progress.inc(1);
        entries.iter().try_for_each(|entry| {
            status = status.max(entry.status(settings.arguments.strict));
            answered.add(entry);
            progress.suspend(|| print(&files[index], entry, &settings.arguments))
        })
    });
    progress.finish_and_clear();
    answered.warn_of_unused_flags(&settings.arguments);
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
    }
}

/// It draws only on a terminal.
fn progress_bar(files: usize) -> Result<ProgressBar> {
    let bar = if files > 1 { ProgressBar::new(files as u64) } else { ProgressBar::hidden() };
    Ok(bar.with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} files, {eta} left")?))
}

fn print(file: &Path, entry: &Entry, arguments: &Arguments) -> io::Result<()> {
    let page = entry.page.map(|page| format!(", page {page}")).unwrap_or_default();
    let number = entry.result.as_ref().ok().and_then(|answer| answer.number);
    let board = number.map(|number| format!(", board {number}")).unwrap_or_default();
    let name = printable(file.display()) + &page + &board;
    let text = match &entry.result {
        _ if arguments.json => json::line(file, entry, arguments)?,
        Ok(answer) => plain::Page { name: &name, answer, arguments }.to_string(),
        Err(failure) => {
            complain(format_args!("{name}: {failure}"));
            return Ok(());
        }
    };
    anstream::stdout().lock().write_all(text.as_bytes())?;
    if let Ok(Answer { unwritten: Some(error), .. }) = &entry.result {
        complain(format_args!("{name}: {error:#}"));
    }
    Ok(())
}
