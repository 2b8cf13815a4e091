//! Loads the font families that the model's notice lists, as outlines.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ab_glyph::{Font, FontRef};
use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;

use crate::outline::Outline;

const NOTICE: &str = include_str!("../../../../gamevision-core/data/glyphs.NOTICE.md");
const FOLDERS: [&str; 2] = ["/usr/share/fonts", "/usr/share/texmf/fonts"];
/// Puzzles are seldom set in italics, so an upright face is drawn this many times as often.
const UPRIGHT_ODDS: usize = 8;

/// Accented letters, each with the letter that it is read as.
pub(crate) const ACCENTED: [(&str, char); 14] = [
    ("ÀÁÂÃÄÅ", 'A'),
    ("Ç", 'C'),
    ("ÈÉÊË", 'E'),
    ("ÌÍÎÏ", 'I'),
    ("Ñ", 'N'),
    ("ÒÓÔÕÖ", 'O'),
    ("ÙÚÛÜ", 'U'),
    ("àáâãäå", 'a'),
    ("ç", 'c'),
    ("èéêë", 'e'),
    ("ìíîï", 'i'),
    ("ñ", 'n'),
    ("òóôõö", 'o'),
    ("ùúûü", 'u'),
];

/// One font file's outlines, with capitals 1 high.
#[derive(Clone)]
pub(crate) struct Face(BTreeMap<char, Outline>);

pub(crate) struct Family {
    pub(crate) name: String,
    faces: Vec<Face>,
    /// Indices of faces, each as often as it is to be drawn.
    lots: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Fonts {
    pub(crate) training: Vec<Family>,
    pub(crate) left_out: Vec<Family>,
    pub(crate) icons: Vec<Outline>,
}

/// A row of the notice's table.
struct Entry {
    package: &'static str,
    usage: &'static str,
    patterns: Vec<&'static str>,
}

/// The Debian packages that hold the fonts.
pub(crate) fn packages() -> Vec<&'static str> {
    let mut packages: Vec<_> = entries().map(|entry| entry.package).collect();
    packages.dedup();
    packages
}

impl Fonts {
    pub(crate) fn load() -> Result<Self> {
        let mut files = BTreeMap::new();
        FOLDERS.iter().for_each(|folder| list_fonts(Path::new(folder), &mut files));
        let mut fonts = Self::default();
        for entry in entries() {
            let paths = entry.find(&files)?;
            match entry.usage {
                "train" | "capitals" => fonts.training.push(Family::load(&entry, &paths)?),
                "test" => fonts.left_out.push(Family::load(&entry, &paths)?),
                "icons" => fonts.icons.extend(load_icons(paths[0])?),
                other => bail!("{}: unknown use `{other}`", entry.package),
            }
        }
        Ok(fonts)
    }
}

impl Family {
    fn load(entry: &Entry, paths: &[&Path]) -> Result<Self> {
        let mut family =
            Self { name: entry.package.to_owned(), faces: Vec::new(), lots: Vec::new() };
        for path in paths {
            let (face, is_upright) = Face::load(path, entry.usage != "capitals")?;
            let odds = if is_upright { UPRIGHT_ODDS } else { 1 };
            family.lots.extend(std::iter::repeat_n(family.faces.len(), odds));
            family.faces.push(face);
        }
        Ok(family)
    }

    pub(crate) fn any_face(&self, rng: &mut Rng) -> &Face {
        &self.faces[self.lots[rng.usize(..self.lots.len())]]
    }
}

impl Face {
    /// The face in a file, and whether it is upright.
    fn load(path: &Path, has_lower_case: bool) -> Result<(Self, bool)> {
        with_font(path, |font| {
            let height = Outline::of(font, 'H')?.bounds().height();
            let accented = ACCENTED.iter().flat_map(|(accented, _)| accented.chars());
            let outlines = ('!'..='~')
                .chain(accented)
                .filter(|character| has_lower_case || !character.is_lowercase())
                .filter_map(|c| {
                    Some((c, Outline::of(font, c)?.mapped(|[x, y]| [x / height, y / height])))
                });
            Some((Self(outlines.collect()), font.italic_angle() == 0.0))
        })
    }

    pub(crate) fn outline(&self, character: char) -> Option<Outline> {
        self.0.get(&character).cloned()
    }
}

fn load_icons(path: &Path) -> Result<Vec<Outline>> {
    with_font(path, |font| {
        // Icon fonts keep their icons in Unicode's private use area.
        let icons = ('\u{e000}'..='\u{f8ff}').filter_map(|code| Outline::of(font, code));
        Some(icons.map(|icon| icon.fitted(1.0)).collect())
    })
}

fn with_font<T>(path: &Path, take: impl FnOnce(&FontRef) -> Option<T>) -> Result<T> {
    let bytes = fs::read(path).with_context(|| path.display().to_string())?;
    let font = FontRef::try_from_slice(&bytes).with_context(|| path.display().to_string())?;
    take(&font).with_context(|| format!("{}: no Latin letters", path.display()))
}

impl Entry {
    fn find<'a>(&self, files: &'a BTreeMap<String, PathBuf>) -> Result<Vec<&'a Path>> {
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
            ensure!(paths.len() > before, "no font file `{pattern}`: install {}", self.package);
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
