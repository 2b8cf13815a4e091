//! The play loop: wait until the screen is still, ask for a plan, act, look again.

mod plan;
mod region;
mod summary;
mod watch;

use std::collections::HashMap;
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use gamevision_core::geometry::Rect;
use gamevision_core::play::Bot;

pub use self::plan::Plan;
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

/// Runs a bot on a device: a game's own, or any that answers with a [`Plan`].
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
    pub fn play<A: Into<Plan>>(
        &self,
        device: &mut dyn Device,
        bot: &mut dyn Bot<A>,
    ) -> Result<Summary> {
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
struct Session<'a, A> {
    player: &'a Player,
    watch: Watch<'a>,
    bot: &'a mut dyn Bot<A>,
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

impl<A: Into<Plan>> Session<'_, A> {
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
        let region = self.bot.region(self.watch.screen()).map_or(region::ALL, |quad| quad.bounds());
        let plan = self.bot.act(self.watch.screen()).into();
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
                (self.awaited, self.reason) = (Change::Within(region::ALL), Some(reason));
                return Ok(ControlFlow::Continue(()));
            }
        };
        if has_changed
            && !gestures.is_empty()
            && self.level.is_repeating(region::fingerprint(region, self.watch.screen()), &gestures)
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
    fn perform(&mut self, gestures: &[Gesture], region: Rect) -> Result<ControlFlow<Ending>> {
        let mut latest = None;
        for (index, batch) in gestures.chunks(GESTURES_PER_BATCH).enumerate() {
            if index > 0 {
                let screen = match self.watch.device().screenshot() {
                    Err(Error::SecureWindow) => break,
                    screen => screen?,
                };
                if region::is_replaced(
                    region,
                    latest.as_ref().unwrap_or(self.watch.screen()),
                    &screen,
                ) {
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
