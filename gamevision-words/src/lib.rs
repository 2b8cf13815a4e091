//! Word search: read a letter grid from a picture and find its words.
