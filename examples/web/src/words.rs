//! A letter grid as pieces: each cell, in reading order.

use std::cmp::Reverse;

use gamevision_core::game::Game;
use gamevision_core::geometry::Quad;
use gamevision_core::grid::Lattice;
use gamevision_words::{
    Cell, Dictionary, Found, HintKind, Missing, Outcome, Pattern, Place, Puzzle, Reading, Rules,
    Score, Search, Solution, Word, parse_word_list,
};

use crate::request::{Action, Progress, WordSearch};
use crate::view::{
    Board, Content, Doubt, Face, Field, Find, Hint, Mark, MarkKind, Piece, counted, saved,
};
use crate::{Result, grid};

/// More words than anybody scrolls through.
const MOST_LISTED: usize = 500;

/// More of the dictionary's straight words at once would hide one another. Bent ones always do.
const MOST_DRAWN: usize = 20;

/// How many cells are shown around the grid in a picture, where a missed row would lie.
const SURROUND: f32 = 0.25;

#[derive(Debug)]
pub(crate) struct WordsBoard {
    puzzle: Puzzle,
    lattice: Lattice,
    reading: Option<Reading>,
}

impl Board for WordsBoard {
    fn game(&self) -> Game {
        gamevision::WORDS
    }

    fn outline(&self) -> Quad {
        let [width, height] = [self.puzzle.columns(), self.puzzle.rows()].map(|count| count as f32);
        self.lattice.span(-SURROUND, -SURROUND, width + 2.0 * SURROUND, height + 2.0 * SURROUND)
    }

    fn content(&self, progress: &Progress) -> Result<Content> {
        let puzzle = self.corrected(&progress.actions)?;
        // Each field stays as it was typed, since other rules may part a list's phrases otherwise.
        let typed = progress.actions.iter().rev().find_map(|action| match action {
            Action::Search(search) => Some(search.clone()),
            _ => None,
        });
        let search = Search::new().with_other_rules(typed.is_none());
        let typed = typed.unwrap_or_else(|| WordSearch {
            rules: puzzle.rules().to_string(),
            list: puzzle.words().join(", "),
            blanks: Vec::from_iter(puzzle.blanks().iter().map(Pattern::to_string)).join(", "),
            ..WordSearch::default()
        });
        let outcome = search.with_dictionary(dictionary(&typed)?).run(&puzzle);
        let mut doubts = self.doubts(&puzzle);
        doubts.retain(|doubt| !progress.has_confirmed(&doubt.id));
        let content = Content {
            verdict: verdict(&puzzle, &outcome),
            notes: notes(&outcome),
            doubts,
            pieces: self.lattice.cells().map(|cell| self.piece(&puzzle, cell)).collect(),
            rulers: grid::rulers(&self.lattice).collect(),
            finds: outcome.missing().iter().map(|word| self.missing(&outcome, word)).collect(),
            search: Some(typed),
            ..Content::default()
        };
        Ok(match progress.hints_only {
            true => self.hint(&outcome, progress, content),
            false => self.answer(&puzzle, &outcome, content),
        })
    }
}

impl WordsBoard {
    pub(crate) fn of_reading(reading: Reading) -> Self {
        let (puzzle, lattice) = (reading.puzzle().clone(), reading.layout().clone());
        Self { puzzle, lattice, reading: Some(reading) }
    }

    pub(crate) fn of_puzzle(puzzle: Puzzle) -> Result<Self> {
        Ok(Self { lattice: grid::plain(puzzle.rows(), puzzle.columns())?, puzzle, reading: None })
    }

    fn corrected(&self, actions: &[&Action]) -> Result<Puzzle> {
        actions.iter().try_fold(self.puzzle.clone(), |puzzle, action| match action {
            Action::Correct { piece, values } => {
                let cell = self.lattice.cells().nth(*piece).ok_or("no such cell")?;
                let [tile, worth @ ..] = &values[..] else { return Ok(puzzle) };
                let puzzle = puzzle.with_tile(cell, tile.trim())?;
                let [value, bonus] = worth else { return Ok(puzzle) };
                let value = value.trim().parse().or(Err("a value is a whole number"))?;
                let own = |at| if at == cell { value } else { puzzle.value(at).unwrap_or(1) };
                let values = Vec::from_iter(puzzle.cells().map(own));
                let bonus = Some(bonus.trim()).filter(|it| !it.is_empty()).map(str::parse);
                Ok(puzzle.with_values(values)?.with_bonus(cell, bonus.transpose()?)?)
            }
            Action::Search(WordSearch { rules, list, blanks, .. }) => {
                let puzzle =
                    puzzle.with_rules(rules.parse()?).with_blanks(Pattern::parse_list(blanks)?)?;
                Ok(puzzle.with_typed_words(entries(list)?.iter().map(String::as_str))?)
            }
            _ => Ok(puzzle),
        })
    }

    /// A doubt about a word stands while that is in the list, wherever it has moved to. One about the
    /// list stands until that grows, or becomes another.
    fn doubts(&self, puzzle: &Puzzle) -> Vec<Doubt> {
        let (read, listed) = (self.puzzle.words(), puzzle.words());
        let kept = read.iter().filter(|word| listed.contains(word)).count();
        let doubt = |doubt: &gamevision_words::Doubt<Place>| {
            let (place, message) = (*doubt.place(), doubt.message());
            let plain = Doubt::new(message, None, None);
            match place {
                Place::Cell(cell) => {
                    (puzzle.describe(cell) == self.puzzle.describe(cell)).then(|| {
                        let piece = cell.row * puzzle.columns() + cell.column;
                        Doubt::new(message, Some(self.lattice.quad(cell)), Some(piece))
                    })
                }
                Place::Word(index) => {
                    let now =
                        Place::Word(listed.iter().position(|it| Some(it) == read.get(index))?);
                    Some(Doubt {
                        message: message.replace(&place.to_string(), &now.to_string()),
                        ..plain
                    })
                }
                Place::List => {
                    (listed.len() <= read.len() && 2 * kept >= read.len()).then_some(plain)
                }
                _ => Some(Doubt { outline: Some(self.lattice.outline()), ..plain }),
            }
        };
        self.reading.iter().flat_map(Reading::doubts).filter_map(doubt).collect()
    }

    fn piece(&self, puzzle: &Puzzle, cell: Cell) -> Piece {
        let (tile, label) =
            (puzzle.tile(cell).unwrap_or_default(), puzzle.describe(cell).unwrap_or_default());
        let mut fields = vec![Field::typed("Letter, or ? for any", tile)];
        if puzzle.points(&[]).is_some() {
            fields.push(Field::number("Value", &puzzle.value(cell).unwrap_or(1).to_string()));
            fields.push(Field::typed(
                "Bonus, such as 2L",
                &puzzle.bonus(cell).map(String::from).unwrap_or_default(),
            ));
        }
        Piece {
            name: cell.to_string(),
            outline: self.lattice.quad(cell),
            face: Face { text: label.replacen(' ', "\n", 1), ..Face::default() },
            label,
            corrected: puzzle.describe(cell) != self.puzzle.describe(cell),
            removable: false,
            fields,
        }
    }

    fn mark(&self, outcome: &Outcome, cells: &[Cell], ink: usize) -> Mark {
        let is_line = outcome.rules() == Rules::Line && cells.len() > 1;
        let kind = if is_line { MarkKind::Line } else { MarkKind::Path };
        Mark::new(kind, grid::quads(&self.lattice, cells)).with_ink(ink)
    }

    fn missing(&self, outcome: &Outcome, missing: &Missing) -> Find {
        let nearest = missing.nearest();
        let note = nearest.map(|near| format!("; the nearest is {}", near.text()));
        Find {
            text: missing.word().to_owned(),
            note: format!("is missing{}", note.unwrap_or_default()),
            missing: true,
            marks: nearest.iter().map(|near| self.mark(outcome, near.cells(), 0)).collect(),
        }
    }

    /// A bent word shows one of its paths, since they mostly share their tiles.
    fn find(&self, outcome: &Outcome, word: Word, ink: usize) -> Find {
        let (note, shown) = match (word.first().score(), word.count()) {
            (Some(score), _) => (points(score), 1),
            (None, _) if outcome.rules() != Rules::Line => (String::new(), 1),
            (None, 1) => (String::new(), 1),
            (None, count) => (format!("×{count}"), MOST_DRAWN),
        };
        let mark = |found: &Found| self.mark(outcome, found.cells(), ink);
        let marks = word.occurrences().iter().take(shown).map(mark).collect();
        Find { text: word.text().to_owned(), note, missing: false, marks }
    }

    fn answer(&self, puzzle: &Puzzle, outcome: &Outcome, mut content: Content) -> Content {
        let has_list = !puzzle.words().is_empty();
        let mut words = outcome.distinct();
        if !has_list && outcome.solutions().is_empty() && puzzle.points(&[]).is_none() {
            words.sort_by_key(|word| Reverse(word.text().chars().count()));
        }
        let drawn = match outcome.rules() {
            Rules::Line if has_list => words.len(),
            Rules::Line => MOST_DRAWN,
            Rules::Cover => words.len(),
            _ => 1,
        };
        let first = |(ink, word): (usize, &Word)| self.mark(outcome, word.first().cells(), ink);
        content.marks = words.iter().take(drawn).enumerate().map(first).collect();
        let listed = words.iter().take(MOST_LISTED).enumerate();
        content.finds.extend(listed.map(|(ink, &word)| self.find(outcome, word, ink)));
        let other = |solution: &Solution| {
            let mark = |(ink, found): (usize, &Found)| self.mark(outcome, found.cells(), ink);
            let marks = solution.words().iter().enumerate().map(mark).collect();
            Find { text: format!("Or: {solution}"), note: String::new(), missing: false, marks }
        };
        content.finds.extend(outcome.solutions().iter().skip(1).map(other));
        if let Some(bent) = outcome.other() {
            for (ink, word) in bent.distinct().into_iter().take(MOST_LISTED).enumerate() {
                content.finds.push(Find {
                    note: "if words may bend".to_owned(),
                    ..self.find(bent, word, ink)
                });
            }
        }
        if drawn < words.len() {
            let first = if drawn == 1 { "is".to_owned() } else { format!("{drawn} are") };
            content.notes.push(format!("The first {first} drawn: choose any to see it."));
        }
        if words.len() > MOST_LISTED {
            content.notes.push(format!("{MOST_LISTED} are listed, and the saved text has all."));
        }
        Content { text: saved(puzzle, &outcome.to_string()), ..content }
    }

    /// Straight words that were given away stay drawn.
    fn hint(&self, outcome: &Outcome, progress: &Progress, content: Content) -> Content {
        let (given, last) = progress.given(outcome.hints());
        let mut hint = Hint::default();
        let mut marks = Vec::new();
        for (index, step) in given.iter().enumerate() {
            let mark = self.mark(outcome, step.cells(), index / 2);
            if index + 1 == given.len() {
                hint = Hint { message: step.to_string(), marks: vec![mark], last };
            } else if step.kind() == HintKind::WholeWord && outcome.rules() == Rules::Line {
                marks.push(mark);
            }
        }
        if given.is_empty() && last {
            hint = Hint { message: "There is nothing to find.".to_owned(), last, ..hint };
        }
        Content { marks, hint: Some(hint), ..content }
    }
}

fn entries(list: &str) -> Result<Vec<String>> {
    Ok(if list.trim().is_empty() { Vec::new() } else { parse_word_list(list)? })
}

/// Building one anew takes a moment, so that is done only for a change.
fn dictionary(WordSearch { added, removed, .. }: &WordSearch) -> Result<Dictionary> {
    Ok(match [entries(added)?, entries(removed)?] {
        [added, removed] if added.is_empty() && removed.is_empty() => Dictionary::english(),
        [added, removed] => Dictionary::english().with_words(added)?.without_words(removed)?,
    })
}

fn points(score: Score) -> String {
    score
        .points()
        .map_or_else(|| format!("{} / {}", score.boggle(), score.word_hunt()), |it| it.to_string())
}

fn verdict(puzzle: &Puzzle, outcome: &Outcome) -> String {
    let found = outcome.distinct().len();
    match puzzle.words().len() {
        _ if outcome.needs_dictionary() => {
            "The page has no dictionary in this alphabet: type the words to find.".to_owned()
        }
        _ if outcome.rules().uses_every_tile() => match outcome.words().len() {
            0 => "No words were found that use every tile.".to_owned(),
            count => format!("Every tile is used by {}.", counted(count, "word")),
        },
        0 => format!("Found {} from the dictionary.", counted(found, "word")),
        listed => format!("Found {found} of the list's {}.", counted(listed, "word")),
    }
}

fn notes(outcome: &Outcome) -> Vec<String> {
    let mut sentences = Vec::new();
    if !outcome.is_complete() || outcome.omitted() > 0 {
        sentences.push("The search was cut short, so there may be more.".to_owned());
    }
    if let Some(points) = outcome.score().and_then(Score::points) {
        sentences.push(format!("Points: {points}."));
    } else if let Some(score) = outcome.score() {
        let (boggle, hunt) = (score.boggle(), score.word_hunt());
        sentences.push(format!("Points: {boggle} in Boggle / {hunt} in Word Hunt."));
    }
    if let Some(bent) = outcome.other() {
        let count = counted(bent.distinct().len(), "word");
        sentences.push(format!(
            "That is in straight lines. If words may bend, it has {count}: choose bent paths below."
        ));
    }
    sentences
}
