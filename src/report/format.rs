//! The output formats of one result.

use std::io::Write;

use anyhow::Result;

use super::platform::{autolab, classroom50, gradescope, prairielearn};
use super::{Report, html, junit, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Html,
    Junit,
    Gradescope,
    Classroom50,
    Prairielearn,
    Autolab,
}

impl Format {
    /// Whether a service reads the result. It needs one even for a student who handed in no program.
    pub fn is_platform(self) -> bool {
        !matches!(self, Self::Text | Self::Json | Self::Html)
    }
}

/// Only `Text` has ANSI styles, which the caller strips where they are unwanted.
pub fn render(format: Format, report: &Report, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Text => text::render(report, out)?,
        Format::Json => write_json(report, out)?,
        Format::Html => out.write_all(html::student_page(report, None)?.as_bytes())?,
        Format::Junit => junit::suites(report).serialize(out)?,
        Format::Gradescope => write_json(&gradescope::results(report)?, out)?,
        Format::Classroom50 => {
            write_json(&classroom50::result(report, |name| std::env::var(name).ok())?, out)?
        }
        Format::Prairielearn => write_json(&prairielearn::results(report), out)?,
        Format::Autolab => autolab::render(report, out)?,
    }
    Ok(())
}

fn write_json(value: &impl serde::Serialize, out: &mut dyn Write) -> Result<()> {
    let mut json = String::new();
    for symbol in serde_json::to_string_pretty(value)?.chars() {
        // JSON lets DEL and the C1 controls stand, but they can drive a terminal.
        match symbol {
            '\u{7F}'..='\u{9F}' => json += &format!("\\u{:04x}", symbol as u32),
            _ => json.push(symbol),
        }
    }
    Ok(writeln!(out, "{json}")?)
}
