//! Adds up readings place by place, and says when they have come to a board.
//!
//! A change is given out only when every place has caught up with it, so that no board is half of
//! the old one and half of the new.

use super::scene::Unrest;
use super::tally::{Tally, Vote};
use crate::game::{Board, Game, Part, Witness, sort_for_reading};
use crate::geometry::Quad;
use crate::warp::Homography;

/// For so many readings a change waits for places that are on their way to other values. Those that
/// still waver then are given with their doubts.
const PATIENCE: u32 = 5;

/// A reading, and the index of one of its parts.
type Source = (Board, usize);

/// Whether a piece that a frame shows may be the one of a known place.
type Clue<'a> = &'a dyn Fn(&Place, &Part) -> bool;

#[derive(Debug, Default)]
pub(super) struct Evidence {
    /// The votes for the board as a whole, each of which names a form.
    whole: Tally<Source>,
    forms: Vec<Form>,
    /// The board that settled last.
    board: Option<Board>,
    /// For how many readings a change has been waiting, if one is.
    waiting: Option<u32>,
}

/// The readings of one game and size, whose places can be compared.
#[derive(Debug)]
struct Form {
    name: String,
    /// The last that was of this board, which says where it lies.
    latest: Board,
    places: Vec<Place>,
}

#[derive(Debug, Default)]
struct Place {
    outline: Option<Quad>,
    tally: Tally<Source>,
}

impl Evidence {
    pub(super) fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    pub(super) fn expected_game(&self) -> Option<Game> {
        Some(self.held_form().or(self.forms.last())?.latest.game())
    }

    pub(super) fn is_settled(&self) -> bool {
        self.board.is_some() && self.waiting.is_none() && !self.tallies().any(Tally::is_changing)
    }

    /// Whether another reading may change anything.
    pub(super) fn is_contested(&self) -> bool {
        self.waiting.is_some() || self.tallies().any(Tally::is_contested)
    }

    /// Moves all that it knows along with the picture.
    pub(super) fn follow(&mut self, motion: &Homography) {
        let latest = self.forms.iter_mut().map(|form| &mut form.latest);
        for board in latest.chain(&mut self.board) {
            *board = board.moved(motion).unwrap_or_else(|| board.clone());
        }
        let places = self.forms.iter_mut().flat_map(|form| &mut form.places);
        for outline in places.filter_map(|place| place.outline.as_mut()) {
            *outline = motion.apply_to_quad(outline);
        }
    }

    /// Counts the reading of a frame, or that it has no board.
    pub(super) fn add(&mut self, reading: Option<&Board>, unrest: &Unrest) {
        // Until there is a board, there is none that a hand could spoil.
        let known = self.board.as_ref().map(|board| board.bounds().map(Quad::from));
        let is_in_unrest = |place| known.is_some() && unrest.reaches(place);
        let (mut has_changed, is_moving) = (false, known.is_some_and(is_in_unrest));
        let parts = reading.map(Board::parts).unwrap_or_default();
        if let Some((reading, whole)) = reading.zip(parts.first()) {
            let name = format!("{} {}", reading.game().name(), whole.text);
            let vote = Vote { text: &name, ..vote(reading, &parts, 0) };
            has_changed |= self.whole.add(Some(vote), is_moving);
            let is_held = self.whole.held() == Some(&name);
            has_changed |= self.form(name, reading).add(reading, &parts, is_in_unrest) && is_held;
        } else {
            has_changed |= self.whole.add(None, is_moving);
        }
        self.forms.retain(|form| self.whole.has(Some(&form.name)));
        if has_changed {
            self.waiting.get_or_insert(0);
        }
        if self.waiting.is_some() {
            self.whole.reopen();
            let places = self.forms.iter_mut().flat_map(|form| &mut form.places);
            places.for_each(|place| place.tally.reopen());
        }
        self.settle();
    }

    fn form(&mut self, name: String, reading: &Board) -> &mut Form {
        let known = self.forms.iter().position(|form| form.name == name);
        let index = known.unwrap_or_else(|| {
            self.forms.push(Form { name, latest: reading.clone(), places: Vec::new() });
            self.forms.len() - 1
        });
        &mut self.forms[index]
    }

    fn settle(&mut self) {
        if let Some(waited) = self.waiting {
            let is_patient = waited < PATIENCE && self.tallies().any(Tally::is_changing);
            if is_patient || !self.tallies().all(Tally::is_ready) {
                self.waiting = Some(waited.saturating_add(1));
                return;
            }
        }
        let mut board = self.assemble();
        if self.waiting.take().is_some() && !is_same_puzzle(self.board(), board.as_ref()) {
            for form in self.forms.iter_mut().filter(|form| form.latest.has_loose_pieces()) {
                sort_for_reading(&mut form.places, |it| {
                    it.outline.map(|it| it.bounds()).unwrap_or_default()
                });
            }
            board = self.assemble();
        }
        self.board = board;
    }

    fn assemble(&self) -> Option<Board> {
        let (form, (whole, _)) = self.held_form().zip(self.whole.witness())?;
        let mut witnesses = vec![Witness { reading: whole, part: 0, outline: None }];
        witnesses.extend(form.places.iter().filter_map(|&Place { outline, ref tally }| {
            tally.witness().map(|&(ref reading, part)| Witness { reading, part, outline })
        }));
        match form.places.len() {
            _ if whole.has_loose_pieces() => form.latest.assembled(&witnesses),
            0 => Some(whole.clone()),
            places if witnesses.len() > places => form.latest.assembled(&witnesses),
            _ => None,
        }
    }

    fn held_form(&self) -> Option<&Form> {
        self.forms.iter().find(|form| self.whole.held() == Some(&form.name))
    }

    fn tallies(&self) -> impl Iterator<Item = &Tally<Source>> {
        let places = self.held_form().into_iter().flat_map(|form| &form.places);
        places.map(|place| &place.tally).chain([&self.whole])
    }
}

impl Form {
    /// Counts the `parts` of a reading, and says whether any place has changed.
    fn add(
        &mut self,
        reading: &Board,
        parts: &[Part],
        is_in_unrest: impl Fn(Option<Quad>) -> bool,
    ) -> bool {
        let is_loose = reading.has_loose_pieces();
        let shown = if is_loose { self.pair(parts) } else { (1..parts.len()).map(Some).collect() };
        self.places.resize_with(shown.len(), Place::default);
        let (mut has_changed, mut agreeing) = (false, 0);
        for (place, part) in self.places.iter_mut().zip(shown) {
            place.outline = part.map_or(place.outline, |part| parts[part].outline);
            let vote = part.map(|part| vote(reading, parts, part));
            has_changed |= place.tally.add(vote, is_in_unrest(place.outline));
            agreeing += usize::from(place.tally.held() == part.map(|part| &*parts[part].text));
        }
        // A grid that is mostly misread may have been taken the wrong way up.
        if is_loose || 2 * agreeing >= self.places.len() {
            self.latest = reading.clone();
        }
        self.places.retain(|place| !place.tally.is_empty());
        has_changed
    }

    /// For each place the piece that is there, if any, and then the pieces in new places.
    fn pair(&self, parts: &[Part]) -> Vec<Option<usize>> {
        let is_same = |place: &Place, part: &Part| place.tally.held() == Some(&part.text);
        let lies_on = |place: &Place, part: &Part| {
            place.outline.zip(part.outline).is_some_and(|(old, new)| old.contains(new.center()))
        };
        // The firmest clue goes first. By the second, a piece has been moved, or the camera lost.
        let clues: [Clue; 3] = [
            &|place, part| is_same(place, part) && lies_on(place, part),
            &|place, part| is_same(place, part) && !part.is_doubted,
            &lies_on,
        ];
        let (mut shown, mut left) = (vec![None; self.places.len()], Vec::from_iter(1..parts.len()));
        for fits in clues {
            for (place, shown) in self.places.iter().zip(&mut shown).filter(|it| it.1.is_none()) {
                *shown = left.extract_if(.., |part| fits(place, &parts[*part])).next();
            }
        }
        shown.into_iter().chain(left.into_iter().map(Some)).collect()
    }
}

fn vote<'a>(reading: &Board, parts: &'a [Part], index: usize) -> Vote<'a, Source> {
    let Part { text, is_doubted, .. } = &parts[index];
    Vote { text, is_doubted: *is_doubted, witness: (reading.clone(), index) }
}

pub(super) fn is_same_puzzle(a: Option<&Board>, b: Option<&Board>) -> bool {
    a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| a.has_puzzle_of(b))
}
