//! Has the shim call a Python program's functions. It reports what they did, and judges nothing.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::python::{JOB_PATIENCE, Python};
use super::{Crash, notes};
use crate::game::{Board, Cell, Layout};

pub use super::notes::rows;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Signature {
    pub parameters: Vec<String>,
    pub required: usize,
    /// It takes any number of arguments.
    pub open_ended: bool,
    pub is_method: bool,
}

/// Why a call gave no result.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Mishap {
    pub crash: Option<Crash>,
    pub stuck: Option<Stuck>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stuck {
    Input,
    Endless,
    /// The process ended or was stopped without a word.
    Gone,
}

/// What placeMines or makeBoard made.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Made {
    /// For [`rows`]; empty if no grid was found.
    pub cells: String,
    /// What it returned, unless that was the grid.
    pub returned: Option<String>,
    pub shares_rows: bool,
    #[serde(flatten)]
    pub mishap: Mishap,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Outline {
    /// Whether the source has a path from reveal to a function that leads back to itself.
    pub may_recurse: bool,
    stuck_loading: bool,
    /// By role; absent if the program could not be loaded.
    pub signatures: Option<BTreeMap<String, Signature>>,
    #[serde(rename = "placeMines")]
    pub minefield: Option<Made>,
    #[serde(rename = "makeBoard")]
    pub board: Option<Made>,
}

/// What is passed for a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Board,
    Mines,
    Row,
    Col,
    /// The row and the column as one tuple.
    Cell,
    Size,
    /// Empty, for the cells that have been visited.
    Set,
    List,
}

/// The Python expressions that grids are written in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ink {
    pub mine: String,
    /// A safe cell of the minefield, and an open cell of the board, by its number of adjacent mines.
    pub safe: Vec<String>,
    pub open: Vec<String>,
    pub hidden: String,
}

/// One way to call a function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Binding {
    pub role: &'static str,
    pub function: String,
    pub order: Vec<Slot>,
    /// The case is also written into the grids of the program's own game.
    pub shared: bool,
    #[serde(skip)]
    pub ink: Ink,
}

/// Calls that follow one another on one pair of grids.
#[derive(Clone, Debug)]
pub struct Case {
    pub layout: Layout,
    pub board: Board,
    /// One call for each, also if the function takes no cell.
    pub cells: Vec<(i64, i64)>,
    pub looks_for_recursion: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Outcome {
    /// What each call returned, as a Python expression. A mishap befell the call after the last.
    pub values: Vec<String>,
    /// The board after the last call, and the grid that it returned, for [`rows`].
    pub board: String,
    pub returned: String,
    pub printed: String,
    /// The string that it returned.
    pub text: String,
    pub recursed: bool,
    #[serde(flatten)]
    pub mishap: Mishap,
}

impl Mishap {
    pub const GONE: Self = Self { crash: None, stuck: Some(Stuck::Gone) };
}

impl Python {
    /// `names` has the name to look for under each role.
    pub fn outline(&mut self, names: &BTreeMap<&str, String>, size: usize, seed: u64) -> Result<Outline> {
        let (bytes, _) = self.run("outline", json!({ "names": names }), Some(size), seed, JOB_PATIENCE)?;
        let outline: Outline = notes::merged(&bytes);
        self.gets_stuck_loading |= outline.stuck_loading;
        Ok(outline)
    }

    /// An outcome for each case, up to the first in which the function got stuck.
    pub fn call(
        &mut self,
        binding: &Binding,
        stand_ins: &[Binding],
        cases: &[&Case],
        seed: u64,
    ) -> Result<Vec<Outcome>> {
        #[derive(Deserialize)]
        struct Note {
            outcome: Outcome,
        }
        let ink = &binding.ink;
        let mut job = json!(binding);
        let letters = ('0'..='8').zip(&ink.open).chain([('x', &ink.mine), ('#', &ink.hidden)]);
        job["ink"] = letters.map(|(letter, symbol)| (letter.to_string(), symbol.as_str())).collect();
        job["safe"] = json!(ink.safe);
        job["stand_ins"] = json!(stand_ins);
        job["cases"] = cases.iter().map(|case| case.to_json()).collect();
        let size = cases.first().map(|case| case.layout.dims().rows);
        let (bytes, _) = self.run("calling", job, size, seed, JOB_PATIENCE)?;
        let mut outcomes: Vec<_> =
            notes::lines::<Note>(&bytes).map(|note| note.outcome).take(cases.len()).collect();
        if outcomes.len() < cases.len() && outcomes.last().is_none_or(|last| last.mishap.stuck.is_none()) {
            outcomes.push(Outcome { mishap: Mishap::GONE, ..Outcome::default() });
        }
        Ok(outcomes)
    }
}

impl Case {
    fn to_json(&self) -> serde_json::Value {
        let letter = |cell: &Cell| match cell {
            Cell::Open(count) => char::from(b'0' + count),
            _ => '#',
        };
        let board: Vec<String> = self.board.rows().map(|row| row.iter().map(letter).collect()).collect();
        json!({
            "mines": self.layout.joined(),
            "board": board.join("/"),
            "cells": self.cells,
            "traced": self.looks_for_recursion,
        })
    }
}
