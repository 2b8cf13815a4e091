//! The manual of all the gamevision crates. Where a page links to another by its file, such as
//! `grid.md`, that is the module of that name here.

macro_rules! pages {
    ($($name:ident $file:literal)*) => {$(
        #[doc = include_str!(concat!("../docs/", $file, ".md"))]
        pub mod $name {}
    )*};
}

pages! {
    android "android"
    architecture "architecture"
    camera "camera"
    command "command"
    figures "figures"
    files "files"
    grid "grid"
    ocr "ocr"
    opencv "opencv"
    primitives "primitives"
    set "set"
    tents "tents"
    tents_reader "tents-reader"
    training "training"
    web "web"
    words "words"
    words_reader "words-reader"
}
