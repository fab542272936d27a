//! Runs a program on a pseudo-terminal, within limits and a sandbox. Knows no minesweeper.

pub fn enter_warden_if_asked() {}
