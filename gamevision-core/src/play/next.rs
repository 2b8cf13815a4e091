//! Finds the button that leads to the next level by its picture or by its label, and taps it once.

use image::RgbImage;

use super::{Action, Bot};
use crate::geometry::Quad;
#[cfg(feature = "ocr")]
use crate::ocr;
use crate::template::{Search, Template};
use crate::{Result, color, pixels};

/// A button that is rescaled or recompressed scores above this, and one with another word below.
const MIN_SCORE: f32 = 0.9;

/// A label that is read with less confidence may be another word.
#[cfg(feature = "ocr")]
const SURE: f32 = 0.8;

/// The picture of the button may come from a screen this many times as large, or as small.
const MAX_SCALE: f32 = 2.0;

/// The button that leads to the next level. [`Bot::with_next_button`] gives it to a bot.
#[derive(Debug)]
pub struct NextButton {
    look: Look,
    /// Whether a level is solved, and the button has not been tapped since.
    is_due: bool,
}

#[derive(Debug)]
enum Look {
    Picture(Template),
    #[cfg(feature = "ocr")]
    Label(String),
}

impl NextButton {
    /// The button that says `label`, such as "Next", in any font and case.
    ///
    /// # Errors
    /// When the label has no letter or digit, or a character that can't be read.
    #[cfg(feature = "ocr")]
    pub fn labelled(label: &str) -> Result<Self> {
        ocr::check_label(label)?;
        Ok(Self { look: Look::Label(label.to_owned()), is_due: false })
    }

    /// `picture` shows the button, and is cut from a screenshot.
    ///
    /// # Errors
    /// When the picture is empty.
    pub fn new(picture: &RgbImage) -> Result<Self> {
        let template = Template::new(color::gray(pixels::rgb_view(picture))?.view())?;
        Ok(Self { look: Look::Picture(template), is_due: false })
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
        if self.is_due { self.find(screen) } else { None }
    }

    fn find(&self, screen: &RgbImage) -> Option<Quad> {
        match &self.look {
            #[cfg(feature = "ocr")]
            Look::Label(label) => ocr::find_label(pixels::rgb_view(screen), label)
                .ok()?
                .filter(|found| found.confidence > SURE)
                .map(|found| found.value),
            Look::Picture(template) => {
                let gray = color::gray(pixels::rgb_view(screen)).ok()?;
                let search =
                    Search::new(MIN_SCORE).with_scales(1.0 / MAX_SCALE..=MAX_SCALE).with_limit(1);
                Some(
                    search
                        .find(gray.view(), std::slice::from_ref(template))
                        .ok()?
                        .pop()?
                        .bounds()
                        .into(),
                )
            }
        }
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

    #[test]
    #[cfg(feature = "ocr")]
    fn a_button_is_found_by_its_label_alone() {
        let screen = |label| {
            let mut screen = RgbImage::new(240, 160);
            Canvas::new(&mut screen).label(label, Point::new(120.0, 100.0), 18.0, Color::WHITE);
            screen
        };
        let button = NextButton::labelled("Next").unwrap();
        assert!(button.find(&screen("NEXT")).unwrap().contains(Point::new(120.0, 100.0)));
        assert_eq!(button.find(&screen("EXIT")), None);
        assert!(NextButton::labelled("->").is_err());
    }
}
