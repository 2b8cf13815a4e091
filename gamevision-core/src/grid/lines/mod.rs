//! A lattice from ruled lines or the edges of tiles.
