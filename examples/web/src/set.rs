//! A SET table as pieces: each card, and then one that adds a card.

use gamevision_set::{Card, Color, Number, Outcome, Place, Puzzle, Reading, Shading, Shape};

use crate::Corrected;
use crate::view::{Content, Field, Find, Piece};

pub(crate) fn content(reading: &Reading, outcome: &Outcome) -> Content {
    let cards = reading.puzzle().cards();
    let summary = match outcome.sets().len() {
        0 if reading.doubts().is_empty() => "There is no set on this table.".to_owned(),
        0 => "There is no set among the cards as they were read, but see the doubts.".to_owned(),
        1 => "There is one set.".to_owned(),
        count => format!("There are {count} sets."),
    };
    let find = |set: &[usize; 3]| Find {
        text: set.map(|index| cards[index].to_string()).join(", "),
        outlines: set.iter().filter_map(|&index| reading.layout().quad(index)).collect(),
    };
    let finds: Vec<_> = outcome.sets().iter().map(find).collect();
    let sets: Vec<_> = finds.iter().map(|find| format!("{}\n", find.text)).collect();
    let pieces = cards.iter().enumerate().map(|(index, &card)| piece(reading, index, card));
    let unused = Card::deck().find(|card| !cards.contains(card));
    Content {
        text: format!("{}\n{summary}\n{}", reading.puzzle(), sets.concat()),
        summary,
        pieces: pieces.chain(unused.map(new_card)).collect(),
        finds,
        ..Content::default()
    }
}

pub(crate) fn correct(reading: Reading, index: usize, values: &[String]) -> Corrected<Reading> {
    let card = (!values.is_empty()).then(|| values.join(" ").parse::<Card>()).transpose()?;
    let cards = reading.puzzle().cards();
    let (before, after) = (cards.iter().take(index), cards.iter().skip(index).skip(1));
    let puzzle = Puzzle::new(before.chain(&card).chain(after).copied())?;
    Ok(reading.with_puzzle(puzzle)?)
}

fn piece(reading: &Reading, index: usize, card: Card) -> Piece {
    let place = Place::Card(index);
    Piece {
        place: place.to_string(),
        label: card.to_string(),
        text: String::new(),
        look: format!("card {} {}", card.color(), card.shading()),
        icons: vec![card.shape().to_string(); card.number().count()],
        doubted: reading.doubts().iter().any(|doubt| *doubt.place() == place),
        removable: reading.puzzle().cards().len() > 1,
        outline: reading.layout().quad(index),
        fields: fields(card),
    }
}

fn new_card(suggestion: Card) -> Piece {
    Piece {
        place: "a missing card".to_owned(),
        label: "add it".to_owned(),
        text: "+".to_owned(),
        look: "card new".to_owned(),
        fields: fields(suggestion),
        ..Piece::default()
    }
}

fn fields(card: Card) -> Vec<Field> {
    vec![
        Field::chosen("Number", card.number(), Number::ALL),
        Field::chosen("Colour", card.color(), Color::ALL),
        Field::chosen("Shading", card.shading(), Shading::ALL),
        Field::chosen("Shape", card.shape(), Shape::ALL),
    ]
}
