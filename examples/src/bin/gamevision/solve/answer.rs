//! One file's way from bytes to an answer.

use std::time::Instant;

use anyhow::{Context, Result};
use gamevision::{Puzzle, Reader, Reading, Report};
use gamevision_core::Stages;
use gamevision_core::image::RgbImage;
use gamevision_core::picture::Encoded;
use serde::Serialize;

use super::batch::PixelGate;
use super::extras::Extras;
use super::settings::Settings;
use crate::failure::{Failure, Status};
use crate::input::{self, Input};

pub(super) struct Answer {
    pub(super) report: Report,
    pub(super) extras: Extras,
    pub(super) times: Times,
    /// Why a picture that was asked for is not written.
    pub(super) unwritten: Option<anyhow::Error>,
}

impl Answer {
    pub(super) fn status(&self, strict: bool) -> Status {
        let is_doubted = strict && !self.report.doubts().is_empty();
        match self.unwritten {
            Some(_) => Status::Failed,
            None if is_doubted || !self.report.outcome().is_answer() => Status::Unanswered,
            None => Status::Answered,
        }
    }
}

/// Milliseconds. `decode` is the `image` crate's work alone; all else up to the puzzle is `read`.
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

    /// Answers the file at this index of the arguments.
    pub(super) fn answer(&mut self, index: usize) -> Result<Answer, Failure> {
        match input::read(&self.settings.arguments.files[index])? {
            Input::Text(text) => self.answer_text(index, &text),
            Input::Picture(bytes) => self.answer_picture(index, bytes),
        }
    }

    fn answer_text(&self, index: usize, text: &str) -> Result<Answer, Failure> {
        let mut times = Times::default();
        let puzzle = match timed(&mut times.read, || Puzzle::parse(text, self.game()))? {
            Puzzle::Words(puzzle) => Puzzle::Words(self.settings.adjust(puzzle)?),
            other => other,
        };
        let solver = self.settings.solver();
        let report = timed(&mut times.solve, || Report::of_puzzle(puzzle, &solver));
        let extras = Extras::new(&report, &self.settings.arguments, &solver);
        let unwritten = self.write_answer(index, None, &report, &extras).err();
        Ok(Answer { report, extras, times, unwritten })
    }

    fn answer_picture(&mut self, index: usize, bytes: Vec<u8>) -> Result<Answer, Failure> {
        let mut times = Times::default();
        let encoded = timed(&mut times.read, || Encoded::new(&bytes))?;
        let _room = self.gate.wait_for(encoded.pixels());
        let decoded = timed(&mut times.decode, || encoded.decode())?;
        drop(bytes);
        let picture = timed(&mut times.read, || decoded.into_upright());
        let mut stages_written = Ok(());
        let reading = timed(&mut times.read, || self.read(index, &picture, &mut stages_written))?;
        let solver = self.settings.solver();
        let report = timed(&mut times.solve, || Report::of_reading(reading, &solver));
        let extras = Extras::new(&report, &self.settings.arguments, &solver);
        let written = self.write_answer(index, Some(picture), &report, &extras);
        Ok(Answer { report, extras, times, unwritten: written.and(stages_written).err() })
    }

    /// Stages are written as they come, so that they are there when the reading fails.
    fn read(
        &mut self,
        index: usize,
        picture: &RgbImage,
        stages_written: &mut Result<()>,
    ) -> gamevision::Result<Reading> {
        let Settings { places, writer, .. } = self.settings;
        let mut count = 0;
        let mut stages = places.stage_folders.get(index).map_or_else(Stages::none, |folder| {
            Stages::new(move |name, stage| {
                count += 1;
                let path = folder.join(format!("{count:02}-{name}.png"));
                if stages_written.is_ok() {
                    *stages_written = writer.write_picture(&path, &stage);
                }
            })
        });
        Ok(match self.reader.read(picture, self.game(), &mut stages)? {
            Reading::Words(reading) => {
                let puzzle = self.settings.adjust(reading.puzzle().clone())?;
                Reading::Words(reading.with_puzzle(puzzle)?)
            }
            other => other,
        })
    }

    fn write_answer(
        &self,
        index: usize,
        picture: Option<RgbImage>,
        report: &Report,
        extras: &Extras,
    ) -> Result<()> {
        let Some(path) = self.settings.places.answers.get(index) else { return Ok(()) };
        let mut picture = picture.context("--out draws on a picture, and this is text")?;
        match extras.hints.as_ref().zip(report.reading()) {
            Some((hints, reading)) => {
                hints.iter().for_each(|hint| hint.draw(reading, &mut picture));
            }
            None => report.draw(&mut picture),
        }
        self.settings.writer.write_picture(path, &picture)
    }

    fn game(&self) -> Option<gamevision::Game> {
        self.settings.arguments.game
    }
}

/// Runs `work`, and adds the milliseconds that it took to `total`.
fn timed<T>(total: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed().as_secs_f64() * 1e3;
    result
}
