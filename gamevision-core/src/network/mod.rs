//! Small convolutional networks, run in integers.
