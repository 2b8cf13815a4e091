//! What the network makes of one cell.

use std::ops::Range;

use crate::geometry::Quad;
use crate::network::softmax;
use crate::ocr::Guess;
use crate::ocr::form::{ACCENT_COUNT, Forms, SHAPE_COUNT};

/// The network's outputs: the logits of the contents, the shapes, the accents, the poses, of
/// being crowded and of being a remnant; and then the ink's middle and size, in cells.
const CONTENTS: Range<usize> = 0..5;
const SHAPES: Range<usize> = after(CONTENTS, SHAPE_COUNT);
const ACCENTS: Range<usize> = after(SHAPES, ACCENT_COUNT);
const POSES: Range<usize> = after(ACCENTS, 8);
const CROWDED: Range<usize> = after(POSES, 2);
pub(super) const REMNANT: Range<usize> = after(CROWDED, 2);
const BOUNDS: usize = REMNANT.end;

const fn after(head: Range<usize>, size: usize) -> Range<usize> {
    head.end..head.end + size
}

/// The least and the greatest size of ink that is believed, in cells.
const SIZES: [f32; 2] = [0.05, 1.2];
/// A character reads best in a cell that is this many times as high, and is at least a little wider.
const CLOSE_UP: [f32; 2] = [1.2, 1.5];

/// The kinds of thing that a cell may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content {
    /// Nothing but paper, specks or small pencil notes.
    Blank,
    /// Something lies over it, such as a finger or a banner.
    Covered,
    /// A picture, or a sign that is no letter or digit.
    Other,
    /// Two or three characters. Give [`CellGuess::ink`] to [`read_lines`](crate::ocr::read_lines).
    Several,
    /// One letter or digit.
    Character,
}

impl Content {
    const ALL: [Self; 5] =
        [Self::Blank, Self::Covered, Self::Other, Self::Several, Self::Character];
}

/// What a cell may hold, with probabilities that are calibrated on generated pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct CellGuess {
    contents: Vec<f32>,
    forms: Forms,
    character: Guess,
    /// For each number of quarter turns, and then for each with a mirror.
    poses: Vec<f32>,
    crowding: f32,
    remnant: f32,
    /// The area that was looked at.
    cell: Quad,
    /// The middle of the ink and its size, as parts of that.
    middle: [f32; 2],
    size: [f32; 2],
}

impl CellGuess {
    pub(in crate::ocr) fn new(outputs: &[f32], cell: &Quad, alphabet: &str) -> Self {
        let chances = |head: Range<usize>| {
            let mut logits = outputs[head].to_vec();
            softmax(&mut logits);
            logits
        };
        let contents = chances(CONTENTS);
        let forms = Forms { shapes: chances(SHAPES), accents: chances(ACCENTS) };
        let bounds = &outputs[BOUNDS..];
        Self {
            character: forms.among(alphabet, contents[Content::Character as usize]),
            forms,
            contents,
            poses: chances(POSES),
            crowding: chances(CROWDED)[1],
            remnant: chances(REMNANT)[1],
            cell: *cell,
            middle: [bounds[0] + 0.5, bounds[1] + 0.5],
            size: [bounds[2], bounds[3]].map(|size| size.clamp(SIZES[0], SIZES[1])),
        }
    }

    /// The likeliest kind of content.
    pub fn content(&self) -> Content {
        let likelier = |a, b| if self.probability(b) > self.probability(a) { b } else { a };
        Content::ALL.into_iter().fold(Content::Blank, likelier)
    }

    /// The probability of a kind of content.
    pub fn probability(&self, content: Content) -> f32 {
        self.contents[content as usize]
    }

    /// Which character of the alphabet it is, and how likely it is to be none.
    pub fn character(&self) -> &Guess {
        &self.character
    }

    /// Like [`Self::character`], for another alphabet.
    pub fn among(&self, alphabet: &str) -> Guess {
        self.forms.among(alphabet, self.probability(Content::Character))
    }

    /// The probability that its character, if it has one, has the shape of one in `alphabet`. The
    /// product over a board's cells tells which script the board is in.
    pub fn fit(&self, alphabet: &str) -> f32 {
        self.forms.fit(alphabet)
    }

    /// The probability that its characters, if it has any, stand upright once the cell's corners are
    /// [turned](crate::grid::Lattice::turned) by so many quarters. An N is as likely to need two as none.
    pub fn upright_after(&self, quarters: usize) -> f32 {
        self.poses[quarters % 4] / self.poses[..4].iter().sum::<f32>()
    }

    /// How much likelier the cell's look is if it needs so many quarter turns, and then perhaps a mirror.
    /// What is no character says nothing. The product over a board's cells tells how the board lies.
    pub fn pose_odds(&self, quarters: usize, is_mirrored: bool) -> f32 {
        let chance = self.poses[quarters % 4 + 4 * usize::from(is_mirrored)];
        self.text() * self.poses.len() as f32 * chance + 1.0 - self.text()
    }

    /// The probability that only a part of a character shows, at a cover or at the picture's edge.
    pub fn remnant(&self) -> f32 {
        self.remnant
    }

    /// The probability that [`Self::content`] is right and, if that is a character, its best guess too.
    pub fn confidence(&self) -> f32 {
        match self.content() {
            Content::Character => self.character.confidence(),
            content => self.probability(content),
        }
    }

    /// The probability that its character has a neighbour as near as in a word.
    pub fn crowding(&self) -> f32 {
        self.crowding
    }

    /// Where its characters lie in the picture, if it has any.
    pub fn bounds(&self) -> Quad {
        self.around_ink(self.size)
    }

    /// A cell in which its characters would read best.
    pub(super) fn close_up(&self) -> Quad {
        self.around_ink([(CLOSE_UP[0] * self.size[0]).max(CLOSE_UP[1] * self.size[1]); 2])
    }

    /// Its bounds, with a margin of this part of their height.
    pub(super) fn with_margin(&self, margin: f32) -> Quad {
        self.around_ink(self.size.map(|side| side + 2.0 * margin * self.size[1]))
    }

    /// The probability that it has no accent.
    pub(super) fn unaccented(&self) -> f32 {
        1.0 - self.text() * (1.0 - self.forms.accents[0])
    }

    /// The probability of characters that aren't plainly turned.
    pub(super) fn upright_text(&self) -> f32 {
        self.text() * self.pose_odds(0, false).min(1.0)
    }

    fn text(&self) -> f32 {
        (self.probability(Content::Character) + self.probability(Content::Several)).min(0.999)
    }

    fn around_ink(&self, [wide, high]: [f32; 2]) -> Quad {
        let [x, y] = self.middle;
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Quad::new(corners.map(|(across, down)| self.cell.at(x + across * wide, y + down * high)))
    }
}
