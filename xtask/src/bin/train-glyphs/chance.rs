//! The kinds of random choice that examples are made with.

use fastrand::Rng;

pub(crate) trait Chance {
    fn happens(&mut self, probability: f32) -> bool;
    fn between(&mut self, low: f32, high: f32) -> f32;
    /// Within `limit` of 0, and more often near it.
    fn around_zero(&mut self, limit: f32) -> f32;
    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T;
    fn character(&mut self, characters: &str) -> char;
}

impl Chance for Rng {
    fn happens(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.f32()
    }

    fn around_zero(&mut self, limit: f32) -> f32 {
        limit * (self.f32() - self.f32())
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.usize(..items.len())]
    }

    fn character(&mut self, characters: &str) -> char {
        let index = self.usize(..characters.chars().count());
        characters.chars().nth(index).unwrap_or_default()
    }
}
