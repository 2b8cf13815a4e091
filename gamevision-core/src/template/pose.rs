//! How a template is changed to fit a place: scaled, and then turned.

use std::ops::RangeInclusive;

/// The template's size is multiplied by `scale`. `angle` is in radians, anticlockwise on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub(super) scale: f32,
    pub(super) angle: f32,
}

impl Pose {
    /// The same pose in a copy of the picture that is halved `level` times.
    pub(super) fn shrunk(self, level: usize) -> Self {
        Self { scale: self.scale / (1_u64 << level) as f32, ..self }
    }
}

/// The poses that are looked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Poses {
    pub(super) scales: RangeInclusive<f32>,
    pub(super) angles: RangeInclusive<f32>,
}

impl Poses {
    /// The nearest of them to this scale and angle.
    pub(super) fn nearest(&self, scale: f32, angle: f32) -> Pose {
        let clamp =
            |value: f32, range: &RangeInclusive<f32>| value.clamp(*range.start(), *range.end());
        Pose { scale: clamp(scale, &self.scales), angle: clamp(angle, &self.angles) }
    }

    /// The angle from the first to the last.
    pub(super) fn sweep(&self) -> f32 {
        self.angles.end() - self.angles.start()
    }

    /// The only one, if there is no other.
    pub(super) fn only(&self) -> Option<Pose> {
        (self.scales.start() == self.scales.end() && self.sweep() == 0.0)
            .then(|| self.nearest(1.0, 0.0))
    }
}
