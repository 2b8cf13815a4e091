//! Reads cells: all of them in the way that suits the board, and unclear ones in every other way.
//!
//! The ways vote, so that a letter which two of them read differently stays in doubt.

use gamevision_core::grid::Lattice;
use gamevision_core::ocr::{self, Classifier, Groups, Guess, LETTERS};

use super::cut::{Cleaning, Cut};
use super::patch::Patch;
use super::{Font, GAME_CELLS, Site, Spot, Standing, Tile, opposite};
use crate::Result;
use crate::vision::source::{Source, Tone};

/// A first reading this confident is left alone.
const CLEAR: f32 = 0.93;
/// Ink lower than this, in letter heights, may be the hole in a letter of the other polarity, which
/// would be at least this many times as high.
const HOLE_HEIGHT: f32 = 0.93;
const HOLE_RATIO: f32 = 1.1;
/// Less prominent ink is more likely the ripple that compression leaves around a letter.
const MIN_PROMINENCE: f32 = 0.25;
/// Only ink at least this wide, in its own heights, can be two letters that touch.
const PAIR_ASPECT: f32 = 1.15;
/// The most letters on one tile.
const MAX_LETTERS: usize = 3;
/// No tile has these letters: they are an H without its bar, and a W.
const FALSE_PAIRS: [&str; 2] = ["II", "VV"];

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
        let (mut tiles, groups) = classify(cuts.collect::<Result<_>>()?, alphabet)?;
        let mut sizes = vec![0; tiles.len()];
        (0..tiles.len()).filter_map(|index| groups.of(index)).for_each(|group| sizes[group] += 1);
        for (index, tile) in tiles.iter_mut().enumerate() {
            let repeated = groups.of(index).is_some_and(|group| sizes[group] > 1);
            tile.standing = if repeated { Standing::Repeated } else { Standing::InGrid };
        }
        Ok(tiles)
    }

    /// Reads `tile` again in other ways, unless it is clear.
    pub(in crate::vision) fn study(&self, site: Site, tile: &mut Tile) -> Result<()> {
        let several = as_several(tile)?;
        // On a large board, such ink is more often one letter that is broken or has a line beside it.
        let is_game = self.lattice.rows() * self.lattice.columns() <= GAME_CELLS;
        if let Some(several) =
            several.clone().filter(|several| is_game && several.confidence() >= 0.4)
        {
            *tile = several;
        } else if !tile.is_sized(self.font) || tile.confidence() < CLEAR {
            let (views, _) = classify(self.all_cuts(site, tile)?, self.font.alphabet())?;
            let voted = self.vote(tile, &views);
            *tile = several
                .filter(|pair| voted.confidence() < 0.5 && pair.confidence() >= CLEAR)
                .unwrap_or(voted);
        }
        Ok(())
    }

    fn first_cut(&self, spot: &Spot) -> Result<Option<Cut>> {
        let font = self.font;
        let Some(patch) = Patch::sample(self.source, spot, font.tone)? else { return Ok(None) };
        let height = |cut: &Option<Cut>| {
            let likely = |cut: &&Cut| font.allows(cut.size.y) && cut.prominence >= MIN_PROMINENCE;
            cut.as_ref().filter(likely).map_or(0.0, |cut| cut.size.y)
        };
        let usual = Cut::new(&patch, font)?;
        if height(&usual) >= HOLE_HEIGHT {
            return Ok(usual);
        }
        let other = Cut::new(&patch, Font { polarity: opposite(font.polarity), ..font })?;
        Ok(if height(&other) > HOLE_RATIO * height(&usual) { other } else { usual.or(other) })
    }

    fn all_cuts(&self, site: Site, first: &Tile) -> Result<Vec<Option<Cut>>> {
        let mut patches: Vec<Patch> = Vec::new();
        for tone in [Tone::Luma, Tone::Brightest, Tone::Darkest] {
            let patch = Patch::sample(self.source, &self.spot(site), tone)?;
            patches.extend(patch.filter(|new| patches.iter().all(|old| old.differs_from(new))));
        }
        let usual = self.font.polarity;
        let is_usual = first.cut.as_ref().is_some_and(|cut| cut.polarity == usual);
        let lost = !(is_usual && first.is_letter(self.font));
        let mut cuts = Vec::new();
        for patch in &patches {
            for polarity in [usual, opposite(usual)].into_iter().take(if lost { 2 } else { 1 }) {
                for cleaning in
                    Cleaning::ALL.into_iter().filter(|&way| lost || way != Cleaning::Fenced)
                {
                    cuts.extend(
                        Cut::new(patch, Font { polarity, cleaning, ..self.font })?.map(Some),
                    );
                }
            }
        }
        Ok(cuts)
    }

    /// The likeliest view's ink with all views' readings, each weighted by how much like a letter
    /// of this board it is.
    fn vote(&self, first: &Tile, others: &[Tile]) -> Tile {
        let views = || others.iter().chain([first]);
        let contrast = |view: &Tile| view.cut.as_ref().map_or(0.0, |cut| f32::from(cut.contrast));
        let weight = |view: &Tile| {
            let size = if view.is_sized(self.font) { 1.0 } else { 0.05 };
            size * contrast(view).sqrt() * view.confidence().powi(2)
        };
        let best = views().max_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap_or(first);
        let total: f32 = views().map(weight).sum::<f32>().max(f32::MIN_POSITIVE);
        let letter = 1.0 - best.guess.no_character();
        let votes = views().flat_map(|view| {
            let share = letter * weight(view) / total;
            view.guess.alternatives().iter().map(move |&(letter, p)| (letter, p * share))
        });
        Tile { guess: Guess::new(votes, 1.0 - letter), ..best.clone() }
    }
}

fn classify(cuts: Vec<Option<Cut>>, alphabet: &str) -> Result<(Vec<Tile>, Groups)> {
    let mut tiles: Vec<_> = cuts.into_iter().map(Tile::unread).collect();
    let groups = Groups::new(&tiles.iter().map(Tile::glyph).collect::<Vec<_>>());
    let guesses = groups.read(&mut Classifier::new(), alphabet)?;
    tiles.iter_mut().zip(guesses).for_each(|(tile, guess)| tile.guess = guess);
    Ok((tiles, groups))
}

/// The tile as two or three letters, if its ink makes more sense so.
fn as_several(tile: &Tile) -> Result<Option<Tile>> {
    let Some(cut) = &tile.cut else { return Ok(None) };
    let whole = tile.guess.confidence();
    if cut.stems < 2 && (cut.size.x < PAIR_ASPECT * cut.size.y || whole >= CLEAR) {
        return Ok(None);
    }
    let lines = ocr::read_lines(&mut Classifier::new(), &[cut.ink.view()], LETTERS)?;
    let letters = lines.iter().flat_map(|line| line.characters());
    let mut rest: Vec<_> = letters.map(|one| one.guess().map(|c| c.to_ascii_uppercase())).collect();
    let likeness: f32 = rest.iter().map(|guess| 1.0 - guess.no_character()).product();
    if !(2..=MAX_LETTERS).contains(&rest.len()) || likeness <= whole.max(0.5) {
        return Ok(None);
    }
    let several = Tile { guess: rest.remove(0), rest, ..tile.clone() };
    Ok(Some(several).filter(|several| !FALSE_PAIRS.contains(&&*several.text())))
}
