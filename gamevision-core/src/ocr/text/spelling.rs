//! How usual a spelling is. That decides between letters which differ in little but size, as o and O
//! do, or l and I.

/// How much rarer an unusual word is than the network takes it to be.
const UNUSUAL: f32 = 0.05;

/// Shares the probability of some texts out anew, in favour of those that are spelt as words are.
pub(super) fn reweigh<'a>(texts: impl Iterator<Item = (&'a str, &'a mut f32)>) {
    let mut texts: Vec<_> = texts.map(|(text, chance)| (prior(text), chance)).collect();
    let before: f32 = texts.iter().map(|(_, chance)| **chance).sum();
    let after: f32 = texts.iter().map(|(prior, chance)| prior * **chance).sum();
    for (prior, chance) in &mut texts {
        **chance = (**chance * *prior * before / after.max(f32::MIN_POSITIVE)).min(1.0);
    }
}

/// Whether a text with small letters has a capital inside a word, and that differs only in size from its
/// small letter.
pub(super) fn has_odd_capital(text: &str) -> bool {
    let letters: Vec<char> = text.chars().collect();
    let is_odd = |&[before, own]: &[char; 2]| before.is_alphabetic() && "COSVWXZОСΟ".contains(own);
    text.contains(char::is_lowercase) && letters.array_windows().any(is_odd)
}

fn prior(text: &str) -> f32 {
    let is_unusual = |word: &&str| {
        let letters: Vec<char> = word.chars().collect();
        let rises = letters.array_windows().any(|[a, b]| a.is_lowercase() && b.is_uppercase());
        rises || word.contains("lll")
    };
    UNUSUAL.powi(text.split(' ').filter(is_unusual).count() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_usual_spelling_wins_a_close_call_and_an_unusual_one_stands_alone() {
        let [mut usual, mut unusual, mut alone] = [0.3, 0.6, 0.9];
        reweigh([("Zoo", &mut usual), ("ZoO", &mut unusual)].into_iter());
        reweigh([("iPad", &mut alone)].into_iter());
        assert!(usual > 0.8 && (usual + unusual - 0.9).abs() < 1e-6 && (alone - 0.9).abs() < 1e-6);
    }
}
