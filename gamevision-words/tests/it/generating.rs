//! Generated word searches and Boggle boards.

use gamevision_words::{Direction, Error, Generator, Rules, Search};

use crate::words;

#[test]
fn each_listed_word_is_hidden_once_in_the_directions_allowed() {
    let lists = [
        &["garden", "Ice-cream", "spade", "seed", "seeds", "level"][..],
        &["кошка", "собака", "лошадь"],
        &["mañana", "niño", "οδός"],
    ];
    let forwards = [Direction::Right, Direction::Down];
    for (seed, list) in (0..30).zip(lists.into_iter().cycle()) {
        let generator = Generator::new(7, 9).with_words(list).with_directions(forwards);
        let puzzle = generator.clone().with_seed(seed).generate().unwrap();
        assert_eq!((puzzle.rows(), puzzle.columns(), puzzle.words().len()), (7, 9, list.len()));
        assert_eq!(words(&puzzle.solve()), puzzle.words(), "{puzzle}");
        assert!(Search::new().with_directions(forwards).run(&puzzle).missing().is_empty());
        assert_eq!(generator.clone().with_seed(seed).generate().unwrap(), puzzle);
        assert_ne!(generator.with_seed(seed + 1).generate().unwrap(), puzzle);
    }
}

#[test]
fn dice_make_a_board_of_any_size_with_words_on_it() {
    for (rows, columns) in [(4, 4), (5, 5), (3, 7)] {
        let board = Generator::new(rows, columns).with_seed(1).generate().unwrap();
        assert_eq!((board.rows(), board.columns(), board.rules()), (rows, columns, Rules::Path));
        assert!(board.solve().distinct().len() > 10);
    }
}

#[test]
fn own_dice_are_rolled_until_there_are_enough_words() {
    let board = Generator::new(2, 3).with_dice(["ЖЩ", "Ch Ll"]).generate().unwrap();
    let tiles = Vec::from_iter(board.cells().map(|cell| board.tile(cell).unwrap()));
    assert_eq!(tiles.iter().filter(|tile| ["CH", "LL"].contains(tile)).count(), 3, "{board}");
    let rich = Generator::new(4, 4).with_least_words(250, Search::new()).generate().unwrap();
    assert!(rich.solve().distinct().len() >= 250);
    let hopeless = Generator::new(40, 40)
        .with_dice(["X"])
        .with_least_words(9, Search::new().with_min_length(9));
    assert!(matches!(hopeless.generate(), Err(Error::TooFewWords { .. })));
    assert!(Generator::new(2, 2).with_dice(["AB7"]).generate().is_err());
}

#[test]
fn no_grid_has_a_swear_word_that_is_not_within_a_listed_one() {
    let swearing = ["shit", "piss", "tit", "ass", "arse", "cunt", "slut", "fuck", "twat", "fag"];
    let beach = ["sand", "shell", "sun", "surf", "towel", "starfish", "bucket", "spade", "pier"];
    for seed in 0..100 {
        for generator in [Generator::new(12, 12).with_words(beach), Generator::new(5, 5)] {
            let grid = generator.with_seed(seed).generate().unwrap().with_words(swearing).unwrap();
            assert!(grid.solve().words().is_empty(), "{grid}");
        }
    }
    let grid = Generator::new(30, 30).with_words(["bass", "sass"]).generate().unwrap();
    let cells = |word| -> Vec<_> {
        let outcome = grid.clone().with_words([word]).unwrap().solve();
        outcome.words().iter().map(|found| found.cells().to_vec()).collect()
    };
    let listed = [cells("bass"), cells("sass")].concat();
    assert!(cells("ass").iter().all(|found| listed.iter().any(|word| word.ends_with(found))));
}

#[test]
fn what_can_t_be_made_is_an_error() {
    let error =
        |rows, list: &[&str]| Generator::new(rows, 3).with_words(list).generate().unwrap_err();
    assert!(matches!(error(3, &["cat", "horse"]), Error::NoRoom { word, .. } if word == "HORSE"));
    assert!(matches!(error(1, &["cat", "dog"]), Error::NoRoom { .. }));
    assert!(matches!(error(3, &["--"]), Error::NoWords));
    assert!(matches!(error(0, &[]), Error::EmptyGrid));
    assert!(matches!(error(usize::MAX, &[]), Error::TooLarge { .. }));
}
