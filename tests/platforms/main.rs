//! The result formats of platforms, the Gradescope bundle, and the examples of docs/platforms.md.

mod bundle;
mod examples;
mod formats;
mod gradescope;
mod support;
