//! What the command and the web page share.
