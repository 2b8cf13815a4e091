//! Writes a test for each Rust block of the README and of `docs/`, with its fixture in front.

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FIXTURES: &str = "fixtures.md";

/// A fenced block of Rust in a Markdown page.
struct Block {
    /// The nearest heading above it.
    heading: String,
    line: usize,
    code: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let fixtures = blocks(Path::new(FIXTURES))?.into_iter();
    let fixtures: HashMap<_, _> = fixtures.map(|block| (block.heading, block.code)).collect();
    let mut unused: Vec<_> = fixtures.keys().collect();
    let mut tests = String::new();
    for page in pages()? {
        let file = page.file_name().unwrap_or_default().to_string_lossy();
        for Block { heading, line, code } in blocks(&page)? {
            let section = format!("{file}: {heading}");
            let fixture = fixtures.get(&section).map_or("", String::as_str);
            unused.retain(|&name| *name != section);
            let name = format!("{file}_line_{line}").to_lowercase().replace(['.', '-'], "_");
            writeln!(tests, "example! {{ {name},\n{fixture}{{\n{code}}}\n}}\n")?;
        }
    }
    if !unused.is_empty() {
        // A test, so that a renamed heading doesn't stop the rest of the workspace from building.
        let complaint = format!("{FIXTURES} has fixtures for no example: {unused:?}");
        writeln!(tests, "#[test] fn every_fixture_is_used() {{ panic!({complaint:?}) }}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("examples.rs"), tests)?)
}

fn pages() -> io::Result<Vec<PathBuf>> {
    // Cargo then notices a new page too.
    println!("cargo::rerun-if-changed=../docs");
    let mut pages = vec![PathBuf::from("../README.md")];
    for entry in fs::read_dir("../docs")? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.sort();
    Ok(pages)
}

fn blocks(page: &Path) -> io::Result<Vec<Block>> {
    println!("cargo::rerun-if-changed={}", page.display());
    let text = fs::read_to_string(page)?;
    let (mut blocks, mut heading) = (Vec::new(), "");
    let mut lines = (1..).zip(text.lines().map(str::trim_start));
    while let Some((line, start)) = lines.next() {
        if let Some(language) = start.strip_prefix("```") {
            let inside = lines.by_ref().take_while(|(_, code)| !code.starts_with("```"));
            let code = inside.flat_map(|(_, code)| [code, "\n"]).collect();
            if language.starts_with("rust") {
                blocks.push(Block { heading: heading.to_owned(), line, code });
            }
        } else if start.starts_with('#') {
            heading = start.trim_start_matches('#').trim();
        }
    }
    Ok(blocks)
}
