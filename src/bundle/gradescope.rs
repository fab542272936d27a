//! The zip that Gradescope builds an autograder from.

use std::io::{Cursor, Write};

use anyhow::{Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Binary;
use super::portable::Portable;
use crate::assignment::Assignment;

const SETUP: &str = include_str!("scripts/setup.sh");
const RUN: &str = include_str!("scripts/run_autograder");

pub struct Gradescope<'a> {
    pub binary: &'a Binary,
    pub assignment: &'a Assignment,
    /// For `minegrade check`, besides the assignment.
    pub check_options: &'a [String],
    /// Ubuntu packages, besides those for the assignment's language.
    pub packages: &'a [String],
}

impl Gradescope<'_> {
    pub fn zip(&self) -> Result<Vec<u8>> {
        let assignment = Portable::new(self.assignment)?;
        let settings = self.settings(&assignment)?;
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |name: &str, bytes: &[u8], mode| -> Result<()> {
            let options = SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(1));
            zip.start_file(name, options)?;
            Ok(zip.write_all(bytes)?)
        };
        add("setup.sh", SETUP.as_bytes(), 0o755)?;
        add("run_autograder", RUN.as_bytes(), 0o755)?;
        add("settings.sh", settings.as_bytes(), 0o644)?;
        add("minegrade", &self.binary.bytes, 0o755)?;
        for (name, text) in &assignment.files {
            add(name, text.as_bytes(), 0o644)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn settings(&self, assignment: &Portable) -> Result<String> {
        let mut packages = vec!["python3"];
        packages.extend(toolchain(&self.assignment.program.entry));
        for package in self.packages {
            let allowed = |symbol: char| symbol.is_ascii_alphanumeric() || "+-.:=~".contains(symbol);
            ensure!(
                package.starts_with(|first: char| first.is_ascii_alphanumeric())
                    && package.chars().all(allowed),
                "--install \"{package}\" is not the name of an Ubuntu package"
            );
            packages.push(package);
        }
        // The scripts run at the top of the platform's folder.
        let source = match assignment.files.is_empty() {
            true => format!("--assignment={}", assignment.name),
            false => format!("--assignment=source/{}", assignment.name),
        };
        let options = [&source].into_iter().chain(self.check_options).map(String::as_str);
        Ok(format!(
            "# Read by setup.sh and run_autograder.\npackages=({})\ncheck_options=({})\n",
            shlex::try_join(packages)?,
            shlex::try_join(options)?
        ))
    }
}

/// The packages that build and run a program with this entry file.
fn toolchain(entry: &str) -> &'static [&'static str] {
    match entry.to_lowercase().rsplit('.').next() {
        Some("c") => &["gcc", "libc6-dev"],
        Some("cpp" | "cc" | "cxx" | "c++") => &["g++"],
        Some("java") => &["openjdk-17-jdk-headless"],
        Some("js" | "mjs" | "cjs") => &["nodejs"],
        Some("rs") => &["rustc"],
        _ => &[],
    }
}
