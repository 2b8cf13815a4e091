//! What the network makes of a cell from each way up that it may lie.
//!
//! A shaken die may lie any way up. Each way counts by how upright its letter then looks, so an N
//! that may be a Z on its side stays in doubt, and a line under it settles that.

use gamevision_core::geometry::Affine;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, CellGuess, Guess};
use gamevision_core::statistics::sort_by_number;

use super::window;
use crate::Result;

/// Each look with its weight, the heaviest first.
#[derive(Clone, Debug)]
pub(super) struct Sight(Vec<(f32, CellGuess)>);

impl Sight {
    pub(super) fn new(
        rgb: ArrayView3<'_, u8>,
        frame: &Affine,
        is_shaken: bool,
        alphabet: &str,
    ) -> Result<Self> {
        let look = |quarters| ocr::read_cell(rgb, &window::outline(frame, quarters), alphabet);
        let turns = if is_shaken { 0..4 } else { 0..1 };
        let looks = turns.map(look).collect::<Result<Vec<_>, _>>()?;
        // Every look has its say on which way is up. They see the same ink, so four count as two.
        let weight = |up: usize| {
            let says = looks.iter().zip(0..).map(|(look, own)| look.upright_after(4 + up - own));
            says.map(f32::sqrt).product::<f32>()
        };
        let mut weighed: Vec<_> = (0..looks.len()).map(weight).zip(looks.iter().cloned()).collect();
        sort_by_number(&mut weighed, |look| -look.0);
        Ok(Self(weighed))
    }

    /// The look in which it is most upright.
    pub(super) fn best(&self) -> &CellGuess {
        &self.0[0].1
    }

    pub(super) fn among(&self, alphabet: &str) -> Guess {
        match &self.0[..] {
            [(_, only)] => only.among(alphabet),
            looks => mixture(looks.iter().map(|(weight, look)| (*weight, look.among(alphabet))))
                .map(undotted),
        }
    }
}

/// A Z with a dot at its foot is one with an accent when it lies on its head.
fn undotted(letter: char) -> char {
    if matches!(letter, 'Ż' | 'Ź') { 'Z' } else { letter }
}

/// The weighted mean of some guesses.
pub(super) fn mixture(guesses: impl Iterator<Item = (f32, Guess)>) -> Guess {
    let (mut letters, mut none) = (Vec::new(), 0.0);
    for (weight, guess) in guesses {
        let lettered = weight * (1.0 - guess.no_character());
        letters.extend(guess.alternatives().iter().map(|&(letter, p)| (letter, p * lettered)));
        none += weight * guess.no_character();
    }
    Guess::new(letters, none)
}

/// A guess with other weights for its letters, and as likely as before to be none.
pub(super) fn weighed(guess: &Guess, weight: impl Fn(char, f32) -> f32) -> Guess {
    let letters: Vec<_> = guess.alternatives().iter().map(|&(c, p)| (c, weight(c, p))).collect();
    let (total, none) = (letters.iter().map(|letter| letter.1).sum::<f32>(), guess.no_character());
    Guess::new(letters.into_iter().map(|(c, p)| (c, p / total * (1.0 - none))), none)
}
