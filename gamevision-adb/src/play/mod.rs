//! The play loop: wait until the screen is still, ask for a plan, act, look again.

mod region;
mod summary;
mod watch;

use std::collections::HashMap;
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use image::RgbImage;

pub use self::region::Region;
pub use self::summary::{Ending, Summary};
use self::watch::{Change, Watch};
use crate::{Device, Error, Gesture, Result};

/// Few enough that a cancelled run ends soon, even where each takes a second, and that a call or an
/// advert gets few of them.
const GESTURES_PER_BATCH: usize = 8;

/// So many attempts in a row without a trace on the screen mean that none arrives.
const MAX_FRUITLESS_ATTEMPTS: usize = 200;

/// Making a move again may mend a lost tap. A bot that is back at it more often goes in circles.
const MAX_REPEATS: usize = 4;

/// Several times the taps of the largest Tents boards, or the words of a Boggle board.
const DEFAULT_MAX_GESTURES: usize = 1_000;

/// What a bot wants done about a screen. If the game leaves the screen in the middle of a long plan,
/// the rest is dropped and the bot is asked again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plan {
    /// Make these gestures. If the screen stays as it is, play ends.
    Act(Vec<Gesture>),
    /// Make these gestures, which the game may ignore.
    Try(Vec<Gesture>),
    /// A level is done. If more are wanted, the bot is asked again.
    Solved,
    /// Touch nothing, for this reason. The bot is asked again when the screen changes, and play
    /// ends if it is still waiting when patience runs out.
    Wait(String),
}

/// Decides what to do from screenshots. A closure from a screen to a [`Plan`] is one.
pub trait Bot {
    /// What to do about a screen that has come to rest.
    fn plan(&mut self, screen: &RgbImage) -> Plan;

    /// The part of `screen` that matters, so that clocks and adverts elsewhere hold nothing up.
    /// With `None` the whole screen is watched, and if it keeps moving the bot is asked anyway.
    fn region(&mut self, screen: &RgbImage) -> Option<Region> {
        let _ = screen;
        None
    }

    /// Whether the bot saw the solution of the level that it has just called [`Plan::Solved`], and
    /// didn't only see the board go. A bot that wraps another should pass the question on.
    fn has_seen_solution(&self) -> bool {
        true
    }
}

impl<F: FnMut(&RgbImage) -> Plan> Bot for F {
    fn plan(&mut self, screen: &RgbImage) -> Plan {
        self(screen)
    }
}

/// Runs a bot on a device.
///
/// ```no_run
/// use gamevision_adb::{Gesture, Plan, Player, Server, image::RgbImage};
///
/// let mut bot = |screen: &RgbImage| match screen.enumerate_pixels().find(|p| p.2.0 == [255, 0, 0]) {
///     Some((x, y, _)) => Plan::Act(vec![Gesture::tap([x as f32, y as f32])]),
///     None => Plan::Solved,
/// };
/// let summary = Player::new().play(&mut Server::from_env()?.phone()?, &mut bot)?;
/// println!("{summary}");
/// # Ok::<(), gamevision_adb::Error>(())
/// ```
pub struct Player {
    levels: usize,
    max_gestures: usize,
    interval: Duration,
    patience: Duration,
    cancel: Box<dyn Fn() -> bool + Send + Sync>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            levels: 1,
            max_gestures: DEFAULT_MAX_GESTURES,
            interval: Duration::from_millis(150),
            patience: Duration::from_secs(10),
            cancel: Box::new(|| false),
        }
    }
}

impl Player {
    /// Plays one level.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many levels to play.
    #[must_use]
    pub fn with_levels(self, levels: usize) -> Self {
        Self { levels, ..self }
    }

    /// The most gestures that one level may take: 1,000 by default.
    #[must_use]
    pub fn with_max_gestures(self, max_gestures: usize) -> Self {
        Self { max_gestures, ..self }
    }

    /// The least pause between two looks, over which a still screen must not change: 150 ms by
    /// default.
    #[must_use]
    pub fn with_interval(self, interval: Duration) -> Self {
        Self { interval: interval.max(Duration::from_millis(1)), ..self }
    }

    /// How long to wait for something to do: 10 s by default. Only pauses count, not the time that
    /// screenshots take, so a replay goes as its recording went.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Ends play once `cancel` returns true, as after Ctrl-C. It is asked between gestures, never
    /// during one, so no finger is left down.
    #[must_use]
    pub fn with_cancel(self, cancel: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { cancel: Box::new(cancel), ..self }
    }

    /// Plays until the levels are done or something ends it: [`Summary::ending`] says what.
    ///
    /// # Errors
    /// When the device fails.
    pub fn play(&self, device: &mut dyn Device, bot: &mut dyn Bot) -> Result<Summary> {
        let mut session = Session {
            player: self,
            watch: Watch::new(self, device),
            bot,
            awaited: Change::None,
            reason: None,
            levels: 0,
            unconfirmed: Vec::new(),
            level: Level::default(),
            gestures: 0,
            fruitless: 0,
        };
        loop {
            if let ControlFlow::Break(ending) = session.turn()? {
                let Session { levels, unconfirmed, gestures, watch, .. } = session;
                let screen = watch.into_screen();
                return Ok(Summary { ending, levels, unconfirmed, gestures, screen });
            }
        }
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player")
            .field("levels", &self.levels)
            .field("max_gestures", &self.max_gestures)
            .field("interval", &self.interval)
            .field("patience", &self.patience)
            .finish_non_exhaustive()
    }
}

/// The state of one run.
struct Session<'a> {
    player: &'a Player,
    watch: Watch<'a>,
    bot: &'a mut dyn Bot,
    /// What must happen on the screen before the bot is asked again.
    awaited: Change,
    /// Why the bot is waiting, if it is.
    reason: Option<String>,
    levels: usize,
    unconfirmed: Vec<usize>,
    level: Level,
    gestures: usize,
    /// Gestures that the screen has not changed since.
    fruitless: usize,
}

/// What has been done since the last level was solved.
#[derive(Default)]
struct Level {
    gestures: usize,
    /// How often each screen, by its fingerprint, has been answered with the same gestures.
    moves: HashMap<(u64, Vec<Gesture>), usize>,
}

impl Level {
    /// Counts a move, and says whether it has now been made too often.
    fn is_repeating(&mut self, screen: u64, gestures: &[Gesture]) -> bool {
        let count = self.moves.entry((screen, gestures.to_vec())).or_default();
        *count += 1;
        *count > MAX_REPEATS
    }
}

impl Session<'_> {
    fn turn(&mut self) -> Result<ControlFlow<Ending>> {
        if self.levels >= self.player.levels {
            return Ok(ControlFlow::Break(Ending::Finished));
        }
        let has_changed = match self.watch.until_still(self.awaited, self.bot)? {
            ControlFlow::Continue(has_changed) => has_changed,
            ControlFlow::Break(ending) => return Ok(ControlFlow::Break(self.explain(ending))),
        };
        self.fruitless = if has_changed { 0 } else { self.fruitless };
        if self.fruitless >= MAX_FRUITLESS_ATTEMPTS {
            return Ok(ControlFlow::Break(Ending::NoChange));
        }
        let region = self.bot.region(self.watch.screen()).unwrap_or(Region::ALL);
        let plan = self.bot.plan(self.watch.screen());
        let (gestures, awaited) = match plan {
            Plan::Act(gestures) => (gestures, Change::Within(region)),
            Plan::Try(gestures) => (gestures, Change::None),
            Plan::Solved => {
                self.levels += 1;
                self.unconfirmed.extend((!self.bot.has_seen_solution()).then_some(self.levels));
                self.level = Level::default();
                (Vec::new(), Change::None)
            }
            Plan::Wait(reason) if self.watch.is_out_of_patience() => {
                return Ok(ControlFlow::Break(Ending::Stuck { reason }));
            }
            Plan::Wait(reason) => {
                (self.awaited, self.reason) = (Change::Within(Region::ALL), Some(reason));
                return Ok(ControlFlow::Continue(()));
            }
        };
        if has_changed
            && !gestures.is_empty()
            && self.level.is_repeating(region.fingerprint(self.watch.screen()), &gestures)
        {
            return Ok(ControlFlow::Break(Ending::Looping));
        }
        if self.level.gestures + gestures.len() > self.player.max_gestures {
            let limit = self.player.max_gestures;
            return Ok(ControlFlow::Break(Ending::TooManyGestures { limit }));
        }
        (self.awaited, self.reason) = (awaited, None);
        self.fruitless += 1;
        self.watch.renew_patience();
        self.perform(&gestures, region)
    }

    /// Makes the gestures batch by batch, and drops the rest once the game has gone from `region`.
    fn perform(&mut self, gestures: &[Gesture], region: Region) -> Result<ControlFlow<Ending>> {
        let mut latest = None;
        for (index, batch) in gestures.chunks(GESTURES_PER_BATCH).enumerate() {
            if index > 0 {
                let screen = match self.watch.device().screenshot() {
                    Err(Error::SecureWindow) => break,
                    screen => screen?,
                };
                if region.is_replaced(latest.as_ref().unwrap_or(self.watch.screen()), &screen) {
                    break;
                }
                latest = Some(screen);
            }
            if (self.player.cancel)() {
                return Ok(ControlFlow::Break(Ending::Cancelled));
            }
            self.watch.device().perform(batch)?;
            self.gestures += batch.len();
            self.level.gestures += batch.len();
        }
        Ok(ControlFlow::Continue(()))
    }

    /// A bot's reason for waiting says more than the loop's.
    fn explain(&mut self, ending: Ending) -> Ending {
        match self.reason.take() {
            Some(reason) if ending != Ending::Cancelled => Ending::Stuck { reason },
            _ => ending,
        }
    }
}
