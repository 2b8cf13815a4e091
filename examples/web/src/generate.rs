//! New puzzles.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Fewer words than this make a dull board of dice.
const LEAST_WORDS: usize = 100;

/// The text of a new puzzle of the game with this name.
#[wasm_bindgen]
#[expect(clippy::missing_errors_doc, reason = "each error is a sentence for the page to show")]
pub fn generate(game: &str, seed: u32) -> Result<String, JsError> {
    let seed = seed.into();
    Ok(match gamevision::games().named(game) {
        Some(gamevision::SET) => {
            gamevision_set::Generator::new(12).with_seed(seed).generate()?.to_string()
        }
        Some(gamevision::WORDS) => {
            let dice = gamevision_words::Generator::new(4, 4).with_seed(seed);
            dice.with_least_words(LEAST_WORDS, gamevision_words::Search::new())
                .generate()?
                .to_string()
        }
        _ => gamevision_tents::Generator::new(8, 8).with_seed(seed).generate()?.to_string(),
    })
}
