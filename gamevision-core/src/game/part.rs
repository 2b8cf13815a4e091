//! A reading taken apart, so that a tracker can weigh each place across frames.

use crate::geometry::Quad;

/// What one frame shows at one place of a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What is there. Frames agree about the place if their texts are equal.
    pub text: String,
    /// Where it lies. With `None`, that is all of the picture.
    pub outline: Option<Quad>,
    /// Whether the reading has a doubt that touches it.
    pub is_doubted: bool,
}

/// The reading from which one place of an [assembled](super::Reading::assembled) board is taken.
#[derive(Debug)]
pub struct Witness<'a, R: ?Sized> {
    /// The reading of some earlier frame.
    pub reading: &'a R,
    /// The index of the place among its [parts](super::Reading::parts).
    pub part: usize,
    /// Where the place lies now.
    pub outline: Option<Quad>,
}

impl<R: ?Sized> Witness<'_, R> {
    pub(super) fn with<'b, T: ?Sized>(&self, reading: &'b T) -> Witness<'b, T> {
        Witness { reading, part: self.part, outline: self.outline }
    }
}
