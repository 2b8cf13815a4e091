//! Joins any game's bot, which knows no device, to adb's play loop, which knows no game.

use gamevision_adb::image::RgbImage;
use gamevision_adb::{Bot, Gesture, Plan, Region};
use gamevision_core::play::{self, Action};

/// A game's bot, with its actions as gestures.
pub(crate) struct OnPhone<B>(pub(crate) B);

impl<B: play::Bot> Bot for OnPhone<B> {
    fn plan(&mut self, screen: &RgbImage) -> Plan {
        // The bot sees for itself whether its gestures have had an effect.
        match self.0.act(screen) {
            Action::Tap(points) => Plan::Try(points.into_iter().map(Gesture::tap).collect()),
            Action::Trace(centers) => Plan::Try(vec![Gesture::trace(centers)]),
            Action::Solved => Plan::Solved,
            Action::Wait(reason) => Plan::Wait(reason),
            _ => Plan::Try(Vec::new()),
        }
    }

    fn region(&mut self, screen: &RgbImage) -> Option<Region> {
        Some(Region::around(self.0.region(screen)?.corners()))
    }

    fn has_seen_solution(&self) -> bool {
        self.0.has_seen_solution()
    }
}
