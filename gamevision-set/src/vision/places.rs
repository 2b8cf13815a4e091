//! The free places of a table: where its rows and columns would have one more card.

use gamevision_core::geometry::{Quad, Vector};

use super::table::{NEXT_DOOR, distance};

/// The sine of the angle by which cards that were laid by hand stray from a row or a column.
const ASKEW: f32 = 0.4;

/// A place is foretold only roughly. This part of it is surely on the card that lies there.
const INNER: f32 = 0.5;

/// The free places that would complete a square of four cards.
pub(super) fn vacancies(cards: &[Quad]) -> Vec<Quad> {
    let mut places = Vec::new();
    for card in cards {
        let steps = steps(card, cards);
        let pairs = steps.iter().flat_map(|one| steps.iter().map(move |other| (one, other)));
        let square = pairs.filter(|(one, other)| sine(one, other) > ASKEW.asin().cos());
        places.extend(square.map(|(one, other)| moved(card, one + other)));
    }
    places.retain(|place| is_free(place, cards));
    places
}

/// The free places that would continue a line of two cards.
pub(super) fn continuations(cards: &[Quad]) -> Vec<Quad> {
    let onwards = |card| steps(card, cards).into_iter().map(move |step| moved(card, -step));
    cards.iter().flat_map(onwards).filter(|place| is_free(place, cards)).collect()
}

/// The steps from `card` to the cards next to it in its row and its column.
fn steps(card: &Quad, cards: &[Quad]) -> Vec<Vector> {
    let [a, b, _, d] = card.corners();
    let is_straight =
        |step: &Vector| [b - a, d - a].iter().any(|side| sine(side, step).abs() < ASKEW);
    let near = cards.iter().filter(|&other| other != card && distance(card, other) < NEXT_DOOR);
    near.map(|other| other.center() - card.center()).filter(is_straight).collect()
}

fn sine(from: &Vector, to: &Vector) -> f32 {
    from.normalize().perp(&to.normalize())
}

fn moved(card: &Quad, step: Vector) -> Quad {
    Quad::new(card.corners().map(|corner| corner + step))
}

fn is_free(place: &Quad, cards: &[Quad]) -> bool {
    let mut points = place.scaled(INNER).corners().into_iter().chain([place.center()]);
    !points.any(|point| cards.iter().any(|card| card.contains(point)))
}

#[cfg(test)]
mod tests {
    use gamevision_core::geometry::Point;

    use super::*;

    /// A card for each `#`, 80 by 50 pixels, every 100 and 70 pixels.
    fn cards(rows: &[&str]) -> Vec<Quad> {
        let card = Quad::new(
            [(-40.0, -25.0), (40.0, -25.0), (40.0, 25.0), (-40.0, 25.0)]
                .map(|(x, y)| Point::new(x, y)),
        );
        let places = rows.iter().zip(0_u8..).flat_map(|(row, y)| {
            row.chars().zip(0_u8..).filter(|&(mark, _)| mark == '#').map(move |(_, x)| (x, y))
        });
        places
            .map(|(x, y)| moved(&card, Vector::new(100.0 * f32::from(x), 70.0 * f32::from(y))))
            .collect()
    }

    /// The different columns and rows of some places.
    fn cells(places: &[Quad]) -> Vec<[i32; 2]> {
        let cell = |at: Point| [at.x / 100.0, at.y / 70.0].map(|value| value.round() as i32);
        let mut cells: Vec<_> = places.iter().map(|place| cell(place.center())).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    #[test]
    fn only_a_missing_card_leaves_a_vacancy() {
        assert_eq!(cells(&vacancies(&cards(&["###", "##."]))), [[2, 1]]);
        assert_eq!(cells(&vacancies(&cards(&["#####", "##..#", "#####"]))), [[2, 1], [3, 1]]);
        assert!(vacancies(&cards(&["###", "###"])).is_empty());
    }

    #[test]
    fn rows_and_columns_go_on_but_diagonals_do_not() {
        assert_eq!(cells(&continuations(&cards(&["##.", "..#"]))), [[-1, 0], [2, 0]]);
    }
}
