//! Bots that play on an Android device.
