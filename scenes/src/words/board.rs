//! What a word search holds, as plain data.

use fastrand::Rng;

use crate::chance::Draws;

/// A letter grid and what is printed around it. Cells are `[row, column]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The text of each cell, row by row.
    pub tiles: Vec<Vec<String>>,
    /// The heading, which may be empty.
    pub title: String,
    /// The printed list, which may be empty.
    pub list: Vec<String>,
    /// The cells of each word that is marked as found.
    pub found: Vec<Vec<[usize; 2]>>,
}

impl Board {
    /// A bare grid, one character a cell.
    pub fn new(rows: &[impl AsRef<str>]) -> Self {
        let tiles = rows.iter().map(|row| row.as_ref().chars().map(String::from).collect());
        Self { tiles: tiles.collect(), ..Self::default() }
    }

    /// A bare grid of random capitals.
    pub fn random(rows: usize, columns: usize, seed: u64) -> Self {
        Self::hiding(&[], rows, columns, seed)
    }

    /// The board unmarked, with each letter outside its marked words drawn from `letters` instead.
    #[must_use]
    pub fn filled_from(mut self, letters: &str, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        for (row, tiles) in self.tiles.iter_mut().enumerate() {
            for (column, tile) in tiles.iter_mut().enumerate() {
                if !self.found.iter().any(|word| word.contains(&[row, column])) {
                    *tile = rng.character(letters).into();
                }
            }
        }
        Self { found: Vec::new(), ..self }
    }

    /// Random capitals with `words` hidden along straight lines, and listed.
    ///
    /// # Panics
    /// When the words don't fit.
    pub fn hiding(words: &[&str], rows: usize, columns: usize, seed: u64) -> Self {
        Self { found: Vec::new(), ..Self::solved(words, rows, columns, seed) }
    }

    /// As [`Board::hiding`], with every word marked as found.
    ///
    /// # Panics
    /// When the words don't fit.
    pub fn solved(words: &[&str], rows: usize, columns: usize, seed: u64) -> Self {
        const TRIES: usize = 10_000;
        let mut rng = Rng::with_seed(seed);
        let mut board = Self { tiles: vec![vec![String::new(); columns]; rows], ..Self::default() };
        for word in words {
            let place = (0..TRIES).find_map(|_| board.room_for(word, &mut rng));
            let cells = place.expect("the grid has room for its words");
            for (&[row, column], letter) in cells.iter().zip(word.chars()) {
                board.tiles[row][column] = letter.into();
            }
            board.list.push((*word).to_owned());
            board.found.push(cells);
        }
        for tile in board.tiles.iter_mut().flatten().filter(|tile| tile.is_empty()) {
            tile.push(rng.uppercase());
        }
        board
    }

    /// The board under a heading.
    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Each row as text: the first character of each cell.
    pub fn rows(&self) -> Vec<String> {
        let first = |tile: &String| tile.chars().next();
        self.tiles.iter().map(|row| row.iter().filter_map(first).collect()).collect()
    }

    /// The cells of one random line, if the word fits there.
    fn room_for(&self, word: &str, rng: &mut Rng) -> Option<Vec<[usize; 2]>> {
        let (row, column) = (rng.usize(..self.tiles.len()), rng.usize(..self.tiles[0].len()));
        let (down, across) =
            Some((rng.isize(-1..=1), rng.isize(-1..=1))).filter(|&d| d != (0, 0))?;
        let place = |(letter, step): (char, isize)| {
            let row = row.checked_add_signed(down * step)?;
            let column = column.checked_add_signed(across * step)?;
            let tile = self.tiles.get(row)?.get(column)?;
            (tile.is_empty() || tile.starts_with(letter)).then_some([row, column])
        };
        word.chars().zip(0..).map(place).collect()
    }
}

/// Words of four to nine letters, for boards that they fill.
const TILING: [&str; 36] = [
    "SALT",
    "RICE",
    "LAMP",
    "WOLF",
    "HARP",
    "SNOW",
    "LEMON",
    "BRICK",
    "CLOUD",
    "HORSE",
    "PIANO",
    "TOWEL",
    "GARDEN",
    "PENCIL",
    "SILVER",
    "BRIDGE",
    "MONKEY",
    "WINTER",
    "BLANKET",
    "CHIMNEY",
    "DOLPHIN",
    "KITCHEN",
    "RAINBOW",
    "TRUMPET",
    "ELEPHANT",
    "HOSPITAL",
    "MOUNTAIN",
    "SANDWICH",
    "UMBRELLA",
    "DINOSAUR",
    "BUTTERFLY",
    "CHOCOLATE",
    "TELESCOPE",
    "PINEAPPLE",
    "ORCHESTRA",
    "CROCODILE",
];

impl Board {
    /// A grid that English words fill, each along a bent path, as in Strands. They are its `list`.
    ///
    /// # Panics
    /// When it has fewer than four cells.
    pub fn tiled(rows: usize, columns: usize, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let snake = |at: usize| {
            let (row, step) = (at / columns, at % columns);
            [row, if row % 2 == 0 { step } else { columns - 1 - step }]
        };
        let mut path = Vec::from_iter((0..rows * columns).map(snake));
        // Joining an end to one of its neighbours, and reversing the loop, gives another such path.
        for _ in 0..50 * path.len() {
            let [row, column] = path[0];
            let is_near =
                |&at: &usize| path[at][0].abs_diff(row).max(path[at][1].abs_diff(column)) == 1;
            let neighbour = *rng.pick(&Vec::from_iter((0..path.len()).filter(is_near)));
            path[..neighbour].reverse();
            path.reverse();
        }
        let mut board = Self { tiles: vec![vec![String::new(); columns]; rows], ..Self::default() };
        while !path.is_empty() {
            let fits = |word: &&str| matches!(path.len().checked_sub(word.len()), Some(0 | 4..));
            let word = *rng.pick(&Vec::from_iter(TILING.into_iter().filter(fits)));
            for ([row, column], letter) in path.drain(..word.len()).zip(word.chars()) {
                board.tiles[row][column] = letter.into();
            }
            board.list.push(word.to_owned());
        }
        board
    }
}
