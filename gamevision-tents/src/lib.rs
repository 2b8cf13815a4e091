//! Tents and Trees: read a board from a picture, solve it, explain it.
