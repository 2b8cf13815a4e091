//! One file's way from bytes to its answers.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, anyhow};
use gamevision::{Reader, Reading, Report, Solver};
use gamevision_core::Stages;
use gamevision_core::image::RgbImage;
use gamevision_core::picture::Encoded;
use serde::Serialize;

use super::batch::PixelGate;
use super::extras::Extras;
use super::settings::Settings;
use crate::failure::{Failure, Status};
use crate::input::{self, Input};
#[cfg(feature = "pdf")]
use crate::pdf;

/// What is printed for one board, or for a file or a page that gave none.
pub(super) struct Entry {
    /// Of a PDF, counted from one.
    pub(super) page: Option<usize>,
    pub(super) result: Result<Answer, Failure>,
}

pub(super) struct Answer {
    pub(super) report: Report,
    pub(super) extras: Extras,
    pub(super) times: Times,
    /// Which of its picture's boards it is, counted from one, if there are several.
    pub(super) number: Option<usize>,
    /// How many more boards the file shows, which are not answered.
    pub(super) other_boards: usize,
    /// Why a picture that was asked for is not written.
    pub(super) unwritten: Option<anyhow::Error>,
}

impl Answer {
    /// Draws the hints, if they were asked for, or else the answer.
    fn draw(&self, picture: &mut RgbImage) {
        match self.extras.hints.as_ref().zip(self.report.reading()) {
            Some((hints, reading)) => hints.iter().for_each(|hint| hint.draw(reading, picture)),
            None => self.report.draw(picture),
        }
    }
}

impl Entry {
    pub(super) fn status(&self, strict: bool) -> Status {
        match &self.result {
            Err(failure) => failure.status,
            Ok(Answer { unwritten: Some(_), .. }) => Status::Failed,
            Ok(Answer { report, .. }) => {
                let is_doubted = strict && !report.doubts().is_empty();
                let is_answered = !is_doubted && report.outcome().is_answer();
                if is_answered { Status::Answered } else { Status::Unanswered }
            }
        }
    }
}

/// Milliseconds. `decode` is the decoder's or the PDF renderer's work alone;
/// all else up to the puzzle is `read`.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Times {
    pub(super) decode: f64,
    pub(super) read: f64,
    pub(super) solve: f64,
}

pub(super) struct Worker<'a> {
    settings: &'a Settings,
    gate: &'a PixelGate,
    reader: Reader,
}

impl<'a> Worker<'a> {
    pub(super) fn new(settings: &'a Settings, gate: &'a PixelGate) -> Self {
        Self { settings, gate, reader: settings.reader() }
    }

    /// Answers the file at this index of the arguments. There is at least one entry.
    pub(super) fn answer(&mut self, index: usize) -> Vec<Entry> {
        let mut file = File { index, entries: Vec::new() };
        let ended =
            input::read(&self.settings.arguments.files[index]).and_then(|input| match input {
                Input::Text(text) => self.add_text(&mut file, &text),
                Input::Picture(bytes) => self.add_picture(&mut file, bytes),
                #[cfg(feature = "pdf")]
                Input::Pdf(bytes) => self.add_pdf(&mut file, bytes),
            });
        file.entries.extend(ended.err().map(|failure| Entry { page: None, result: Err(failure) }));
        file.entries
    }

    fn add_text(&self, file: &mut File, text: &str) -> Result<(), Failure> {
        // The time runs from here, since a long list takes a while to take in.
        let solver = self.settings.solver();
        let mut times = Times::default();
        let puzzle = timed(&mut times.read, || self.settings.parse(text))?;
        let report = timed(&mut times.solve, || Report::of_puzzle(puzzle, &solver));
        let mut answer = self.complete(report, &solver, times);
        if self.settings.places.answer(file.index, None).is_some() {
            answer.unwritten = Some(anyhow!("--out draws on a picture, and this is text"));
        }
        file.entries.push(Entry { page: None, result: Ok(answer) });
        Ok(())
    }

    fn add_picture(&mut self, file: &mut File, bytes: Vec<u8>) -> Result<(), Failure> {
        let mut times = Times::default();
        let encoded = timed(&mut times.read, || Encoded::new(&bytes))?;
        let _room = self.gate.wait_for(encoded.pixels());
        let decoded = timed(&mut times.decode, || encoded.decode())?;
        drop(bytes);
        let picture = timed(&mut times.read, || decoded.into_upright());
        self.add_boards(file, None, picture, times)
    }

    /// Pages without a board, such as a cover, are passed over.
    #[cfg(feature = "pdf")]
    fn add_pdf(&mut self, file: &mut File, bytes: Vec<u8>) -> Result<(), Failure> {
        let arguments = &self.settings.arguments;
        let _room = self.gate.wait_for(pdf::PAGE_PIXELS.into());
        let mut pages = pdf::Pages::open(bytes, arguments.page)?;
        let mut times = Times::default();
        while let Some((number, picture)) = timed(&mut times.decode, || pages.next()) {
            let (page, times) = (Some(number), std::mem::take(&mut times));
            match picture.and_then(|picture| self.add_boards(file, page, picture, times)) {
                Err(failure)
                    if !failure.is_no_board()
                        && (arguments.every || file.last_answer().is_none()) =>
                {
                    file.entries.push(Entry { page, result: Err(failure) });
                }
                _ => {}
            }
        }
        if !arguments.every {
            // One entry for a file: its first board, unless a page before that may have held one.
            let decisive = |entry: &Entry| !entry.result.as_ref().is_err_and(Failure::was_read);
            file.entries.drain(..file.entries.iter().position(decisive).unwrap_or(0));
            file.entries.truncate(1);
        }
        if file.entries.is_empty() { Err(gamevision::Error::NoBoard.into()) } else { Ok(()) }
    }

    /// Answers the boards of one picture or page, or only counts those that aren't asked for.
    fn add_boards(
        &mut self,
        file: &mut File,
        page: Option<usize>,
        mut picture: RgbImage,
        mut times: Times,
    ) -> Result<(), Failure> {
        let Settings { arguments, places, writer, .. } = self.settings;
        let mut written = Ok(());
        let stage_folder = places.stage_folder(file.index, page);
        let read = || self.read_part(&picture, page, stage_folder, &mut written);
        let (readings, others) = timed(&mut times.read, read)?;
        let are_numbered = arguments.every && readings.len() > 1;
        let out = places.answer(file.index, page.filter(|_| arguments.every));
        let before = file.entries.len();
        for (number, reading) in (1..).zip(readings) {
            if let Some(first) = file.last_answer().filter(|_| !arguments.every) {
                first.other_boards += 1;
                continue;
            }
            let (solver, mut times) = (self.settings.solver(), times);
            let reading = timed(&mut times.read, || self.adjust(reading))?;
            let report = timed(&mut times.solve, || Report::of_reading(reading, &solver));
            let mut answer = self.complete(report, &solver, times);
            (answer.number, answer.other_boards) = (are_numbered.then_some(number), others);
            if out.is_some() {
                answer.draw(&mut picture);
            }
            file.entries.push(Entry { page, result: Ok(answer) });
        }
        if let Some(Entry { result: Ok(answer), .. }) = file.entries[before..].last_mut() {
            let drawn = out.map_or(Ok(()), |path| writer.write_picture(&path, &picture));
            answer.unwritten = drawn.and(written).err();
        }
        Ok(())
    }

    /// The boards in the part of the picture that is asked for, and how many more it has. A page
    /// gives all; a picture without `--every` gives the one that the reader would choose.
    fn read_part(
        &mut self,
        picture: &RgbImage,
        page: Option<usize>,
        stage_folder: Option<PathBuf>,
        written: &mut Result<()>,
    ) -> Result<(Vec<Reading>, usize), Failure> {
        let arguments = &self.settings.arguments;
        let cropped = arguments.crop.map(|crop| crop.cut(picture)).transpose()?;
        let part = cropped.as_ref().map_or(picture, |(part, _)| part);
        if let Some(folder) = stage_folder {
            *written = self.write_stages(part, &folder);
        }
        let mut readings = self.reader.read_all(part, arguments.game)?;
        let mut others = 0;
        if readings.len() > 1 && !arguments.every && page.is_none() {
            others = readings.len() - 1;
            readings =
                vec![self.reader.read(part, Some(readings[0].game()), &mut Stages::none())?];
        }
        if let Some((_, origin)) = cropped {
            readings = readings.into_iter().map(|reading| reading.translated(origin)).collect();
        }
        Ok((readings, others))
    }

    /// Stages are written as they come, so that they are there when the reading fails.
    fn write_stages(&mut self, picture: &RgbImage, folder: &Path) -> Result<()> {
        let Settings { arguments, writer, .. } = self.settings;
        let (mut count, mut written) = (0, Ok(()));
        let write = |name: &str, stage| {
            count += 1;
            if written.is_ok() {
                written =
                    writer.write_picture(&folder.join(format!("{count:02}-{name}.png")), &stage);
            }
        };
        // Whatever refuses the picture here refuses it again when it is read for its answer.
        let _ = self.reader.read(picture, arguments.game, &mut Stages::new(write));
        written
    }

    fn adjust(&self, reading: Reading) -> gamevision::Result<Reading> {
        let Reading::Words(reading) = reading else { return Ok(reading) };
        let puzzle = self.settings.adjust(reading.puzzle().clone())?;
        Ok(Reading::Words(reading.with_puzzle(puzzle)?))
    }

    fn complete(&self, report: Report, solver: &Solver, times: Times) -> Answer {
        let extras = Extras::new(&report, &self.settings.arguments, solver);
        Answer { report, extras, times, number: None, other_boards: 0, unwritten: None }
    }
}

/// The entries of the file at one index of the arguments, so far.
struct File {
    index: usize,
    entries: Vec<Entry>,
}

impl File {
    fn last_answer(&mut self) -> Option<&mut Answer> {
        self.entries.last_mut()?.result.as_mut().ok()
    }
}

/// Runs `work`, and adds the milliseconds that it took to `total`.
fn timed<T>(total: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed().as_secs_f64() * 1e3;
    result
}
