//! The game crates' bots, wired to `gamevision-adb`'s play loop.

use gamevision_adb::{Bot, Gesture, Plan, Region};
use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;
use gamevision_core::play::{self, Action};
use gamevision_tents::TapCycle;
use gamevision_words::{Reader, Rules, Search};

/// Plays Tents and Trees from the board as it stands.
pub type TentsBot = OnPhone<gamevision_tents::Bot>;

/// Swipes each word once, the likeliest first, until the board goes.
pub type WordsBot = OnPhone<gamevision_words::Bot>;

/// A game's bot, with its actions as gestures.
#[derive(Debug, Default)]
pub struct OnPhone<B>(pub B);

impl<B: play::Bot> Bot for OnPhone<B> {
    fn plan(&mut self, screen: &RgbImage) -> Plan {
        plan(self.0.act(screen))
    }

    fn region(&mut self, screen: &RgbImage) -> Option<Region> {
        self.0.region(screen).map(region)
    }

    fn has_seen_solution(&self) -> bool {
        self.0.has_seen_solution()
    }
}

fn plan(action: Action) -> Plan {
    match action {
        Action::Tap(points) => Plan::Act(points.into_iter().map(Gesture::tap).collect()),
        Action::Trace(centers) => Plan::Try(vec![Gesture::trace(centers)]),
        Action::Solved => Plan::Solved,
        Action::Wait(reason) => Plan::Wait(reason),
        _ => Plan::Try(Vec::new()),
    }
}

fn region(outline: Quad) -> Region {
    Region::around(outline.corners())
}

impl TentsBot {
    /// A bot that learns the tap cycle from its first tap.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the tap cycle as known.
    #[must_use]
    pub fn with_cycle(self, cycle: TapCycle) -> Self {
        Self(self.0.with_cycle(cycle))
    }
}

impl WordsBot {
    /// A bot that finds the printed list's words, or else English ones.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the screen with this reader.
    #[must_use]
    pub fn with_reader(self, reader: Reader) -> Self {
        Self(self.0.with_reader(reader))
    }

    /// Looks for words with these options.
    #[must_use]
    pub fn with_search(self, search: Search) -> Self {
        Self(self.0.with_search(search))
    }

    /// Plays by these rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self(self.0.with_rules(rules))
    }

    /// Looks for these words on every board, in place of a printed list.
    #[must_use]
    pub fn with_list(self, list: Vec<String>) -> Self {
        Self(self.0.with_list(list))
    }
}

/// Wraps any of adb's bots, and taps a button after each level that it solves.
#[derive(Debug)]
pub struct NextButton<B> {
    bot: B,
    button: play::NextButton,
}

impl<B: Bot> NextButton<B> {
    /// `button` is a picture of it, cut from a screenshot.
    ///
    /// # Errors
    /// When the picture is empty.
    pub fn new(bot: B, button: &RgbImage) -> gamevision_core::Result<Self> {
        Ok(Self { bot, button: play::NextButton::new(button)? })
    }
}

impl<B: Bot> Bot for NextButton<B> {
    fn plan(&mut self, screen: &RgbImage) -> Plan {
        match self.bot.plan(screen) {
            Plan::Wait(reason) => plan(self.button.amend(Action::Wait(reason), screen)),
            Plan::Solved => plan(self.button.amend(Action::Solved, screen)),
            gestures => {
                self.button.amend(Action::LookAgain, screen);
                gestures
            }
        }
    }

    fn region(&mut self, screen: &RgbImage) -> Option<Region> {
        self.button.region(screen).map(region).or_else(|| self.bot.region(screen))
    }

    fn has_seen_solution(&self) -> bool {
        self.bot.has_seen_solution()
    }
}
