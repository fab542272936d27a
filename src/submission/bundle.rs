//! Copies the files that a program needs, and no others, into a scratch folder.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use super::language::{Language, java_declaration, meant_name};
use super::{file_name, listing};
use crate::terminal::Scratch;

/// Each start copies the folder again, so what the sources do not name is kept small.
const MOST_FILES: usize = 200;
const MOST_EXTRA_BYTES: u64 = 8 << 20;

pub struct Bundle {
    pub folder: Scratch,
    /// The entry's name as the student knows it.
    pub name: String,
    pub language: Option<Language>,
    /// From `folder`, as are the sources.
    pub entry: PathBuf,
    /// The entry, and then the other source files of the program.
    pub sources: Vec<PathBuf>,
}

impl Bundle {
    /// `submission` is the folder that was handed in, if one was. With `whole`, the bundle starts
    /// there, as a course's own build command expects, and not at the entry's folder.
    pub fn gather(
        entry: &Path,
        language: Option<Language>,
        submission: Option<&Path>,
        whole: bool,
    ) -> Result<Self> {
        let text = listing::text(entry);
        let root = match submission {
            Some(folder) if whole || language == Some(Language::Java) => folder,
            _ => listing::folder_of(entry),
        };
        let original = entry.strip_prefix(root).unwrap_or(entry).to_owned();
        let needed = language.map(|language| needed(root, &original, language)).unwrap_or_default();
        let mut files = needed.clone();
        if submission.is_some() {
            files.extend(extras(root).into_iter().filter(|file| *file != original && !needed.contains(file)));
        } else if language == Some(Language::JavaScript) && listing::holds(root, "package.json".as_ref()) {
            files.push("package.json".into());
        }

        let folder = Scratch::new()?;
        for file in &files {
            // What cannot be read is left for the program to miss, as it would at home.
            let _ = copy(&root.join(file), &folder.path().join(file));
        }
        let renamed = original.with_file_name(working_name(entry, language, &text));
        copy(entry, &folder.path().join(&renamed))?;

        let in_language = |file: &PathBuf| language.is_some() && Language::by_name(file) == language;
        let text_of = |file: &PathBuf| listing::text(&root.join(file));
        let all_text: String =
            files.iter().filter(|file| in_language(file)).map(text_of).chain([text]).collect();
        files.retain(|file| {
            in_language(file)
                && *file != renamed
                && match language {
                    Some(language @ (Language::C | Language::Cpp)) => {
                        let included = all_text.contains(&format!("{}\"", file_name(file)));
                        let near = needed.contains(file) || file.parent() == original.parent();
                        near && !included && !language.is_main(&text_of(file))
                    }
                    // Another package's classes are named by an import, not by a path.
                    Some(Language::Java) if file.parent() != original.parent() => {
                        let source = text_of(file);
                        java_declaration(&source, &["package"])
                            .is_some_and(|name| all_text.contains(&format!("import {name}.")))
                    }
                    _ => needed.contains(file),
                }
        });
        files.insert(0, renamed.clone());
        Ok(Self { folder, name: file_name(entry), language, entry: renamed, sources: files })
    }
}

/// The name under which the language's tools accept the file.
fn working_name(entry: &Path, language: Option<Language>, text: &str) -> String {
    let name = meant_name(entry);
    let is_module = || text.lines().any(|line| line.starts_with("import ") || line.starts_with("export "));
    let name = match language {
        None => file_name(entry),
        Some(Language::Java) => java_declaration(text, &["public", "class"])
            .filter(|class| class.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_'))
            .map_or(name, |class| format!("{class}.java")),
        Some(Language::JavaScript) if name.ends_with(".js") && is_module() => {
            format!("{}mjs", &name[..name.len() - 2])
        }
        Some(Language::Rust) => name.replace(|symbol: char| !symbol.is_alphanumeric() && symbol != '.', "_"),
        Some(_) => name,
    };
    // A tool would take it for an option.
    if name.starts_with(['-', '@']) { format!("_{name}") } else { name }
}

/// The files under `root` that `entry` names, directly or through each other.
pub fn needed(root: &Path, entry: &Path, language: Language) -> Vec<PathBuf> {
    let mut files = vec![entry.to_owned()];
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let named = language.references(file, &listing::text(&root.join(file)));
        for path in named.iter().filter_map(|path| inside(path)) {
            let small =
                || fs::metadata(root.join(&path)).is_ok_and(|about| about.len() <= listing::LARGEST_SOURCE);
            if files.len() < MOST_FILES && !files.contains(&path) && small() && listing::holds(root, &path) {
                files.push(path);
            }
        }
        next += 1;
    }
    files.split_off(1)
}

/// The path without `.` and `..`, unless it leaves the folder that it starts from.
pub fn inside(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}

/// As many of a folder's files as fit, since a program may open any of them.
fn extras(root: &Path) -> Vec<PathBuf> {
    let mut room = MOST_EXTRA_BYTES;
    let mut fits = |file: &PathBuf| {
        let left = fs::metadata(root.join(file)).ok().and_then(|about| room.checked_sub(about.len()));
        room = left.unwrap_or(room);
        left.is_some()
    };
    listing::files(root).into_iter().filter(|file| fits(file)).take(MOST_FILES).collect()
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    // A copy of a read-only file could not be overwritten.
    let _ = fs::remove_file(to);
    let copied = fs::create_dir_all(listing::folder_of(to)).and_then(|()| fs::copy(from, to));
    copied.map(drop).with_context(|| format!("cannot read {}", from.display()))
}
