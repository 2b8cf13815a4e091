//! Waits by looking: a screen is still when two looks in a row show the same.
//!
//! Pauses grow with the time waited, so that a long wait takes few screenshots.

use std::mem;
use std::ops::ControlFlow;
use std::time::Duration;

use gamevision_core::geometry::Rect;
use gamevision_core::play::{self, Bot};
use image::RgbImage;

use super::region::ALL;
use super::{Ending, Player};
use crate::{Device, Error, Result};

/// Each pause is this part of the time waited so far, or the interval if that is longer.
const BACKOFF_DIVISOR: u32 = 5;

/// Longer pauses would keep Ctrl-C waiting.
const MAX_BACKOFF: Duration = Duration::from_secs(1);

/// A screen on which the bot names no region gets this part of the patience to come to rest.
const GRACE_DIVISOR: u32 = 5;

/// What must happen before stillness counts.
#[derive(Clone, Copy)]
pub(super) enum Change {
    None,
    Within(Rect),
}

pub(super) struct Watch<'a> {
    player: &'a Player,
    device: &'a mut dyn Device,
    /// The latest screenshot, which is empty before the first.
    screen: RgbImage,
    waited: Duration,
}

impl<'a> Watch<'a> {
    pub(super) fn new(player: &'a Player, device: &'a mut dyn Device) -> Self {
        Self { player, device, screen: RgbImage::default(), waited: Duration::ZERO }
    }

    pub(super) fn device(&mut self) -> &mut dyn Device {
        self.device
    }

    pub(super) fn screen(&self) -> &RgbImage {
        &self.screen
    }

    pub(super) fn into_screen(self) -> Option<RgbImage> {
        Some(self.screen).filter(|screen| !screen.is_empty())
    }

    pub(super) fn renew_patience(&mut self) {
        self.waited = Duration::ZERO;
    }

    /// Looks until `awaited` has happened and the screen is still. It then tells whether anything
    /// on the screen changed meanwhile.
    pub(super) fn until_still<A>(
        &mut self,
        awaited: Change,
        bot: &mut dyn Bot<A>,
    ) -> Result<ControlFlow<Ending, bool>> {
        let (before, mut has_changed) = (self.screen.clone(), false);
        // The time waited when the change was first seen.
        let mut since = None;
        loop {
            let Some(previous) = self.look()? else {
                return Ok(ControlFlow::Break(Ending::Cancelled));
            };
            has_changed = has_changed || play::has_changed(ALL, &before, &self.screen);
            match (since, awaited) {
                (Some(since), _) if self.is_still(&previous, since, bot) => {
                    return Ok(ControlFlow::Continue(has_changed));
                }
                (Some(_), _) if self.is_out_of_patience() => {
                    return Ok(ControlFlow::Break(Ending::NeverStill));
                }
                (Some(_), _) => {}
                (None, Change::Within(region))
                    if !play::has_changed(region, &before, &self.screen) =>
                {
                    if self.is_out_of_patience() {
                        return Ok(ControlFlow::Break(Ending::NoChange));
                    }
                }
                (None, _) => since = Some(self.waited),
            }
        }
    }

    /// Pauses and takes a screenshot. It returns the one before, or `None` if play is cancelled.
    fn look(&mut self) -> Result<Option<RgbImage>> {
        while !(self.player.cancel)() {
            let pause = (self.waited / BACKOFF_DIVISOR).min(MAX_BACKOFF).max(self.player.interval);
            self.device.pause(pause);
            self.waited = self.waited.saturating_add(pause);
            match self.device.screenshot() {
                // Games fade through black between levels.
                Err(Error::SecureWindow)
                    if !self.screen.is_empty() && !self.is_out_of_patience() => {}
                screen => return Ok(Some(mem::replace(&mut self.screen, screen?))),
            }
        }
        Ok(None)
    }

    fn is_still<A>(&self, previous: &RgbImage, since: Duration, bot: &mut dyn Bot<A>) -> bool {
        !play::has_changed(ALL, previous, &self.screen)
            || match bot.region(&self.screen) {
                Some(region) => !play::has_changed(region.bounds(), previous, &self.screen),
                None => self.waited - since >= self.player.patience / GRACE_DIVISOR,
            }
    }

    pub(super) fn is_out_of_patience(&self) -> bool {
        self.waited >= self.player.patience
    }
}
