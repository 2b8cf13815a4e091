//! Checks each letter against the other prints of it on the board.
//!
//! The classifier knows letters in every font, but the board shows them in its own. A close call
//! goes to the letter whose sure prints it resembles, and a "sure" letter that resembles none of
//! its kin, as when a stroke hides half of it, is sure no longer.

use gamevision_core::geometry::Vector;
use gamevision_core::ocr::{Glyph, Guess};

use super::Board;
use crate::vision::cell::{Standing, Tile};

/// Glyphs are compared at this size, which forgives a shift by part of a pixel.
const SIDE: usize = 12;
/// A letter read with this confidence is an example of its kind.
const SURE: f32 = 0.9;
/// How many prints of each letter are compared with.
const MAX_KIN: usize = 12;
/// With fewer pairs of sure prints, it is unknown how alike they usually are.
const MIN_PAIRS: usize = 6;
/// The least that the usual difference is taken to be, however crisp the picture.
const MIN_DIFFERENCE: f32 = 0.006;
/// A difference this many times the usual one says nothing either way. It is capped, since on
/// a grainy picture different letters are hardly more different than that.
const NEUTRAL: f32 = 3.0;
const MAX_NEUTRAL: f32 = 0.12;
/// The most that resemblance can say against a letter, and for it, as factors on its odds.
const EVIDENCE: [f32; 2] = [0.2, 20.0];
/// A print is a stranger to its kin if it differs this many times as much as is usual, and this
/// much at least.
const STRANGE_RATIO: f32 = 8.0;
const STRANGE_DIFFERENCE: f32 = 0.25;
/// A stranger is let off if it was read this confidently, and is not narrower or lower than its kin
/// by this many letter heights: then it is a whole letter with something stuck to it.
const UNMISTAKABLE: f32 = 0.97;
const MISSING_PART: f32 = 0.15;
/// The probability that a stranger is not the letter that it seems.
const STRANGER_DOUBT: f32 = 0.3;

/// Revises every tile's guess by the others.
pub(super) fn compare(board: &mut Board) {
    let font = board.font;
    let print = |(index, tile): (usize, &Tile)| {
        let (cut, letter) =
            (tile.cut.as_ref().filter(|_| tile.rest.is_empty())?, tile.guess.best()?);
        let sure = tile.confidence() >= SURE && tile.is_sized(font);
        Some(Print { index, letter, sure, size: cut.size, shape: shape(&cut.glyph) })
    };
    let mut prints: Vec<_> = board.tiles.iter().enumerate().filter_map(print).collect();
    prints.sort_by_key(|print| (print.letter, !print.sure));
    let sure = prints.iter().filter(|print| print.sure);
    let mut differences: Vec<_> =
        sure.filter_map(|print| print.nearest(&prints, print.letter)).collect();
    if differences.len() < MIN_PAIRS {
        return;
    }
    differences.sort_by(f32::total_cmp);
    let usual = differences[differences.len() * 3 / 4].max(MIN_DIFFERENCE);
    for print in &prints {
        revise(&mut board.tiles[print.index], print, &prints, usual);
    }
}

fn revise(tile: &mut Tile, print: &Print, prints: &[Print], usual: f32) {
    let differences = || print.kin(prints, print.letter).map(|other| print.difference(other));
    let strange = STRANGE_DIFFERENCE.max(STRANGE_RATIO * usual);
    let lacks_ink = |other: &Print| (other.size - print.size).max() > MISSING_PART;
    let is_stranger = differences().nth(1).is_some()
        && differences().all(|difference| difference > strange)
        && (print.kin(prints, print.letter).all(lacks_ink) || tile.confidence() < UNMISTAKABLE);
    if print.sure && !is_stranger {
        return;
    }
    let neutral = (NEUTRAL * usual).min(MAX_NEUTRAL);
    if is_stranger {
        tile.standing = Standing::Unknown;
    } else if differences().any(|difference| difference < neutral) {
        tile.standing = Standing::Repeated;
    }
    let evidence = |letter| match print.nearest(prints, letter) {
        Some(difference) => (neutral / difference).powi(3).clamp(EVIDENCE[0], EVIDENCE[1]),
        None => 1.0,
    };
    let weighed =
        tile.guess.alternatives().iter().map(|&(letter, p)| (letter, p * evidence(letter)));
    let weighed: Vec<_> = weighed.collect();
    let none = tile.guess.no_character().max(if is_stranger { STRANGER_DOUBT } else { 0.0 });
    let scale = (1.0 - none) / weighed.iter().map(|letter| letter.1).sum::<f32>();
    let floor = |weight: f32| (weight * scale).max(f32::MIN_POSITIVE);
    tile.guess =
        Guess::new(weighed.into_iter().map(|(letter, weight)| (letter, floor(weight))), none);
}

/// One cell's letter, as it was read.
struct Print {
    index: usize,
    letter: char,
    sure: bool,
    /// In letter heights.
    size: Vector,
    shape: [f32; SIDE * SIDE],
}

impl Print {
    /// The other prints of `letter`, sure ones first. `prints` are sorted so.
    fn kin<'a>(&self, prints: &'a [Self], letter: char) -> impl Iterator<Item = &'a Self> {
        let from_first = prints[prints.partition_point(|print| print.letter < letter)..].iter();
        let kin = from_first.take_while(move |print| print.letter == letter);
        kin.filter(|print| print.index != self.index).take(MAX_KIN)
    }

    /// The difference from the most similar sure print of `letter`, if there is one.
    fn nearest(&self, prints: &[Self], letter: char) -> Option<f32> {
        let sure = self.kin(prints, letter).filter(|other| other.sure);
        sure.map(|other| self.difference(other)).reduce(f32::min)
    }

    /// One less the correlation: 0 for the same shape, 1 for unrelated ones.
    fn difference(&self, other: &Self) -> f32 {
        let correlation: f32 = self.shape.iter().zip(&other.shape).map(|(a, b)| a * b).sum();
        (1.0 - correlation).max(f32::EPSILON)
    }
}

/// The glyph at a small size, with a mean of zero and a length of one.
fn shape(glyph: &Glyph) -> [f32; SIDE * SIDE] {
    let pixels = glyph.pixels();
    let mut shape = [0.0; SIDE * SIDE];
    for (y, row) in pixels.rows().into_iter().enumerate() {
        let sums = &mut shape[y * SIDE / pixels.nrows() * SIDE..][..SIDE];
        row.iter().enumerate().for_each(|(x, &ink)| sums[x * SIDE / row.len()] += f32::from(ink));
    }
    let mean = shape.iter().sum::<f32>() / shape.len() as f32;
    let length = shape.iter().map(|ink| (ink - mean).powi(2)).sum::<f32>().sqrt().max(1.0);
    shape.map(|ink| (ink - mean) / length)
}
