//! Word games under each rule. A level is won when its hidden words have been drawn.

use gamevision_adb::image::RgbImage;
use gamevision_scenes::words::{Board, Look, Marking, Scene, render};
use gamevision_words::Rules;

use super::{Level, past_slop};

pub(crate) struct Words {
    /// What each stroke spelt.
    pub(crate) swiped: Vec<String>,
    hidden: Vec<String>,
    rules: Rules,
    board: Board,
    look: Look,
    scene: Scene,
}

impl Words {
    /// Three levels. Under line rules the words are listed, and keep a stroke once found.
    pub(crate) fn levels(rules: Rules) -> Vec<Self> {
        let line = |words: &[&str], seed| Self::new(Board::hiding(words, 8, 8, seed), words, rules);
        let path = |rows: [&str; 4], words| Self::new(Board::new(&rows), words, rules);
        match rules {
            Rules::Line => vec![
                line(&["GARDEN", "FLOWER", "SPADE", "SEED"], 1),
                line(&["WINTER", "FROST", "SLEDGE"], 2),
                line(&["PLANET", "COMET", "ROCKET", "MOON"], 3),
            ],
            _ => vec![
                path(["BRID", "XZEG", "CASK", "VELT"], &["BRIDGE", "CASTLE"]),
                path(["MONK", "JWYE", "RABX", "ZTIB"], &["MONKEY", "RABBIT"]),
                path(["FLOW", "KXRE", "SUMZ", "VREM"], &["FLOWER", "SUMMER"]),
            ],
        }
    }

    fn new(board: Board, hidden: &[&str], rules: Rules) -> Self {
        let look = match rules {
            Rules::Line => Look { marking: Marking::Stroke, ..Look::printable() },
            _ => Look::phone(),
        };
        let hidden = hidden.iter().map(|&word| word.to_owned()).collect();
        Self { swiped: Vec::new(), hidden, rules, scene: render(&board, &look), board, look }
    }

    /// The cells that a stroke selects, if the rules allow it.
    fn select(&self, points: &[[f32; 2]]) -> Option<Vec<[usize; 2]>> {
        let mut cells: Vec<_> = points.iter().filter_map(|&at| self.scene.cell_at(at)).collect();
        cells.dedup();
        let reach = |a: [usize; 2], b: [usize; 2]| [0, 1].map(|axis| a[axis].abs_diff(b[axis]));
        if self.rules == Rules::Path {
            let are_neighbors = |pair: &[_]| reach(pair[0], pair[1]).iter().all(|&step| step <= 1);
            return cells.windows(2).all(are_neighbors).then_some(cells);
        }
        let (first, last) = (*cells.first()?, *cells.last()?);
        let [down, across] = reach(first, last);
        let steps = down.max(across).max(1);
        let along = |step| [0, 1].map(|i| (first[i] * (steps - step) + last[i] * step) / steps);
        (down == across || down == 0 || across == 0).then(|| (0..=steps).map(along).collect())
    }
}

impl Level for Words {
    fn picture(&self) -> RgbImage {
        self.scene.picture.clone()
    }

    fn stroke(&mut self, points: &[[f32; 2]]) {
        let cells = self.select(past_slop(points)).expect("a stroke keeps to the rules");
        let word: String =
            cells.iter().map(|&[row, column]| &*self.board.tiles[row][column]).collect();
        if self.hidden.contains(&word) {
            self.board.found.push(cells);
            self.scene = render(&self.board, &self.look);
        }
        self.swiped.push(word);
    }

    fn is_won(&self) -> bool {
        self.hidden.iter().all(|word| self.swiped.contains(word))
    }
}
