//! Saves the spreadsheets, without losing what an instructor has typed into the earlier ones.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Store;
use super::state::{self, STATE};
use crate::class::fingerprint::digest;

pub const GRADES: &str = "grades.csv";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const UNMATCHED: &str = "unmatched.csv";

/// The digest of each spreadsheet as it was written.
const WRITTEN: &str = "tables.json";

impl Store {
    /// `None` withdraws a spreadsheet that would be out of date. Returns where an edited one was moved.
    pub fn save_table(&self, name: &str, table: Option<&[u8]>) -> Result<Option<PathBuf>> {
        let (path, written_path) = (self.root.join(name), self.root.join(STATE).join(WRITTEN));
        let mut written: BTreeMap<String, String> = state::read(&written_path).unwrap_or_default();
        let earlier = written.remove(name);
        if table.is_none() && earlier.is_none() {
            return Ok(None);
        }
        let is_ours = |bytes: Vec<u8>| Some(digest(&bytes)) == earlier || Some(&bytes[..]) == table;
        let kept = (path.exists() && !fs::read(&path).is_ok_and(is_ours)).then(|| free_name(&path));
        if let Some(kept) = &kept {
            fs::rename(&path, kept).with_context(|| format!("cannot move {} aside", path.display()))?;
        }
        if let Some(table) = table {
            self.write(&path, table)?;
            written.insert(name.to_owned(), digest(table));
        } else if path.exists() {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        self.write(&written_path, &state::encode(&written)?)?;
        Ok(kept)
    }
}

fn free_name(path: &Path) -> PathBuf {
    let mut names = (1..).map(|number| path.with_extension(format!("edited-{number}.csv")));
    names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not end")
}
