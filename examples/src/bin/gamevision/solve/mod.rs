//! `gamevision solve`: flags become settings, each file becomes an answer, and answers are printed
//! in the order of the files.

mod answer;
mod arguments;
mod batch;
mod files;
mod json;
mod places;
mod print;
mod settings;
mod unused;
mod worker;

use std::io;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use self::answer::Event;
pub(crate) use self::arguments::Arguments;
use self::batch::{Output, PixelGate};
use self::print::Printer;
use self::settings::Settings;
use self::unused::Answered;
use self::worker::Worker;
use crate::failure::Status;

pub(crate) fn run(arguments: Arguments) -> Result<Status> {
    let settings = Settings::new(arguments)?;
    let files = &settings.arguments.files;
    let gate = PixelGate::default();
    let progress = progress_bar(files.len())?;
    let mut status = Status::Answered;
    let new_worker = || {
        let mut worker = Worker::new(&settings, &gate);
        move |index, output: &mut Output<_>| worker.answer(index, output)
    };
    let mut answered = Answered::default();
    let mut printer = Printer::new(&settings.arguments);
    let printed = batch::in_order(files.len(), settings.jobs(), new_worker, |index, event| {
        match &event {
            Event::Entry(entry) => {
                status = status.max(entry.status(settings.arguments.accept_doubts));
                answered.add(entry);
            }
            Event::End { .. } => progress.inc(1),
        }
        progress.suspend(|| printer.print(&files[index], event))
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
