//! Screenshots from and gestures to an Android device.
