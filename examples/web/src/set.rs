//! A SET table as pieces: each card, in the words of its own deck.

use gamevision_core::game::Game;
use gamevision_core::geometry::{Point, Quad, Rect, Vector};
use gamevision_set::{Card, Color, Deck, Number, Place, Puzzle, Reading, Shading, Shape};
use serde_json::json;

use crate::Result;
use crate::grid::PITCH;
use crate::request::{Action, Progress};
use crate::view::{
    Board, Content, Doubt, Face, Field, Find, Hint, Mark, MarkKind, Piece, counted, saved,
};

/// More sets at once would hide the cards. Each can still be shown alone.
const MOST_DRAWN: usize = 14;

/// The part of the table's size that is shown around it, where a missed card may peep in.
const SURROUND: f32 = 0.08;

#[derive(Debug)]
pub(crate) struct SetBoard {
    /// There is at least one.
    cards: Vec<Laid>,
    deck: Deck,
    reading: Option<Reading>,
}

/// A card in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Laid {
    card: Card,
    quad: Quad,
}

impl Board for SetBoard {
    fn game(&self) -> Game {
        gamevision::SET
    }

    fn outline(&self) -> Quad {
        let doubts = self.reading.iter().flat_map(Reading::doubts);
        let doubted = doubts.filter_map(|doubt| self.quad(&self.cards, *doubt.place()));
        let quads = self.cards.iter().map(|laid| laid.quad).chain(doubted);
        Quad::from(Rect::around(quads.flat_map(|quad| quad.corners()))).scaled(1.0 + SURROUND)
    }

    fn content(&self, progress: &Progress) -> Result<Content> {
        let cards = self.corrected(&progress.actions)?;
        let puzzle = placed(&cards)?;
        let mut doubts = self.doubts(&cards, &puzzle)?;
        doubts.retain(|doubt| !progress.has_confirmed(&doubt.id));
        let unused = Card::deck().find(|card| !puzzle.cards().contains(card));
        let content = Content {
            pieces: (0..cards.len()).map(|index| self.piece(&cards, index)).collect(),
            spare: unused.map(|card| self.fields(card)),
            doubts,
            ..Content::default()
        };
        Ok(match progress.hints_only {
            true => self.hint(&cards, &puzzle, progress, content),
            false => self.answer(&cards, &puzzle, content),
        })
    }
}

impl SetBoard {
    pub(crate) fn of_reading(reading: Reading) -> Self {
        let laid = |(index, &card)| Some(Laid { card, quad: reading.layout().quad(index)? });
        let cards = reading.puzzle().cards().iter().enumerate().filter_map(laid).collect();
        Self { cards, deck: reading.deck().clone(), reading: Some(reading) }
    }

    /// Deals the cards in rows, to about a square.
    pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Self {
        let columns = puzzle.cards().len().isqrt().max(3);
        let first = Quad::from(Rect::new(0, 0, 4 * PITCH as u32, 3 * PITCH as u32));
        let laid = |(index, &card): (usize, &Card)| {
            let slot = Vector::new(4.4 * (index % columns) as f32, 3.4 * (index / columns) as f32);
            Laid { card, quad: moved(first, first.center() + PITCH * slot) }
        };
        let cards = puzzle.cards().iter().enumerate().map(laid).collect();
        Self { cards, deck: Deck::default(), reading: None }
    }

    fn corrected(&self, actions: &[&Action]) -> Result<Vec<Laid>> {
        let mut cards = self.cards.clone();
        for action in actions {
            match **action {
                Action::Correct { piece, ref values } => {
                    cards.get_mut(piece).ok_or("no such card")?.card = self.card(values)?;
                }
                Action::Add { at, ref values } => {
                    cards.push(Laid { card: self.card(values)?, quad: self.quad_at(at.into()) });
                }
                Action::Remove(piece) if piece < cards.len() => drop(cards.remove(piece)),
                _ => {}
            }
        }
        for (later, laid) in cards.iter().enumerate() {
            if let Some(earlier) = cards[..later].iter().position(|other| other.card == laid.card) {
                let (name, first, second) = (self.deck.describe(laid.card), earlier + 1, later + 1);
                return Err(format!("cards {first} and {second} can't both be {name}").into());
            }
        }
        Ok(cards)
    }

    /// The card that has these values in its fields.
    fn card(&self, values: &[String]) -> Result<Card> {
        let name = values.join(" ");
        Ok(Card::deck().find(|&card| self.deck.describe(card) == name).ok_or("no such card")?)
    }

    fn fields(&self, card: Card) -> Vec<Field> {
        let deck = &self.deck;
        vec![
            Field::chosen("Number", card.number(), Number::ALL),
            Field::chosen("Colour", deck.color(card.color()), Color::ALL.map(|it| deck.color(it))),
            Field::chosen(
                "Shading",
                deck.shading(card.shading()),
                Shading::ALL.map(|it| deck.shading(it)),
            ),
            Field::chosen("Shape", deck.shape(card.shape()), Shape::ALL.map(|it| deck.shape(it))),
        ]
    }

    /// The outline of a card that lies around a point, which is taken to be like the nearest.
    fn quad_at(&self, center: Point) -> Quad {
        let distance = |quad: &Quad| (quad.center() - center).norm();
        let nearer = |a: Quad, b: Quad| if distance(&b) < distance(&a) { b } else { a };
        moved(self.cards.iter().map(|laid| laid.quad).fold(self.cards[0].quad, nearer), center)
    }

    fn quad(&self, cards: &[Laid], place: Place) -> Option<Quad> {
        match place {
            Place::Card(index) => Some(cards.get(index)?.quad),
            Place::Spot(x, y) => Some(self.quad_at(Point::new(x as f32, y as f32))),
            _ => None,
        }
    }

    fn doubts(&self, cards: &[Laid], puzzle: &Puzzle) -> Result<Vec<Doubt>> {
        let reading = self.reading.clone().map(|it| it.with_puzzle(puzzle.clone())).transpose()?;
        let mut spots = 0;
        let doubt = |doubt: &gamevision_set::Doubt<Place>| {
            let (place, message) = (*doubt.place(), doubt.message());
            let outline = self.quad(cards, place);
            // A removal changes the numbers of the cards, but not where they lie.
            let id = outline.map_or(message.to_owned(), |quad| format!("{:?}", quad.center()));
            match place {
                Place::Card(index) => Doubt { id, ..Doubt::new(message, outline, Some(index)) },
                Place::Spot(..) => {
                    spots += 1;
                    let badge = format!("?{spots}");
                    let message =
                        message.replace(&place.to_string(), &format!("the card at {badge}"));
                    Doubt { id, badge, vacant: true, ..Doubt::new(&message, outline, None) }
                }
                _ => Doubt::new(message, None, None),
            }
        };
        Ok(reading.iter().flat_map(Reading::doubts).map(doubt).collect())
    }

    fn piece(&self, cards: &[Laid], index: usize) -> Piece {
        let Laid { card, quad } = cards[index];
        let label = self.deck.describe(card);
        let (badge, caption) = ((index + 1).to_string(), label.clone());
        let look = format!("card {} {}", card.color(), card.shading());
        let mut face = Face { look, badge, caption, ..Face::default() };
        // The page has drawings of the standard symbols only.
        if label == card.to_string() {
            face.icons = vec![card.shape().to_string(); card.number().count()];
        } else {
            face.text = label.replace(' ', "\n");
        }
        Piece {
            name: Place::Card(index).to_string(),
            label,
            outline: quad,
            face,
            corrected: !self.cards.contains(&cards[index]),
            removable: cards.len() > 1,
            fields: self.fields(card),
        }
    }

    fn answer(&self, cards: &[Laid], puzzle: &Puzzle, content: Content) -> Content {
        let outcome = puzzle.solve();
        let find = |(index, set): (usize, &[usize; 3])| {
            let [a, b, c] = set.map(|card| card + 1);
            let label = Reading::set_label(index).map(String::from).unwrap_or_default();
            Find {
                text: format!("Cards {a}, {b} and {c}"),
                note: set.map(|card| self.deck.describe(cards[card].card)).join(", "),
                missing: false,
                marks: vec![Mark { label, ..mark(cards, set).with_ink(index) }],
            }
        };
        let finds: Vec<_> = outcome.sets().iter().enumerate().map(find).collect();
        let verdict = count(finds.len(), !content.doubts.is_empty());
        let sets = finds.iter().map(|find| format!("\n{}: {}", find.text, find.note));
        let mut answer = verdict.clone() + &String::from_iter(sets);
        if !self.deck.is_standard() {
            answer +=
                "\nAbove, each card has the name of a standard one, which gives the same sets.";
        }
        let notes = (finds.len() > MOST_DRAWN)
            .then(|| format!("The first {MOST_DRAWN} are drawn: choose any to see it."));
        let marks = finds.iter().take(MOST_DRAWN).flat_map(|find| find.marks.clone()).collect();
        Content {
            text: saved(puzzle, &answer),
            verdict,
            notes: Vec::from_iter(notes),
            marks,
            finds,
            ..content
        }
    }

    fn hint(
        &self,
        cards: &[Laid],
        puzzle: &Puzzle,
        progress: &Progress,
        content: Content,
    ) -> Content {
        let (given, last) = progress.given(puzzle.hints());
        let hint = given.last().map(|hint| {
            let name = |&index: &usize| {
                format!("{} ({})", index + 1, self.deck.describe(cards[index].card))
            };
            let message = match &hint.cards().iter().map(name).collect::<Vec<_>>()[..] {
                [a] => format!("Card {a} is in a set."),
                [a, b] => format!("Cards {a} and {b} are in a set."),
                [a, b, c] => format!("Cards {a}, {b} and {c} make a set."),
                _ => count(hint.set_count(), !content.doubts.is_empty()),
            };
            Hint { message, marks: vec![mark(cards, hint.cards()).with_ink(1)], last }
        });
        Content { hint: Some(hint.unwrap_or_default()), ..content }
    }
}

/// The table with each card's corners, by which a reading tells whose doubts still stand.
fn placed(cards: &[Laid]) -> Result<Puzzle> {
    let entry = |laid: &Laid| {
        let mut entry = json!(laid.card);
        entry["corners"] = json!(laid.quad);
        entry
    };
    Ok(serde_json::from_value(json!({ "cards": cards.iter().map(entry).collect::<Vec<_>>() }))?)
}

fn moved(quad: Quad, center: Point) -> Quad {
    Quad::new(quad.corners().map(|corner| corner + (center - quad.center())))
}

fn mark(cards: &[Laid], set: &[usize]) -> Mark {
    Mark::new(MarkKind::Card, set.iter().map(|&index| cards[index].quad).collect())
}

fn count(sets: usize, is_doubted: bool) -> String {
    let count = match sets {
        0 => "There is no set".to_owned(),
        1 => "There is 1 set".to_owned(),
        _ => format!("There are {}", counted(sets, "set")),
    };
    let scope = if is_doubted {
        "among the cards as they were read: check the doubts"
    } else {
        "on this table"
    };
    format!("{count} {scope}.")
}
