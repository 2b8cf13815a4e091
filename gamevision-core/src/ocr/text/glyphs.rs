//! Reads a line with a glyph reader, such as templates, which knows one character at a time.

use ndarray::{ArrayView2, Axis, s};

use super::crop::read_ink;
use super::ctc::Column;
use super::line::Line;
use super::tokens::{self, Alphabet, BLANK, PRINTABLE, UNREADABLE};
use crate::Result;
use crate::geometry::Rect;
use crate::ocr::marks::SOLID;
use crate::ocr::{Glyph, Groups, Guess};

/// Has a glyph reader name each character. They are parted by blank columns or, where they touch, as the
/// line reader parts them.
pub(in crate::ocr) fn read(
    ink: ArrayView2<'_, u8>,
    alphabet: &str,
    guess: impl FnOnce(&[Glyph]) -> Result<Vec<Guess>>,
) -> Result<Line> {
    let (line, width) = (read_ink(ink, PRINTABLE)?, ink.ncols());
    let strongest = ink.fold_axis(Axis(0), 0, |&most, &level| level.max(most));
    let weights = ink.fold_axis(Axis(0), 0, |&sum, &level| sum + u32::from(level));
    let mut is_cut: Vec<bool> = strongest.iter().map(|&level| level < SOLID).collect();
    let middles: Vec<usize> =
        line.characters().iter().map(|outline| (outline.center().x as usize).min(width)).collect();
    for between in
        middles.array_windows().map(|&[left, right]| (3 * left + right) / 4..(left + 3 * right) / 4)
    {
        if !is_cut[between.clone()].contains(&true) {
            between.min_by_key(|&x| weights[x]).into_iter().for_each(|x| is_cut[x] = true);
        }
    }
    let xs: Vec<usize> = (0..width).collect();
    let pieces: Vec<&[usize]> =
        xs.split(|&x| is_cut[x]).filter(|piece| !piece.is_empty()).collect();
    let glyph = |piece: &&[usize]| {
        Glyph::from_ink(
            ink.slice(s![.., piece[0].saturating_sub(1)..(piece[0] + piece.len() + 1).min(width)]),
        )
    };
    let glyphs: Vec<Glyph> = pieces.iter().map(glyph).collect();
    let tallest = glyphs.iter().map(|glyph| glyph.bounds().height()).max().unwrap_or(0);
    // Each column of pixels becomes three of the line's: for a letter, its accent, and a space.
    let mut columns = vec![Column::new([(BLANK, 1.0)]); 3 * width];
    for [word, next] in line.words().array_windows() {
        let between = word.outline().corners()[1].x.midpoint(next.outline().corners()[0].x);
        columns
            .get_mut(3 * between as usize + 2)
            .into_iter()
            .for_each(|column| *column = Column::new([(' ', 1.0)]));
    }
    for ((piece, glyph), guess) in pieces.iter().zip(&glyphs).zip(Groups::new(&glyphs).read(guess)?)
    {
        // What is low and no character, such as a tick or a speck, is passed over.
        let unread = if 2 * glyph.bounds().height() < tallest { BLANK } else { UNREADABLE };
        columns[3 * piece[piece.len() / 2]..][..2].clone_from_slice(&spelled(&guess, unread));
    }
    let whole = Rect::new(0, 0, width as u32, ink.nrows() as u32);
    Ok(Line::new(&columns, whole.into(), 1.2 * tallest as f32, &Alphabet::of_any(alphabet)))
}

/// A column for a guess's letter, which is `unread` if there is none, and one for its accent.
fn spelled(guess: &Guess, unread: char) -> [Column; 2] {
    [(0, unread), (1, BLANK)].map(|(part, none)| {
        let each = guess
            .alternatives()
            .iter()
            .map(|&(own, chance)| (tokens::of(own)[part], chance * (1.0 - guess.no_character())));
        Column::new(each.chain([(none, guess.no_character())]))
    })
}
