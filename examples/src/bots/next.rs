//! Finds the button that leads to the next level by template matching, and taps it once.

use gamevision_adb::{Bot, Gesture, Plan, Region};
use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;
use gamevision_core::template::{Match, Search, Template};
use gamevision_core::{color, pixels};

/// A button that is rescaled or recompressed scores above this, and one with another word below.
const MIN_SCORE: f32 = 0.9;

/// The picture of the button may come from a screen this many times as large, or as small.
const MAX_SCALE: f32 = 2.0;

/// Wraps a bot, and taps a button after each level that it solves.
#[derive(Debug)]
pub struct NextButton<B> {
    bot: B,
    button: Template,
    /// Whether a level is solved, and the button has not been tapped since.
    is_due: bool,
}

impl<B: Bot> NextButton<B> {
    /// `button` is a picture of it, cut from a screenshot.
    ///
    /// # Errors
    /// When the picture is empty.
    pub fn new(bot: B, button: &RgbImage) -> gamevision_core::Result<Self> {
        let button = Template::new(color::gray(pixels::rgb_view(button))?.view())?;
        Ok(Self { bot, button, is_due: false })
    }

    fn find(&self, screen: &RgbImage) -> Option<Match> {
        if !self.is_due {
            return None;
        }
        let gray = color::gray(pixels::rgb_view(screen)).ok()?;
        let search = Search::new(MIN_SCORE).with_scales(1.0 / MAX_SCALE..=MAX_SCALE).with_limit(1);
        search.find(gray.view(), std::slice::from_ref(&self.button)).ok()?.pop()
    }
}

impl<B: Bot> Bot for NextButton<B> {
    fn plan(&mut self, screen: &RgbImage) -> Plan {
        match (self.bot.plan(screen), self.is_due) {
            (Plan::Wait(reason), true) => match self.find(screen) {
                Some(button) => {
                    self.is_due = false;
                    Plan::Act(vec![Gesture::tap(button.center())])
                }
                None => Plan::Wait(format!("the next button is not on the screen, and {reason}")),
            },
            (plan, _) => {
                self.is_due = plan == Plan::Solved;
                plan
            }
        }
    }

    fn region(&mut self, screen: &RgbImage) -> Option<Region> {
        match self.find(screen) {
            Some(button) => Some(Region::around(Quad::from(button.bounds()).corners())),
            None => self.bot.region(screen),
        }
    }

    fn has_seen_solution(&self) -> bool {
        self.bot.has_seen_solution()
    }
}
