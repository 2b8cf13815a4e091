//! The bots against simulated games, through a simulated server and with no time spent in pauses.

use std::collections::HashSet;
use std::time::Duration;

use gamevision_adb::image::{RgbImage, imageops};
use gamevision_adb::{Device, Ending, Gesture, Phone, Player, Result, Server, Summary};
use gamevision_core::play::{Bot, NextButton};
use gamevision_stand_in::{Android, Fault, Model, Rig, Screen};
use gamevision_tents::Bot as TentsBot;
use gamevision_words::{Bot as WordsBot, Rules};

use crate::games::tents::{GRASS_FIRST, TENT_FIRST, Tents};
use crate::games::words::Words;
use crate::games::{Game, Level, level_complete, message, next_button};

struct Hasty(Phone);

impl Device for Hasty {
    fn screenshot(&mut self) -> Result<RgbImage> {
        self.0.screenshot()
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        self.0.perform(gestures)
    }

    fn pause(&mut self, _: Duration) {}
}

fn play(android: &Android, bot: impl Bot, levels: usize) -> Summary {
    let rig = Rig::simulated(std::slice::from_ref(android));
    let phone = Server::at("127.0.0.1", rig.port()).phone().unwrap();
    play_on(phone, bot, levels)
}

fn play_on(phone: Phone, bot: impl Bot, levels: usize) -> Summary {
    let mut phone = Hasty(phone);
    let mut bot = bot.with_next_button(NextButton::new(&next_button()).unwrap());
    Player::new().with_levels(levels).play(&mut phone, &mut bot).unwrap()
}

#[test]
fn tents_are_pitched_under_either_cycle_with_no_tap_to_spare() {
    for (cycle, taps_per_tent) in [(GRASS_FIRST, 2), (TENT_FIRST, 1)] {
        let levels = vec![Tents::new(5, cycle, false), Tents::new(6, cycle, true)];
        let (game, android) = Game::start(Model::default(), levels);
        assert_eq!(play(&android, TentsBot::new(), 2).ending(), &Ending::Finished);
        let game = game.lock().unwrap();
        assert!(game.is_cleared() && game.strays == 0);
        assert_eq!(game.levels[0].taps, taps_per_tent * game.levels[0].board.planted.len());
    }
}

#[test]
fn a_lost_tap_is_mended_and_a_cut_capture_doubles_none() {
    let mut level = Tents::new(5, GRASS_FIRST, false);
    level.lost_tap = Some(4);
    let (game, android) = Game::start(Model::default(), vec![level]);
    android.inject("screencap", Fault::Cut);
    assert_eq!(play(&android, TentsBot::new(), 1).ending(), &Ending::Finished);
    let game = game.lock().unwrap();
    assert!(game.is_cleared());
    assert_eq!(game.levels[0].taps, 2 * game.levels[0].board.planted.len() + 1);
}

#[test]
fn each_word_is_swiped_once_until_the_board_goes() {
    // The old phone can't drag, so its lines are swipes whose last move falls short.
    for (rules, sdk) in [(Rules::Line, 34), (Rules::Line, 23), (Rules::Path, 34)] {
        let (game, android) = Game::start(Model { sdk, ..Model::default() }, Words::levels(rules));
        let summary = play(&android, WordsBot::new().with_rules(rules), 3);
        assert_eq!(summary.ending(), &Ending::Finished, "{rules}: {summary}");
        let game = game.lock().unwrap();
        assert!(game.is_cleared() && game.strays == 0, "{rules}");
        for swiped in game.levels.iter().map(|level| &level.swiped) {
            assert_eq!(swiped.iter().collect::<HashSet<_>>().len(), swiped.len());
        }
    }
}

#[test]
fn both_bots_play_on_a_folded_phone_and_on_a_second_display() {
    for screen in [Screen::Cover, Screen::Second] {
        let model = Model { screen, ..Model::default() };
        let (tents, with_tents) = Game::start(model, vec![Tents::new(5, GRASS_FIRST, false)]);
        let (words, with_words) = Game::start(model, Words::levels(Rules::Line).split_off(2));
        let rig = Rig::simulated(&[with_tents, with_words]);
        let phone = |index: usize| {
            let server = Server::at("127.0.0.1", rig.port()).with_serial(&rig.serials()[index]);
            let phone = server.phone().unwrap();
            if screen == Screen::Second { phone.with_display(Model::DISPLAY_IDS[1]) } else { phone }
        };
        play_on(phone(0), TentsBot::new(), 1);
        play_on(phone(1), WordsBot::new(), 1);
        assert!(
            tents.lock().unwrap().is_cleared() && words.lock().unwrap().is_cleared(),
            "{screen:?}"
        );
    }
}

#[test]
fn a_level_is_confirmed_only_where_its_solution_is_seen() {
    for (lingers, unconfirmed) in [(0, &[1][..]), (12, &[])] {
        let tents = vec![Tents::new(5, GRASS_FIRST, false)];
        let (tents, with_tents) = Game::start(Model::default(), tents);
        let words = Words::levels(Rules::Line).split_off(2);
        let (words, with_words) = Game::start(Model::default(), words);
        (tents.lock().unwrap().lingers, words.lock().unwrap().lingers) = (lingers, lingers);
        for summary in
            [play(&with_tents, TentsBot::new(), 1), play(&with_words, WordsBot::new(), 1)]
        {
            assert_eq!(
                (summary.levels(), summary.unconfirmed_levels()),
                (1, unconfirmed),
                "{summary}"
            );
        }
    }
}

#[test]
fn a_word_game_that_goes_early_is_not_won() {
    for rules in [Rules::Line, Rules::Path] {
        let level = Words::levels(rules).remove(0);
        let screen = message(level.picture().dimensions());
        let (game, android) = Game::start(Model::default(), vec![level]);
        game.lock().unwrap().interruption = Some((1, screen));
        let summary = play(&android, WordsBot::new().with_rules(rules), 1);
        assert_eq!((summary.levels(), summary.gestures()), (0, 1), "{summary}");
        assert!(summary.to_string().contains("left"), "{summary}");
    }
}

#[test]
fn tapping_stops_soon_after_the_board_is_covered_or_gone() {
    let level = || Tents::new(9, GRASS_FIRST, false);
    let (mut under_dialog, taps) = (level().picture(), 2 * level().board.planted.len());
    let (width, height) = under_dialog.dimensions();
    let gone = message((width, height));
    let dialog = message((width / 2, height / 8));
    imageops::replace(&mut under_dialog, &dialog, (width / 4).into(), (height / 2).into());
    for (strokes, screen) in [(2, gone.clone()), (2, under_dialog), (taps - 3, gone)] {
        let (game, android) = Game::start(Model::default(), vec![level()]);
        game.lock().unwrap().interruption = Some((strokes, screen));
        let summary = play(&android, TentsBot::new(), 1);
        assert!(summary.levels() == 0 && game.lock().unwrap().strays <= 3, "{summary}");
    }
}

#[test]
fn both_bots_go_on_when_their_board_is_back() {
    fn wins(level: impl Level, bot: impl Bot) {
        let screen = message(level.picture().dimensions());
        let (game, android) = Game::start(Model::default(), vec![level]);
        game.lock().unwrap().interruption = Some((2, screen));
        game.lock().unwrap().interruption_frames = 8;
        let summary = play(&android, bot, 1);
        assert!(summary.levels() == 1 && game.lock().unwrap().is_cleared(), "{summary}");
    }
    wins(Tents::new(6, GRASS_FIRST, false), TentsBot::new());
    wins(Words::levels(Rules::Line).remove(0), WordsBot::new());
}

#[test]
fn nothing_is_touched_on_an_unknown_screen_or_a_doubtful_board() {
    let menu = Android::new(Model::default(), level_complete((400, 700)));
    let mut board = Tents::new(5, GRASS_FIRST, false).board;
    board.row_clues[0] = Some(9);
    let (_, misprint) = Game::start(Model::default(), vec![Tents::of(board, GRASS_FIRST)]);
    for (summary, reason) in [
        (play(&menu, TentsBot::new(), 1), "no "),
        (play(&menu, WordsBot::new(), 1), "no "),
        (play(&misprint, TentsBot::new(), 1), "in doubt"),
    ] {
        assert!(summary.ending().to_string().contains(reason), "{summary}");
    }
    assert!(menu.inputs().is_empty() && misprint.inputs().is_empty());
}
