//! Reading a letter grid from a picture.
