//! One file's way from bytes to its answers, each of which is handed on as soon as it is known.

use std::mem;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use gamevision::WORDS;
use gamevision_core::game::{Board, Games};
use gamevision_core::image::RgbImage;
use gamevision_core::picture::Pages;
use gamevision_core::{Budget, Error, Stages};

use super::answer::{Answer, Entry, Event, Times};
use super::batch::{Output, PixelGate, Room};
use super::settings::Settings;
use crate::crop::Crop;
use crate::extras::Extras;
use crate::failure::Failure;
use crate::input::{self, Input};
use crate::page::{self, Page};
#[cfg(feature = "pdf")]
use crate::pdf;

pub(super) struct Worker<'a> {
    settings: &'a Settings,
    gate: &'a PixelGate,
    games: Games,
}

impl<'a> Worker<'a> {
    pub(super) fn new(settings: &'a Settings, gate: &'a PixelGate) -> Self {
        Self { settings, gate, games: settings.words.games() }
    }

    /// Answers the file at this index of the arguments.
    pub(super) fn answer(&mut self, index: usize, output: &mut Output<'_, Event>) {
        let arguments = &self.settings.arguments;
        let mut file = File { index, output, is_empty: true, is_answered: false, other_boards: 0 };
        let ended = arguments.words.input.read(&arguments.files[index]).and_then(|it| match it {
            Input::Text(text) => self.add_text(&mut file, &text),
            Input::Picture(bytes) => self.add_picture(&mut file, bytes),
            #[cfg(feature = "pdf")]
            Input::Pdf(bytes) => self.add_pdf(&mut file, bytes),
        });
        match ended {
            Err(failure) => file.add(None, Err(failure)),
            Ok(()) if file.is_empty => file.add(None, Err(Error::NoBoard.into())),
            Ok(()) => {}
        }
        file.output.send(Event::End { other_boards: file.other_boards });
    }

    fn add_text(&self, file: &mut File, text: &str) -> Result<(), Failure> {
        // The time runs from here, since a long list takes a while to take in.
        let budget = self.settings.budget();
        let mut times = Times::default();
        let board = timed(&mut times.read, || self.parse(text));
        // Text under a picture's name is a failed download, unless it plainly is a puzzle.
        if input::is_named_as_no_text(&self.settings.arguments.files[file.index])
            && (board.is_err() || self.games.game_of(text).is_err())
        {
            return Err(Error::not_a_puzzle(text).into());
        }
        let mut answer = self.solve(&board?, budget.as_ref(), times);
        if let Some(path) = self.settings.places.answer(file.index, None) {
            let write = |sheet| self.settings.writer.write_sheet(&path, &sheet);
            answer.unwritten = answer.sheet().and_then(write).err();
        }
        file.add(None, Ok(answer));
        Ok(())
    }

    fn parse(&self, text: &str) -> gamevision_core::Result<Board> {
        let Settings { arguments, .. } = self.settings;
        // One row of letters looks like no puzzle, unless it is given rules.
        let recognise = || {
            self.games.game_of(text).or_else(|it| arguments.words.rules.and(Some(WORDS)).ok_or(it))
        };
        match arguments.game.map_or_else(recognise, Ok)? {
            WORDS => self.settings.words.parse(text),
            game => self.games.parse(text, Some(game)),
        }
    }

    fn add_picture(&mut self, file: &mut File, bytes: Vec<u8>) -> Result<(), Failure> {
        let mut pages = Pages::new(bytes)?;
        let mut times = Times::default();
        if pages.count() == 1 {
            let (page, _room) = self.decode(&mut pages, 0, &mut times)?;
            drop(pages);
            return self.add_boards(file, None, page, times);
        }
        for number in page::numbers(pages.count(), self.settings.arguments.page)? {
            let added =
                self.decode(&mut pages, number - 1, &mut times).and_then(|(page, _room)| {
                    self.add_boards(file, Some(number), page, mem::take(&mut times))
                });
            if file.end_page(number, added).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn decode(
        &self,
        pages: &mut Pages,
        index: usize,
        times: &mut Times,
    ) -> Result<(Page, Room<'a>), Failure> {
        let encoded = timed(&mut times.read, || pages.get(index))?;
        let room = self.gate.wait_for(encoded.pixels());
        let decoded = timed(&mut times.decode, || encoded.decode())?;
        Ok((Page::whole(timed(&mut times.read, || decoded.into_upright())), room))
    }

    #[cfg(feature = "pdf")]
    fn add_pdf(&mut self, file: &mut File, bytes: Vec<u8>) -> Result<(), Failure> {
        let _room = self.gate.wait_for(pdf::PAGE_PIXELS.into());
        let mut pages = pdf::Pages::open(bytes, self.settings.arguments.page)?;
        let mut times = Times::default();
        while let Some((number, page)) = timed(&mut times.decode, || pages.next()) {
            let times = mem::take(&mut times);
            let added = page.and_then(|page| self.add_boards(file, Some(number), page, times));
            if file.end_page(number, added).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Answers the whole boards of one picture or page. It fails if it may have lost any.
    fn add_boards(
        &mut self,
        file: &mut File,
        number: Option<usize>,
        page: Page,
        mut times: Times,
    ) -> Result<(), Failure> {
        let Settings { arguments, places, writer, .. } = self.settings;
        let cropped = arguments.crop.map(|crop| crop.cut(&page.picture)).transpose()?;
        let part = cropped.as_ref().map_or(&page.picture, |(part, _)| part);
        let stage_folder = places.stage_folder(file.index, number);
        let written = stage_folder.map_or(Ok(()), |folder| self.write_stages(part, &folder));
        let read = if arguments.every || number.is_some() {
            let all = timed(&mut times.read, || self.games.read_all(part, arguments.game));
            all.map(|readings| (readings, 0))
        } else {
            self.read_largest(part, &mut times)
        };
        let (mut readings, others) = match read.map_err(Failure::from) {
            Err(failure) if failure.was_read() && page.may_have_lost_a_board_in_pieces() => {
                return Err(page::loss());
            }
            read => read?,
        };
        if let Some((_, origin)) = cropped {
            readings =
                readings.iter().map(|it| Crop::restore(it, origin)).collect::<Result<_, _>>()?;
        }
        let spoilt = readings.extract_if(.., |reading| page.has_lost_part_of(reading)).count();
        let has_loss = spoilt > 0 || page.may_have_lost_a_board();
        if !arguments.every {
            let found = others + readings.len();
            readings.truncate(usize::from(!file.is_answered));
            file.other_boards += found - readings.len();
        }
        let mut answers = self.solve_each(readings, times)?;
        let out = places.answer(file.index, number.filter(|_| arguments.every));
        let mut picture = page.picture;
        if out.is_some() {
            answers.iter().for_each(|answer| answer.draw(&mut picture));
        }
        if let Some(last) = answers.last_mut() {
            let drawn = out.map_or(Ok(()), |path| writer.write_picture(&path, &picture));
            last.unwritten = drawn.and(written).err();
        }
        answers.into_iter().for_each(|answer| file.add(number, Ok(answer)));
        if has_loss { Err(page::loss()) } else { Ok(()) }
    }

    fn solve_each(&self, readings: Vec<Board>, times: Times) -> Result<Vec<Answer>, Failure> {
        let are_numbered = readings.len() > 1;
        let solve = |(number, board)| {
            let (budget, mut times) = (self.settings.budget(), times);
            let board = timed(&mut times.read, || self.settings.words.adjust(board))?;
            let answer = self.solve(&board, budget.as_ref(), times);
            Ok(Answer { number: are_numbered.then_some(number), ..answer })
        };
        (1..).zip(readings).map(solve).collect()
    }

    /// The one board that the likeliest game's reader would choose, and how many more there are.
    fn read_largest(
        &mut self,
        picture: &RgbImage,
        times: &mut Times,
    ) -> gamevision_core::Result<(Vec<Board>, usize)> {
        let game = self.settings.arguments.game;
        let mut readings = timed(&mut times.read, || self.games.read_one_game(picture, game))?;
        let mut others = readings.len() - 1;
        if game.is_none() {
            // These are only counted, which is no part of the way to the answer.
            others += self.games.read_other_games(picture, &readings)?.len();
        }
        if readings.len() > 1 {
            let read = || self.games.read(picture, Some(readings[0].game()), &mut Stages::none());
            readings = vec![timed(&mut times.read, read)?];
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
        let _ = self.games.read(picture, arguments.game, &mut Stages::new(write));
        written
    }

    fn solve(&self, board: &Board, budget: Option<&Budget>, mut times: Times) -> Answer {
        let report = timed(&mut times.solve, || self.settings.words.solve(board, budget));
        let extras = Extras::new(&report, &self.settings.arguments.extras, budget);
        Answer { report, extras, times, number: None, unwritten: None }
    }
}

/// The file at one index of the arguments, and what has come of it so far.
struct File<'a, 'b> {
    index: usize,
    output: &'a mut Output<'b, Event>,
    is_empty: bool,
    is_answered: bool,
    other_boards: usize,
}

impl File<'_, '_> {
    fn add(&mut self, page: Option<usize>, result: Result<Answer, Failure>) {
        (self.is_empty, self.is_answered) = (false, self.is_answered || result.is_ok());
        self.output.send(Event::Entry(Box::new(Entry { page, result })));
    }

    /// Names a page that failed, unless it only has no board, as a cover hasn't. It breaks when
    /// nobody reads the output any more.
    fn end_page(&mut self, number: usize, added: Result<(), Failure>) -> ControlFlow<()> {
        if let Some(failure) = added.err().filter(|failure| !failure.is_no_board()) {
            self.add(Some(number), Err(failure));
        }
        if self.output.is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Runs `work`, and adds the milliseconds that it took to `total`.
fn timed<T>(total: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed().as_secs_f64() * 1e3;
    result
}
