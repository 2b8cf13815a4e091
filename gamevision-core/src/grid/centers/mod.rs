//! A lattice from the centres of glyphs or tiles.
