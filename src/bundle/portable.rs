//! Turns an assignment into files that load on another machine.

use std::path::Path;

use anyhow::Result;
use toml::{Table, Value};

use crate::assignment::Assignment;

pub struct Portable {
    /// A built-in name, or the first of the files.
    pub name: String,
    /// Each file's path and text; none for a built-in assignment.
    pub files: Vec<(String, String)>,
}

impl Portable {
    pub fn new(assignment: &Assignment) -> Result<Self> {
        if let Some(name) = assignment.built_in_name() {
            return Ok(Self { name, files: Vec::new() });
        }
        let name = Path::new(&assignment.source).file_name().unwrap_or_default().to_string_lossy();
        let name = format!("assignment/{name}");
        let mut table: Table = assignment.text.parse()?;
        let Some(Value::Array(listed)) = table.get_mut("transcripts") else {
            return Ok(Self { files: vec![(name.clone(), assignment.text.clone())], name });
        };
        // A path may be absolute or lead out of the assignment's folder, so each transcript gets a new one.
        let is_listed = |name: &str| {
            listed
                .iter()
                .filter_map(Value::as_str)
                .any(|path| Path::new(path).file_stem() == Some(name.as_ref()))
        };
        let own: Vec<_> =
            assignment.transcripts.iter().filter(|transcript| is_listed(&transcript.name)).collect();
        let path = |name: &str| format!("transcripts/{name}.txt");
        *listed = own.iter().map(|transcript| path(&transcript.name).into()).collect();
        let mut files = vec![(name.clone(), toml::to_string(&table)?)];
        files.extend(own.iter().map(|own| (format!("assignment/{}", path(&own.name)), own.text.clone())));
        Ok(Self { name, files })
    }
}
