//! Reads cells: all of them the plain way, and the unclear ones in every other way too.
//!
//! The other ways vote, so that a letter which two of them read differently stays in doubt.

use gamevision_core::grid::Lattice;
use gamevision_core::ocr::{self, Classifier, Glyph, GlyphReader, Guess, LETTERS};
use gamevision_core::threshold::Polarity;

use super::cut::{Cleaning, Cut};
use super::patch::Patch;
use super::{Font, Site, Spot};
use crate::Result;
use crate::vision::source::{Source, Tone};

/// A first reading this confident is left alone.
const CLEAR: f32 = 0.9;
/// Ink lower than this, in letter heights, may be the hole in a letter of the other polarity.
const HOLE_HEIGHT: f32 = 0.93;
/// Only ink at least this wide, in its own heights, can be two letters that touch.
const PAIR_ASPECT: f32 = 1.15;
/// The most letters on one tile.
const MAX_LETTERS: usize = 3;

/// What one cell holds.
#[derive(Clone, Debug)]
pub(in crate::vision) struct Tile {
    /// Its ink, unless it is blank.
    pub(in crate::vision) cut: Option<Cut>,
    /// Its letter, or the first of several.
    pub(in crate::vision) guess: Guess,
    /// The letters after the first.
    pub(in crate::vision) rest: Vec<Guess>,
}

impl Tile {
    /// The probability that all of it is read right.
    pub(in crate::vision) fn confidence(&self) -> f32 {
        self.rest.iter().chain([&self.guess]).map(Guess::confidence).product()
    }

    /// Its likeliest letters as capitals, or `.` if it has none.
    pub(in crate::vision) fn text(&self) -> String {
        let letters = [&self.guess].into_iter().chain(&self.rest).map(Guess::best);
        letters.flat_map(|letter| letter.unwrap_or('.').to_uppercase()).collect()
    }

    /// Whether it holds ink of a letter's size.
    pub(in crate::vision) fn is_sized(&self, font: Font) -> bool {
        self.cut.as_ref().is_some_and(|cut| font.allows(cut.size.y))
    }

    /// Whether it holds a letter of the board's size, even if it is unclear which.
    pub(in crate::vision) fn is_letter(&self, font: Font) -> bool {
        self.is_sized(font) && self.guess.no_character() < 0.5
    }

    pub(in crate::vision) fn glyph(&self) -> Glyph {
        let blank = || Glyph::from_ink(gamevision_core::ndarray::aview2::<u8, 0>(&[]));
        self.cut.as_ref().map_or_else(blank, |cut| cut.glyph.clone())
    }
}

/// Reads the cells of one lattice with the embedded classifier.
#[derive(Clone, Copy)]
pub(in crate::vision) struct TileReader<'a> {
    pub(in crate::vision) source: &'a Source<'a>,
    pub(in crate::vision) lattice: &'a Lattice,
    pub(in crate::vision) font: Font,
}

impl TileReader<'_> {
    pub(in crate::vision) fn spot(&self, site: Site) -> Spot {
        Spot::new(self.lattice, site, self.font)
    }

    /// Reads each site once, as one character of `alphabet`.
    pub(in crate::vision) fn glance(&self, sites: &[Site], alphabet: &str) -> Result<Vec<Tile>> {
        let cuts = sites.iter().map(|&site| self.first_cut(&self.spot(site)));
        classify(cuts.collect::<Result<_>>()?, alphabet)
    }

    /// Reads `tile` again in other ways, unless it is clear.
    pub(in crate::vision) fn study(&self, site: Site, tile: &mut Tile) -> Result<()> {
        let is_clear = |tile: &Tile| tile.is_sized(self.font) && tile.confidence() >= CLEAR;
        read_as_several(tile)?;
        if is_clear(tile) || !tile.rest.is_empty() {
            return Ok(());
        }
        let polarities = match &tile.cut {
            Some(cut) if tile.is_letter(self.font) => &[cut.polarity][..],
            _ => &[Polarity::Dark, Polarity::Bright],
        };
        let views = classify(self.all_cuts(&self.spot(site), polarities)?, self.font.alphabet())?;
        if let Some(voted) = self.vote(views) {
            *tile = voted;
        }
        Ok(())
    }

    fn first_cut(&self, spot: &Spot) -> Result<Option<Cut>> {
        let Some(patch) = Patch::sample(self.source, spot, Tone::Luma)? else { return Ok(None) };
        let usual = Cut::new(&patch, self.font.polarity, Cleaning::Gentle)?;
        let sized =
            |cut: &Option<Cut>| cut.as_ref().map(|cut| cut.size.y).filter(|&y| self.font.allows(y));
        if sized(&usual) >= Some(HOLE_HEIGHT) {
            return Ok(usual);
        }
        let dark = self.font.polarity == Polarity::Dark;
        let opposite = if dark { Polarity::Bright } else { Polarity::Dark };
        let other = Cut::new(&patch, opposite, Cleaning::Gentle)?;
        Ok(if sized(&other) > sized(&usual) { other } else { usual.or(other) })
    }

    fn all_cuts(&self, spot: &Spot, polarities: &[Polarity]) -> Result<Vec<Option<Cut>>> {
        let mut cuts = Vec::new();
        let mut patches: Vec<Patch> = Vec::new();
        for tone in [Tone::Luma, Tone::Brightest, Tone::Darkest] {
            let patch = Patch::sample(self.source, spot, tone)?;
            patches.extend(patch.filter(|new| patches.iter().all(|old| old.differs_from(new))));
        }
        for patch in &patches {
            for &polarity in polarities {
                for cleaning in Cleaning::ALL {
                    cuts.extend(Cut::new(patch, polarity, cleaning)?.map(Some));
                }
            }
        }
        Ok(cuts)
    }

    /// The likeliest view's ink with all views' readings, each weighted by how much like a letter
    /// of this board it is.
    fn vote(&self, views: Vec<Tile>) -> Option<Tile> {
        let weight = |view: &Tile| {
            let size = if view.is_sized(self.font) { 1.0 } else { 0.05 };
            size * view.confidence().powi(3)
        };
        let best = views.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)))?;
        let total: f32 = views.iter().map(weight).sum::<f32>().max(f32::MIN_POSITIVE);
        let letter = 1.0 - best.guess.no_character();
        let votes = views.iter().flat_map(|view| {
            let share = letter * weight(view) / total;
            view.guess.alternatives().iter().map(move |&(letter, p)| (letter, p * share))
        });
        Some(Tile { guess: Guess::new(votes, 1.0 - letter), ..best.clone() })
    }
}

fn classify(cuts: Vec<Option<Cut>>, alphabet: &str) -> Result<Vec<Tile>> {
    let unread = |cut| Tile { cut, guess: Guess::new([], 1.0), rest: Vec::new() };
    let mut tiles: Vec<_> = cuts.into_iter().map(unread).collect();
    let glyphs: Vec<_> = tiles.iter().map(Tile::glyph).collect();
    let guesses = Classifier::new().read_rows(&glyphs, glyphs.len(), alphabet)?;
    tiles.iter_mut().zip(guesses).for_each(|(tile, guess)| tile.guess = guess);
    Ok(tiles)
}

/// Reads the tile as two or three letters, if its ink makes more sense so.
fn read_as_several(tile: &mut Tile) -> Result<()> {
    let Some(cut) = &tile.cut else { return Ok(()) };
    let touching = cut.size.x >= PAIR_ASPECT * cut.size.y && tile.confidence() < CLEAR;
    if cut.stems < 2 && !touching {
        return Ok(());
    }
    for line in ocr::read_lines(&mut Classifier::new(), &[cut.ink.view()], LETTERS)? {
        let letters = line.characters().iter().map(|character| character.guess());
        let capitals: Vec<_> = letters.map(|guess| guess.map(|c| c.to_ascii_uppercase())).collect();
        let likeness: f32 = capitals.iter().map(|guess| 1.0 - guess.no_character()).product();
        if (2..=MAX_LETTERS).contains(&capitals.len()) && likeness > tile.confidence().max(0.5) {
            (tile.guess, tile.rest) = (capitals[0].clone(), capitals[1..].to_vec());
        }
    }
    Ok(())
}
