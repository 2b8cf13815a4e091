//! The open fonts, icons and emoji that the models' notice lists, as Debian installs them.
//!
//! Some of each are held out of training, to measure and calibrate the models on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use ab_glyph::{Font, FontRef};
use fastrand::Rng;

use crate::chance::Draws;
use crate::fonts::{Face, Installed};
use crate::sprite::Sprite;

const NOTICE: &str = include_str!("../../gamevision-core/data/models.NOTICE.md");
const WORD_LISTS: [&str; 3] = ["english-words.10", "english-words.20", "english-words.35"];
const FOLDERS: [&str; 2] = ["/usr/share/fonts", "/usr/share/texmf/fonts"];
/// Puzzles are seldom set in italics, so an upright face is drawn this many times as often.
const UPRIGHT_ODDS: usize = 8;
/// Most print is set in a few families, and each of those is drawn this many times as often.
const COMMON_ODDS: usize = 8;
/// Enough to find the one family in a hundred that has some script.
const FACE_TRIES: usize = 200;
/// One sprite in so many is held out.
const HELD_OUT_EVERY: u32 = 5;
/// Emoji's, and then Font Awesome's and Material's own codes.
const TREES: &str = "🌲🌳🌴🎄🌵\u{f1bb}\u{e406}\u{ea63}\u{ea99}";
const TENTS: &str = "⛺🎪🛖\u{f015}\u{e88a}\u{e86b}";

/// Which part of the library is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// What models learn from.
    Training,
    /// What they have never seen.
    HeldOut,
}

/// Fonts and sprites to draw scenes with.
#[derive(Debug, Default)]
pub struct Library {
    /// Each family's faces. Both come as often as they are to be drawn.
    families: Vec<Vec<Face>>,
    /// Those that have only digits.
    digital: Vec<Face>,
    /// Common English words.
    pub words: Vec<String>,
    /// Pictures of one colour.
    pub icons: Vec<Sprite>,
    /// Pictures in colour.
    pub emoji: Vec<Sprite>,
    /// Those of either kind that show a tree.
    pub trees: Vec<Sprite>,
    /// Those that show a tent or a hut.
    pub tents: Vec<Sprite>,
}

/// A row of the notice's table.
struct Entry {
    package: &'static str,
    usage: &'static str,
    patterns: Vec<&'static str>,
}

/// The Debian packages that hold the library.
pub fn packages() -> Vec<&'static str> {
    let mut packages: Vec<_> = entries().map(|entry| entry.package).collect();
    packages.dedup();
    packages.push("scowl");
    packages
}

impl Library {
    /// Loads a part of the library. Its fonts stay in memory for good.
    ///
    /// # Errors
    /// When one of [`packages`] is not installed.
    pub fn load(part: Part) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        FOLDERS.iter().for_each(|folder| list_fonts(Path::new(folder), &mut files));
        let mut library = Self::default();
        for entry in entries() {
            let paths = entry.find(&files)?;
            match (entry.usage, part) {
                ("train" | "capitals", Part::Training) | ("test", Part::HeldOut) => {
                    library.families.push(faces(&paths, entry.usage != "capitals")?);
                }
                ("common", Part::Training) => {
                    library.families.extend(vec![faces(&paths, true)?; COMMON_ODDS]);
                }
                ("digits", Part::Training) => library.digital = faces(&paths, false)?,
                ("icons", _) => library.add_sprites(&open(paths[0])?, part),
                _ => {}
            }
        }
        for list in WORD_LISTS {
            let path = Path::new("/usr/share/dict/scowl").join(list);
            let bytes = fs::read(&path)
                .map_err(|_| io::Error::other(format!("no {}: install scowl", path.display())))?;
            let words = String::from_utf8_lossy(&bytes).into_owned();
            let is_plain =
                |word: &&str| word.len() < 12 && word.bytes().all(|byte| byte.is_ascii_lowercase());
            library.words.extend(words.lines().filter(is_plain).map(String::from));
        }
        Ok(library)
    }

    /// Any face, of any family.
    pub fn face(&self, rng: &mut Rng) -> Face {
        let family = rng.pick(&self.families);
        *rng.pick(family)
    }

    /// Any face that has all of `letters`, if a few tries find one. It is upright, since Cyrillic
    /// italics have other shapes.
    pub fn face_with(&self, letters: &str, rng: &mut Rng) -> Option<Face> {
        let suits = |face: &Face| letters.chars().all(|c| face.has(c)) && face.is_upright();
        (0..FACE_TRIES).map(|_| self.face(rng)).find(suits)
    }

    /// Any face of seven segments, if this part of the library has one.
    pub fn digital_face(&self, rng: &mut Rng) -> Option<Face> {
        rng.choice(&self.digital).copied()
    }

    /// Any icon or emoji.
    pub fn sprite(&self, rng: &mut Rng) -> &Sprite {
        let set = if rng.bool() { &self.icons } else { &self.emoji };
        rng.pick(set)
    }

    fn add_sprites(&mut self, font: &FontRef, part: Part) {
        // Icon fonts keep their icons in Unicode's private use area.
        let codes = ('\u{e000}'..='\u{f8ff}').chain('🌀'..='🗺').chain('🚀'..='🛼').chain(['⛺']);
        let is_held_out = |code: char| u32::from(code).is_multiple_of(HELD_OUT_EVERY);
        for code in codes.filter(|&code| is_held_out(code) == (part == Part::HeldOut)) {
            let Some(sprite) = Sprite::of(font, code) else { continue };
            let set = match sprite {
                _ if TREES.contains(code) => &mut self.trees,
                _ if TENTS.contains(code) => &mut self.tents,
                Sprite::Emoji(_) => &mut self.emoji,
                _ => &mut self.icons,
            };
            set.push(sprite);
        }
    }
}

/// A family's faces, each as often as it is to be drawn.
fn faces(paths: &[&Path], has_lower_case: bool) -> io::Result<Vec<Face>> {
    let mut faces = Vec::new();
    for path in paths {
        let font = open(path)?;
        let odds = if font.italic_angle() == 0.0 { UPRIGHT_ODDS } else { 1 };
        let installed = Box::leak(Box::new(Installed { font, has_lower_case }));
        faces.extend(std::iter::repeat_n(Face::Installed(installed), odds));
    }
    Ok(faces)
}

fn open(path: &Path) -> io::Result<FontRef<'static>> {
    FontRef::try_from_slice(fs::read(path)?.leak())
        .map_err(|_| io::Error::other(format!("{} is no font", path.display())))
}

impl Entry {
    fn find<'a>(&self, files: &'a BTreeMap<String, PathBuf>) -> io::Result<Vec<&'a Path>> {
        let mut paths = Vec::new();
        for pattern in &self.patterns {
            let matches = |name: &str| match pattern.strip_suffix('*') {
                Some(start) => name.starts_with(start),
                None => name == *pattern,
            };
            let before = paths.len();
            paths.extend(
                files.iter().filter(|(name, _)| matches(name)).map(|(_, path)| path.as_path()),
            );
            if paths.len() == before {
                let reason = format!("no font file `{pattern}`: install {}", self.package);
                return Err(io::Error::new(io::ErrorKind::NotFound, reason));
            }
        }
        Ok(paths)
    }
}

fn entries() -> impl Iterator<Item = Entry> {
    NOTICE.lines().filter(|line| line.starts_with("| fonts-")).filter_map(|line| {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let ["", package, _licence, usage, files, ""] = fields[..] else { return None };
        Some(Entry { package, usage, patterns: files.split('`').skip(1).step_by(2).collect() })
    })
}

/// Adds the fonts under `folder` by file name. Of two with one name, the first by path is kept.
fn list_fonts(folder: &Path, files: &mut BTreeMap<String, PathBuf>) {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = listing.map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if path.is_dir() {
            list_fonts(&path, files);
        } else if name.ends_with(".ttf") || name.ends_with(".otf") {
            files.entry(name).or_insert(path);
        }
    }
}
