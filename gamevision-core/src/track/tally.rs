//! The votes of the latest frames for what is at one place.
//!
//! Each vote takes a share from all before it, so old frames fade and nothing piles up. The place
//! holds on to its value until the others have far more votes, so that it doesn't flicker.

/// The share that a vote takes. Three in a row then make a majority.
const RATE: f32 = 0.25;
/// A vote takes this share while something moves there, such as a hand, unless it confirms a value
/// that is sure.
const RATE_IN_UNREST: f32 = 0.06;
/// Where nothing is held, a value wins with a majority. To replace one, the others need so many times
/// its share too. That takes nine frames in a row, which is longer than a moment of glare.
const MAJORITY: f32 = 0.55;
const ODDS: f32 = 12.0;
/// The shares of one vote that is not quite fresh, and of two.
const ONE_VOTE: f32 = 0.15;
const TWO_VOTES: f32 = 0.4;
/// A value with a smaller share is forgotten.
const FADED: f32 = 0.01;
/// What none of the last so many readings shows may have changed.
const RECENT: u32 = 3;

/// What a frame shows at a place. `W` says in which reading.
pub(super) struct Vote<'a, W> {
    pub(super) text: &'a str,
    pub(super) is_doubted: bool,
    pub(super) witness: W,
}

#[derive(Debug)]
pub(super) struct Tally<W> {
    held: Value<W>,
    rivals: Vec<Value<W>>,
    /// Whether the held value needs no doubt. A blurred frame doesn't take that away.
    is_sure: bool,
    /// Whether the last vote came while something moved there.
    is_in_unrest: bool,
}

#[derive(Debug)]
struct Value<W> {
    /// With `None`, nothing is there.
    text: Option<String>,
    share: f32,
    /// The part of that share which has no doubt, and the number of readings since its last vote.
    sure_share: f32,
    sure_age: u32,
    /// The latest witness without a doubt, and the latest with one.
    witnesses: [Option<W>; 2],
}

impl<W> Value<W> {
    fn new(text: Option<String>) -> Self {
        Self { text, share: 0.0, sure_share: 0.0, sure_age: RECENT, witnesses: [None, None] }
    }
}

impl<W> Default for Tally<W> {
    fn default() -> Self {
        Self { held: Value::new(None), rivals: Vec::new(), is_sure: false, is_in_unrest: false }
    }
}

impl<W> Tally<W> {
    /// Counts a vote, or one for nothing, and says whether the place now holds another value.
    pub(super) fn add(&mut self, mut vote: Option<Vote<W>>, is_in_unrest: bool) -> bool {
        let text = vote.as_ref().map(|vote| vote.text);
        let confirms = self.is_sure && text == self.held();
        let rate = if is_in_unrest && !confirms { RATE_IN_UNREST } else { RATE };
        if !self.has(text) {
            self.rivals.push(Value::new(text.map(str::to_owned)));
        }
        self.is_in_unrest = is_in_unrest;
        for value in self.rivals.iter_mut().chain([&mut self.held]) {
            value.share *= 1.0 - rate;
            value.sure_share *= 1.0 - rate;
            value.sure_age = value.sure_age.saturating_add(1);
            if value.text.as_deref() == text {
                value.share += rate;
                let Some(Vote { is_doubted, witness, .. }) = vote.take() else { continue };
                value.witnesses[usize::from(is_doubted)] = Some(witness);
                if !is_doubted {
                    (value.sure_share, value.sure_age) = (value.sure_share + rate, 0);
                }
            }
        }
        self.rivals.retain(|rival| rival.share > FADED);
        let has_changed = self.elect();
        self.is_sure = self.is_sure && !has_changed || self.is_confirmed();
        has_changed
    }

    fn elect(&mut self) -> bool {
        let against = self.against();
        let Some(best) = self.rivals.iter_mut().max_by(|a, b| a.share.total_cmp(&b.share)) else {
            return false;
        };
        let odds = if self.held.text.is_some() { ODDS } else { 1.0 };
        let may_be_covered = self.is_sure && self.is_in_unrest && best.sure_share < MAJORITY;
        let wins = against > MAJORITY.max(odds * self.held.share) && !may_be_covered;
        if wins {
            std::mem::swap(best, &mut self.held);
        }
        wins
    }

    /// The value that it holds.
    pub(super) fn held(&self) -> Option<&str> {
        self.held.text.as_deref()
    }

    /// Whether this value is held or has had a vote of late.
    pub(super) fn has(&self, text: Option<&str>) -> bool {
        self.rivals.iter().chain([&self.held]).any(|value| value.text.as_deref() == text)
    }

    /// Whether nothing is there, nor has been of late.
    pub(super) fn is_empty(&self) -> bool {
        self.held.text.is_none() && self.rivals.is_empty()
    }

    /// Whether another look may change it, or take its doubt away.
    pub(super) fn is_contested(&self) -> bool {
        let may_clear = !self.is_sure && self.held.sure_share > ONE_VOTE;
        !self.is_in_unrest && (self.against() > ONE_VOTE || may_clear)
    }

    /// Whether it is on its way to another value.
    pub(super) fn is_changing(&self) -> bool {
        self.against() > self.held.share.max(TWO_VOTES)
    }

    /// Something else on the board has changed, so this is sure only if it has just been seen.
    pub(super) fn reopen(&mut self) {
        self.is_sure = self.is_confirmed();
    }

    /// The witness of the held value, whose doubt shows whether that is sure. There is none for
    /// nothing, nor for a value that is unsure though no reading of it has had a doubt.
    pub(super) fn witness(&self) -> Option<&W> {
        self.held.witnesses[usize::from(!self.is_sure)].as_ref()
    }

    /// Whether a board can be given with this place as it is, with or without a doubt.
    pub(super) fn is_ready(&self) -> bool {
        match self.held.text {
            None => self.against() <= self.held.share.max(ONE_VOTE),
            Some(_) => self.witness().is_some(),
        }
    }

    fn is_confirmed(&self) -> bool {
        self.held.sure_age < RECENT && self.held.sure_share > self.against().max(TWO_VOTES)
    }

    /// The share of all other values.
    fn against(&self) -> f32 {
        self.rivals.iter().map(|rival| rival.share).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A capital is a vote without a doubt, a small letter one with a doubt, and `.` one for nothing.
    /// The result has the witness after each.
    fn witnesses(tally: &mut Tally<char>, votes: &str, is_in_unrest: bool) -> String {
        let add = |witness: char| {
            let (text, is_doubted) = (witness.to_uppercase().to_string(), witness.is_lowercase());
            let vote = (witness != '.').then_some(Vote { text: &text, is_doubted, witness });
            tally.add(vote, is_in_unrest);
            *tally.witness().unwrap_or(&'.')
        };
        votes.chars().map(add).collect()
    }

    fn holding_a() -> Tally<char> {
        let mut tally = Tally::default();
        witnesses(&mut tally, &"A".repeat(40), false);
        tally
    }

    #[test]
    fn a_value_comes_with_three_votes_and_loses_its_doubt_with_two() {
        assert_eq!(witnesses(&mut Tally::default(), "aaaaAAaa", false), "..aaaAAA");
    }

    #[test]
    fn a_value_is_replaced_with_nine_votes() {
        assert_eq!(witnesses(&mut holding_a(), "BBBBBBBBBB", false), "AAAAAAAABB");
        assert_eq!(witnesses(&mut holding_a(), "bbbbbbbbbb", false), "AAAAAAAAbb");
        assert_eq!(witnesses(&mut holding_a(), "..........", false), "AAAAAAAA..");
    }

    #[test]
    fn flicker_and_a_passing_hand_change_nothing() {
        assert_eq!(witnesses(&mut holding_a(), &"BBAc.A".repeat(9), false), "A".repeat(54));
        assert_eq!(witnesses(&mut holding_a(), &"b..".repeat(10), true), "A".repeat(30));
    }

    #[test]
    fn a_value_that_is_hidden_when_the_board_changes_is_no_longer_sure() {
        let mut tally = holding_a();
        witnesses(&mut tally, "aaa", false);
        tally.reopen();
        assert_eq!(tally.witness(), Some(&'a'));
    }

    #[test]
    fn old_values_are_forgotten() {
        let mut tally = Tally::default();
        witnesses(&mut tally, &String::from_iter('一'..'丿').repeat(9), false);
        assert!(tally.rivals.len() <= 12, "{}", tally.rivals.len());
    }
}
