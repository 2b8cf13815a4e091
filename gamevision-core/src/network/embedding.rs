//! Learnt likeness, with its uncertainty.
//!
//! A network gives each thing an embedding, and says how precise that is. Things of one kind, such as
//! all the As of a board, measure one embedding that is the kind's own. All of it is Gaussian, so each
//! way to sort things into kinds has an exact probability, and the network is trained on just that
//! (after Silnova and others, "Probabilistic embeddings for speaker diarization", 2020).

use nalgebra::SVector;

const AXES: usize = 12;
/// As in `xtask/train/heads.py`.
const MOST_LOG_PRECISION: f32 = 8.0;

type Axes = SVector<f32, AXES>;

/// A Gaussian belief about what a kind of thing looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Embedding {
    mean: Axes,
    variance: Axes,
}

impl Embedding {
    /// How many of a network's outputs make one.
    pub const OUTPUTS: usize = 2 * AXES;

    /// From a network's means, and then the logarithms of their precisions.
    pub fn new(outputs: &[f32; Self::OUTPUTS]) -> Self {
        let variance = |log: f32| (-log.clamp(-MOST_LOG_PRECISION, MOST_LOG_PRECISION)).exp();
        let [mean, log_precision] =
            [0, AXES].map(|at| Axes::from_row_slice(&outputs[at..][..AXES]));
        Self { mean, variance: log_precision.map(variance) }
    }

    /// What is known of a kind before any of it is seen: that it lies about `anchor` along its first
    /// axes, and about 0 along the others.
    pub fn unseen(anchor: &[f32]) -> Self {
        let mean = Axes::from_fn(|axis, _| anchor.get(axis).copied().unwrap_or(0.0));
        Self { mean, variance: Axes::repeat(1.0) }
    }

    /// The log likelihood of a thing, if it is of this kind.
    pub fn log_likelihood(&self, thing: &Self) -> f32 {
        let (error, variance) = (thing.mean - self.mean, self.variance + thing.variance);
        let volume = variance.cast::<f64>().product().ln() as f32;
        -(error.component_div(&variance).dot(&error) + volume) / 2.0
    }

    /// What is known of this kind once a thing is of it.
    #[must_use]
    pub fn joined_by(&self, thing: &Self) -> Self {
        let gain = self.variance.component_div(&(self.variance + thing.variance));
        let mean = self.mean + gain.component_mul(&(thing.mean - self.mean));
        Self { mean, variance: gain.component_mul(&thing.variance) }
    }

    /// The logarithm of its volume, which is lower the clearer the thing is.
    pub fn vagueness(&self) -> f32 {
        self.variance.map(f32::ln).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thing(mean: f32, log_precision: f32) -> Embedding {
        Embedding::new(&std::array::from_fn(|at| if at < AXES { mean } else { log_precision }))
    }

    #[test]
    fn a_kind_takes_its_like_and_a_vague_thing_says_nothing() {
        let unseen = Embedding::unseen(&[]);
        let kind = unseen.joined_by(&thing(1.0, 4.0));
        let evidence =
            |thing: Embedding| kind.log_likelihood(&thing) - unseen.log_likelihood(&thing);
        assert!(evidence(thing(1.05, 4.0)) > 10.0 && evidence(thing(0.0, 4.0)) < -10.0);
        assert!(evidence(thing(0.0, -8.0)).abs() < 0.01);
    }
}
