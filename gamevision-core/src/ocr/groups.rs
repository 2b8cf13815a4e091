//! Gathers the glyphs of one picture that look alike.
//!
//! Each glyph joins the nearest group whose first member it matches everywhere, or starts a new
//! one. The largest local difference decides, not the total: O and Q differ little, but in one place.

use super::glyph::{AREA, SIDE};
use super::{Glyph, Guess};
use crate::{Error, Result};

const HALF: usize = SIDE / 2;
/// The most that two prints of one character differ anywhere, out of 255. The thinnest stroke that
/// tells two characters apart makes twice as much.
const SAME_PRINT: u8 = 48;
/// Only so many of the latest groups are tried, which keeps the time linear on noise.
const MAX_TRIED: usize = 512;

/// The glyphs of one picture, in groups that are surely one character each.
///
/// One character may have several groups, as when it is blurred differently here and there.
#[derive(Clone, Debug)]
pub struct Groups {
    group_of: Vec<usize>,
    means: Vec<Glyph>,
}

impl Groups {
    /// Groups `glyphs`.
    pub fn new(glyphs: &[Glyph]) -> Self {
        let mut founders: Vec<Thumbnail> = Vec::new();
        let mut members: Vec<Vec<&Glyph>> = Vec::new();
        let mut group_of = Vec::with_capacity(glyphs.len());
        for glyph in glyphs {
            let thumbnail = Thumbnail::of(glyph);
            let tried = founders.iter().enumerate().skip(founders.len().saturating_sub(MAX_TRIED));
            let nearest =
                tried.map(|(group, founder)| (founder.difference(&thumbnail), group)).min();
            let group = match nearest {
                Some((difference, group)) if difference <= SAME_PRINT => group,
                _ => {
                    founders.push(thumbnail);
                    members.push(Vec::new());
                    founders.len() - 1
                }
            };
            members[group].push(glyph);
            group_of.push(group);
        }
        Self { group_of, means: members.iter().map(|members| mean(members)).collect() }
    }

    /// The group of the glyph at `index`. Groups are numbered from 0 as they first occur.
    pub fn of(&self, index: usize) -> Option<usize> {
        self.group_of.get(index).copied()
    }

    /// Each group's mean glyph.
    pub(super) fn means(&self) -> &[Glyph] {
        &self.means
    }

    /// One guess for each glyph, from what `read` makes of each group's mean.
    pub(super) fn read(
        &self,
        read: impl FnOnce(&[Glyph]) -> Result<Vec<Guess>>,
    ) -> Result<Vec<Guess>> {
        let guesses = read(&self.means)?;
        Error::check_shape("guesses", &[self.means.len()], &[guesses.len()])?;
        Ok(self.group_of.iter().map(|&group| guesses[group].clone()).collect())
    }
}

/// A glyph at half size, which forgives a shift by part of a pixel.
struct Thumbnail([u8; HALF * HALF]);

impl Thumbnail {
    fn of(glyph: &Glyph) -> Self {
        Self(std::array::from_fn(|index| {
            let corner = 2 * (index / HALF * SIDE + index % HALF);
            let block =
                [0, 1, SIDE, SIDE + 1].map(|offset| u16::from(glyph.pixels[corner + offset]));
            (block.iter().sum::<u16>() / 4) as u8
        }))
    }

    fn difference(&self, other: &Self) -> u8 {
        self.0.iter().zip(&other.0).map(|(a, &b)| a.abs_diff(b)).fold(0, u8::max)
    }
}

fn mean(members: &[&Glyph]) -> Glyph {
    let mut sums = [0.0; AREA];
    for member in members {
        sums.iter_mut().zip(member.pixels).for_each(|(sum, ink)| *sum += f32::from(ink));
    }
    Glyph::from_levels(&sums, members[0].bounds)
}
