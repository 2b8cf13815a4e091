//! Reading a board from a picture.
