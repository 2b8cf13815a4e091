//! Finds the button that leads to the next level by template matching, and taps it once.

use image::RgbImage;

use super::{Action, Bot};
use crate::geometry::Quad;
use crate::template::{Match, Search, Template};
use crate::{Result, color, pixels};

/// A button that is rescaled or recompressed scores above this, and one with another word below.
const MIN_SCORE: f32 = 0.9;

/// The picture of the button may come from a screen this many times as large, or as small.
const MAX_SCALE: f32 = 2.0;

/// The button that leads to the next level. [`Bot::with_next_button`] gives it to a bot.
#[derive(Debug)]
pub struct NextButton {
    template: Template,
    /// Whether a level is solved, and the button has not been tapped since.
    is_due: bool,
}

impl NextButton {
    /// `picture` shows the button, and is cut from a screenshot.
    ///
    /// # Errors
    /// When the picture is empty.
    pub fn new(picture: &RgbImage) -> Result<Self> {
        let template = Template::new(color::gray(pixels::rgb_view(picture))?.view())?;
        Ok(Self { template, is_due: false })
    }

    /// Follows each of a bot's actions, and returns it. Where the bot would wait after a level, it
    /// returns a tap on the button instead.
    fn amend(&mut self, action: Action, screen: &RgbImage) -> Action {
        match action {
            Action::Wait(reason) if self.is_due => match self.find(screen) {
                Some(button) => {
                    self.is_due = false;
                    Action::Tap(vec![button.center()])
                }
                None => Action::Wait(format!("the next button is not on the screen, and {reason}")),
            },
            action => {
                self.is_due = action == Action::Solved;
                action
            }
        }
    }

    /// Where the button is, if it is due to be tapped and `screen` shows it.
    fn region(&self, screen: &RgbImage) -> Option<Quad> {
        if self.is_due { Some(self.find(screen)?.bounds().into()) } else { None }
    }

    fn find(&self, screen: &RgbImage) -> Option<Match> {
        let gray = color::gray(pixels::rgb_view(screen)).ok()?;
        let search = Search::new(MIN_SCORE).with_scales(1.0 / MAX_SCALE..=MAX_SCALE).with_limit(1);
        search.find(gray.view(), std::slice::from_ref(&self.template)).ok()?.pop()
    }
}

/// A bot that taps a [`NextButton`] after each level.
#[derive(Debug)]
pub struct WithNextButton<B> {
    pub(super) bot: B,
    pub(super) button: NextButton,
}

impl<B: Bot> Bot for WithNextButton<B> {
    fn act(&mut self, screen: &RgbImage) -> Action {
        let action = self.bot.act(screen);
        let may_have_ended = matches!(action, Action::Wait(_)) && !self.button.is_due;
        let has_ended = may_have_ended && self.button.find(screen).is_some() && self.end_level();
        self.button.amend(if has_ended { Action::Solved } else { action }, screen)
    }

    fn region(&mut self, screen: &RgbImage) -> Option<Quad> {
        self.button.region(screen).or_else(|| self.bot.region(screen))
    }

    fn has_seen_solution(&self) -> bool {
        self.bot.has_seen_solution()
    }

    fn end_level(&mut self) -> bool {
        self.bot.end_level()
    }
}

#[cfg(test)]
mod tests {
    use image::imageops::crop_imm;

    use super::*;
    use crate::draw::{Canvas, Color};
    use crate::geometry::Point;

    #[test]
    fn the_button_is_tapped_once_and_only_after_a_level() {
        let (blank, middle) = (RgbImage::new(240, 160), Point::new(119.5, 99.5));
        let mut screen = blank.clone();
        Canvas::new(&mut screen).label("Next", middle, 18.0, Color::WHITE);
        let mut button = NextButton::new(&crop_imm(&screen, 70, 80, 100, 40).to_image()).unwrap();
        let wait = || Action::Wait("no board".to_owned());

        assert_eq!(button.amend(wait(), &screen), wait());
        assert_eq!(button.amend(Action::Solved, &screen), Action::Solved);
        assert!(matches!(button.amend(wait(), &blank), Action::Wait(why) if why.contains("next")));
        let tap = button.amend(wait(), &screen);
        assert!(matches!(tap, Action::Tap(points) if (points[0] - middle).norm() < 2.0));
        assert_eq!(button.amend(wait(), &screen), wait());
    }
}
