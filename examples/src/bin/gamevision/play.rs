//! `gamevision play`: picks a device and a bot, runs the play loop, and says how it ended.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use gamevision_adb::{DryRun, Ending, Player, Recorder, Summary};
use gamevision_core::play::{Bot, NextButton};
use gamevision_tents::TapCycle;

use crate::device::DeviceArguments;
use crate::failure::{Status, complain};
use crate::input::is_named_as_no_text;
use crate::output::Writer;
use crate::words::WordArguments;
use crate::{screenshot, seconds};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
#[command(after_help = "Exit status: 0 every level is done; 1 the bot could not go on; 2 bad \
                        usage, or a device that failed; 130 Ctrl-C.")]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    game: Game,
    /// How many levels to play
    #[arg(long, global = true, value_name = "N", default_value = "1")]
    levels: NonZero<usize>,
    /// The button that leads to the next level: its text, or a picture of it cut from a screenshot
    #[arg(long, global = true, value_name = "TEXT|FILE")]
    next: Option<PathBuf>,
    /// How long to wait for a screen that the bot can play [default: 10]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    patience: Option<Duration>,
    /// Stop where one level would take more gestures than this [default: 1000]
    #[arg(long, global = true, value_name = "N")]
    max_gestures: Option<usize>,
    /// Save the screen at which the bot stops into this folder
    #[arg(long, global = true, value_name = "DIR")]
    screens: Option<PathBuf>,
    /// Print the gestures in place of making them
    #[arg(long, global = true)]
    dry_run: bool,
    /// Save every screenshot and gesture into this folder
    #[arg(long, global = true, value_name = "DIR")]
    record: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceArguments,
}

#[derive(Subcommand)]
enum Game {
    /// Tents and Trees
    Tents,
    /// A word search, by lines or by paths
    Words(Box<WordArguments>),
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let summary = match &arguments.game {
        // A dry run's first tap shows nothing, so it is planned as for the mobile game.
        Game::Tents if arguments.dry_run => {
            play(arguments, gamevision_tents::Bot::new().with_cycle(TapCycle::GrassFirst))
        }
        Game::Tents => play(arguments, gamevision_tents::Bot::new()),
        Game::Words(words) => play(arguments, words_bot(words)?),
    }?;
    let status = match summary.ending() {
        Ending::Finished => Status::Answered,
        Ending::Cancelled => Status::Interrupted,
        // Nothing comes of gestures that are only printed.
        _ if arguments.dry_run && summary.gestures() > 0 => return Ok(Status::Answered),
        _ => {
            complain(&summary);
            if let Some((screen, folder)) = summary.screen().zip(arguments.screens.as_ref()) {
                let path = screenshot::free_name(folder);
                Writer::private().write_picture(&path, screen)?;
                writeln!(io::stderr(), "The screen is saved as {}", path.display())?;
            }
            return Ok(Status::Unanswered);
        }
    };
    writeln!(io::stdout(), "{summary}")?;
    Ok(status)
}

fn words_bot(arguments: &WordArguments) -> Result<gamevision_words::Bot> {
    let words = arguments.load()?;
    let bot = gamevision_words::Bot::new().with_reader(words.reader()).with_search(words.search);
    let bot = if let Some(rules) = arguments.rules { bot.with_rules(rules) } else { bot };
    Ok(if let Some(list) = words.list { bot.with_list(list) } else { bot })
}

/// What is named like a picture is a file even if there is none, so that a slip is no label.
fn next_button(name: &Path) -> gamevision_core::Result<NextButton> {
    match name.to_str().filter(|_| !name.is_file() && !is_named_as_no_text(name)) {
        Some(label) => NextButton::labelled(label),
        None => NextButton::new(&gamevision_core::open(name)?),
    }
}

fn play(arguments: &Arguments, bot: impl Bot) -> Result<Summary> {
    let mut bot: Box<dyn Bot> = match &arguments.next {
        Some(button) => Box::new(bot.with_next_button(next_button(button).context("--next")?)),
        None => Box::new(bot),
    };
    let mut device = arguments.device.open()?;
    if arguments.dry_run {
        device = Box::new(DryRun::new(device, io::stdout()));
    }
    if let Some(folder) = &arguments.record {
        device = Box::new(Recorder::new(device, folder)?);
    }
    let mut player = Player::new().with_levels(arguments.levels.get());
    if let Some(patience) = arguments.patience {
        player = player.with_patience(patience);
    }
    if let Some(limit) = arguments.max_gestures {
        player = player.with_max_gestures(limit);
    }
    // The first Ctrl-C lets the gesture end. A second means that the user won't wait.
    ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            process::exit(Status::Interrupted as i32);
        }
    })?;
    let player = player.with_cancel(|| IS_INTERRUPTED.load(Ordering::Relaxed));
    Ok(player.play(&mut device, &mut *bot)?)
}
