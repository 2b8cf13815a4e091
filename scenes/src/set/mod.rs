//! Tables of SET cards, as a camera or an online game shows them.
//!
//! Cards are laid out on a plane, seen in perspective, painted over a surface, and then lit and
//! blurred. Every property of the deck, the surface and the camera is plain data in a [`Look`].
//! The networks learn from [`wide`], which adds all that may lie around and over the cards.
//!
//! ```
//! use gamevision_scenes::set::{Look, deal, render};
//!
//! let scene = render(&deal(3, 7), &Look::photo(7));
//! assert_eq!(scene.cards.len(), 3);
//! ```

mod backdrop;
mod deck;
mod editions;
mod fill;
mod homemade;
mod ink;
mod look_alikes;
mod outline;
mod silhouettes;
mod surface;
mod view;
mod wide;

use std::fmt;

use fastrand::Rng;
use image::RgbImage;

pub use self::deck::{Deck, Spacing, Symbol, Trim};
pub use self::fill::{Fill, Texture};
pub use self::ink::{Hue, Ink};
pub use self::outline::{Figure, Outline};
pub use self::silhouettes::Silhouettes;
pub use self::surface::{Pattern, Surface};
pub use self::view::View;
pub use self::wide::{Wide, wide};
pub use crate::camera::Camera;
use crate::chance::Draws;
use crate::paint::Position;

/// A card. It prints as `2 red striped oval`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    /// From 1 to 3.
    pub count: usize,
    /// 0 red, 1 green, 2 purple.
    pub color: usize,
    /// 0 solid, 1 striped, 2 open.
    pub shading: usize,
    /// 0 diamond, 1 oval, 2 squiggle.
    pub shape: usize,
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let color = ["red", "green", "purple"][self.color];
        let shading = ["solid", "striped", "open"][self.shading];
        let shape = ["diamond", "oval", "squiggle"][self.shape];
        write!(f, "{} {color} {shading} {shape}", self.count)
    }
}

/// The top `count` cards of a shuffled deck.
pub fn deal(count: usize, seed: u64) -> Vec<Card> {
    let card =
        |n: usize| Card { count: n / 27 + 1, color: n / 9 % 3, shading: n / 3 % 3, shape: n % 3 };
    let mut cards: Vec<Card> = (0..81).map(card).collect();
    Rng::with_seed(seed).shuffle(&mut cards);
    cards.truncate(count);
    cards
}

/// Everything about a picture but which cards it shows.
#[derive(Clone, Debug)]
pub struct Look {
    /// The cards' artwork.
    pub deck: Deck,
    /// What they lie on.
    pub surface: Surface,
    /// How they are laid out, and from where they are seen.
    pub view: View,
    /// The light and the lens. A screenshot has none.
    pub camera: Option<Camera>,
    /// Chooses the details, such as where each shadow falls.
    pub seed: u64,
}

impl Look {
    /// A printed deck on a wooden table, in good light.
    pub fn showcase() -> Self {
        let surface =
            Surface { colors: [[112, 70, 42], [70, 40, 24]], pattern: Pattern::Wood, clutter: 0 };
        let view = View { card_length: 260.0, tilt: 0.3, disorder: 0.05, ..View::default() };
        Self { deck: Deck::default(), surface, view, camera: Some(Camera::default()), seed: 1 }
    }

    /// Some printed deck on some table in some light, of which the worst is hard for a person.
    pub fn photo(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (deck, surface) = (Deck::printed(rng), Surface::table(rng));
        let view = View::hand_held(rng);
        let camera = Some(Camera::random(rng, view.card_length));
        Self { deck, surface, view, camera, seed }
    }

    /// Like [`Look::photo`], with reflections that wash out from half of the contrast to all.
    pub fn glaring(seed: u64) -> Self {
        let (look, glare) = (Self::photo(seed), Rng::with_seed(!seed).within(0.5..1.0));
        Self { camera: look.camera.map(|camera| Camera { glare, ..camera }), ..look }
    }

    /// Like [`Look::photo`], with 1.1 to 1.6 times the light that makes paper white.
    pub fn overexposed(seed: u64) -> Self {
        let (look, level) = (Self::photo(seed), Rng::with_seed(!seed).within(1.1..1.6));
        let exposure = |gains: [f32; 3]| gains.map(|gain| gain * level / gains[1]);
        let camera =
            look.camera.map(|camera| Camera { exposure: exposure(camera.exposure), ..camera });
        Self { camera, ..look }
    }

    /// Like [`Look::photo`], in good light that makes the paper nearly white.
    pub fn bright(seed: u64) -> Self {
        let (mut look, rng) = (Self::photo(seed), &mut Rng::with_seed(!seed));
        let level = rng.u8(235..=253);
        look.deck.paper = [level, level - rng.u8(..4), level - rng.u8(..12)];
        let (blur, quality) = ([rng.within(0.3..0.9); 2], rng.bool().then(|| rng.u8(55..96)));
        Self { camera: Some(Camera { blur, quality, ..Camera::default() }), ..look }
    }

    /// Some online game with its own artwork.
    pub fn screen(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (deck, surface) = (Deck::drawn(rng), Surface::page(rng));
        Self { deck, surface, view: View::square_on(rng), camera: None, seed }
    }

    /// Like [`Look::screen`], with shapes, inks and fills of its own.
    pub fn invented(seed: u64) -> Self {
        Self { deck: Deck::invented(&mut Rng::with_seed(!seed)), ..Self::screen(seed) }
    }

    /// The printed deck on a grey screen, where many cards have lost their colour.
    pub fn faded(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(!seed);
        let deck = Deck { faded: 0.45, wear: 0.0, paper: [rng.u8(235..); 3], ..Deck::printed(rng) };
        let surface =
            Surface { colors: [[rng.u8(90..); 3]; 2], pattern: Pattern::Plain, clutter: 0 };
        Self { deck, surface, ..Self::screen(seed) }
    }

    /// Like [`Look::screen`], with more or less artwork of its own, and now and then faded cards.
    pub fn novel(silhouettes: &Silhouettes, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(!seed);
        let mut deck = Deck::novel(silhouettes, *rng.pick(&[0.0, 0.4, 1.0, 1.0]), rng);
        deck.symbol[1] = deck.symbol[1].min(deck.symbol[0] * rng.within(1.0..4.0));
        deck.faded = rng.sometimes(0.3, 0.15..0.35);
        if rng.bool() {
            deck.paper = [255; 3];
        }
        Self { deck, ..Self::screen(seed) }
    }

    /// Like [`Look::screen`], with three shapes, three inks and a fill between solid and open that
    /// no network is trained on.
    pub fn held_out(seed: u64) -> Self {
        Self { deck: Deck::held_out(&mut Rng::with_seed(!seed)), ..Self::screen(seed) }
    }
}

/// A picture, and where things are in it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The picture.
    pub picture: RgbImage,
    /// The cards, in the order given, which is row by row.
    pub cards: Vec<Placed>,
}

/// Where a card is in a picture.
#[derive(Clone, Debug)]
pub struct Placed {
    /// Which card it is.
    pub card: Card,
    /// Its middle.
    pub center: Position,
    /// Its corners, in order around it.
    pub corners: [Position; 4],
    /// Its symbols.
    pub symbols: Vec<Symbol>,
    /// The part of its symbols that is covered or outside the picture. Only [`wide`] measures it.
    pub hidden: f32,
    /// The part of its contrast that glare washes out, at its worst symbol.
    pub washed: f32,
    /// The part of the range from black to its paper that is too bright for the camera.
    pub clipped: f32,
}

/// Takes a photo of a table, and notes on each card what the light does to it.
fn photographed(
    table: &RgbImage,
    cards: &mut [Placed],
    deck: &Deck,
    camera: &Camera,
    unit: f32,
    rng: &mut Rng,
) -> RgbImage {
    let lighting = camera.lighting(table, unit, rng);
    for card in cards {
        let washed = card.symbols.iter().map(|symbol| lighting.washed(symbol.center));
        let paper = lighting.gain(card.center).y * f32::from(deck.paper[1]) / 255.0;
        (card.washed, card.clipped) = (washed.fold(0.0, f32::max), (1.0 - 1.0 / paper).max(0.0));
    }
    camera.shoot_in(&lighting, table, rng)
}

/// Draws `cards` row by row. With none, the picture is of the surface alone.
pub fn render(cards: &[Card], look: &Look) -> Scene {
    render_first(cards, cards.len(), look)
}

/// Like [`render`], once all but the first `kept` cards have been taken away.
pub(crate) fn render_first(cards: &[Card], kept: usize, look: &Look) -> Scene {
    let rng = &mut Rng::with_seed(look.seed ^ 0x5e7);
    let (size, poses) = look.view.arrange(cards.len(), look.deck.card_width, rng);
    let mut sheet = look.surface.paint(size, look.view.card_length, rng);
    let paint = |(card, pose)| look.deck.paint(&mut sheet, card, pose, rng);
    let mut cards: Vec<_> = cards.iter().zip(&poses).take(kept).map(paint).collect();
    let mut picture = sheet.into_picture();
    if let Some(camera) = &look.camera {
        picture =
            photographed(&picture, &mut cards, &look.deck, camera, look.view.card_length, rng);
    }
    Scene { picture, cards }
}
