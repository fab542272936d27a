//! Builds a program by the assignment's commands, once and inside the sandbox.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};

use super::bundle::Bundle;
use super::language::{Language, java_declaration};
use super::{Program, Settings, Unusable, interpreter, listing};
use crate::assignment::Assignment;
use crate::terminal::{Launch, Limits, Patience, Reply, State, run_to_end};

const MOST_LINES: usize = 16;
const LONGEST_LINE: usize = 200;

/// Returns the bundle with what the build made of it, or why it does not compile.
pub fn build(
    bundle: Bundle,
    assignment: &Assignment,
    settings: &Settings,
    base: &Launch,
) -> Result<Result<Bundle, Unusable>> {
    let spec = &assignment.program;
    let usual = bundle.language.and_then(|language| language.commands(spec)?.build.as_ref());
    let Some(command) = spec.build.as_ref().or(usual).filter(|command| !command.trim().is_empty()) else {
        return Ok(Ok(bundle));
    };
    // A compiler needs more than the game that it makes.
    let limits = Limits {
        memory_mib: base.limits.memory_mib.max(2048),
        processes: base.limits.processes.max(64),
        file_mib: base.limits.file_mib.max(128),
        ..base.limits
    };
    let launch = launch(command, &bundle, settings, Launch { limits, ..base.clone() })
        .with_context(|| format!("cannot build {}", bundle.name))?;
    let time = Duration::from_secs_f64(assignment.limits.build_seconds);
    let (reply, folder) = run_to_end(&launch, Patience { cpu: time, idle: time })?;
    if reply.state == State::Exited(0) {
        return Ok(Ok(Bundle { folder, ..bundle }));
    }
    let output = excerpt(&reply).replace(&format!("{}/", folder.path().display()), "");
    let message = match reply.state {
        State::Exited(_) | State::Flooding => format!("{} does not compile:\n{output}", bundle.name),
        state => format!("{} does not compile: the compiler {}.\n{output}", bundle.name, state.describe()),
    };
    Ok(Err(Unusable {
        message: message.trim_end().to_owned(),
        hint: "Mend the first error and compile again: the later ones often follow from it.".into(),
        mistake: "compile error",
        is_python: bundle.language == Some(Language::Python),
        name: bundle.name,
    }))
}

pub fn program(
    bundle: Bundle,
    assignment: &Assignment,
    settings: &Settings,
    base: Launch,
) -> Result<Program> {
    let spec = &assignment.program;
    let usual = bundle.language.and_then(|language| language.commands(spec)).map(|commands| &commands.run);
    let command = spec.run.as_ref().or(usual).context("the assignment has no command to run it")?;
    let native = matches!(bundle.language, Some(Language::C | Language::Cpp | Language::Rust));
    let launch =
        launch(command, &bundle, settings, Launch { strict_memory: native && spec.run.is_none(), ..base })
            .with_context(|| format!("cannot run {}", bundle.name))?;
    Ok(Program::plain(bundle.name, launch, bundle.folder))
}

fn launch(command: &str, bundle: &Bundle, settings: &Settings, base: Launch) -> Result<Launch> {
    let words =
        shlex::split(command).with_context(|| format!("the command `{command}` has an open quote"))?;
    let stem = bundle.entry.file_stem().unwrap_or_default().to_string_lossy();
    let source = listing::text(&bundle.folder.path().join(&bundle.entry));
    let sources: Vec<_> = bundle.sources.iter().map(|file| file.to_string_lossy()).collect();
    let mut argv: Vec<OsString> = Vec::new();
    for word in words {
        if word == "{sources}" {
            argv.extend(bundle.sources.iter().map(Into::into));
            continue;
        }
        // A word with spaces is a script for a shell, in which a file's name must stay one word.
        let is_script = word.contains(' ');
        let fill = |name: &str| {
            if is_script { shlex::try_quote(name).unwrap_or_default().into_owned() } else { name.into() }
        };
        let filled = word
            .replace("{sources}", &sources.iter().map(|file| fill(file)).collect::<Vec<_>>().join(" "))
            .replace("{entry}", &fill(&bundle.entry.to_string_lossy()))
            .replace("{stem}", &fill(&stem))
            .replace("{class}", &fill(&main_class(&source, &stem)));
        argv.push(filled.into());
    }
    let mut launch = Launch { argv, template: Some(bundle.folder.path().to_owned()), ..base };
    interpreter::provide_tools(&mut launch, &[], settings)?;
    Ok(launch)
}

/// The class that holds `main`, which need not be named as its file is.
fn main_class(source: &str, stem: &str) -> String {
    let before_main = source.split("void main").next().unwrap_or_default();
    let outermost = before_main.lines().rev().filter(|line| !line.starts_with([' ', '\t']));
    let mut classes = outermost.filter_map(|line| {
        java_declaration(line, &["public", "class"]).or(java_declaration(line, &["class"]))
    });
    let class = classes.next().unwrap_or(stem);
    java_declaration(source, &["package"]).map_or(class.to_owned(), |package| format!("{package}.{class}"))
}

/// The compiler's words, from its first error on.
fn excerpt(reply: &Reply) -> String {
    let first = reply.lines.iter().position(|line| line.contains("error:") || line.starts_with("error"));
    let from = first.filter(|&first| first >= MOST_LINES / 2).unwrap_or(0);
    let lines: Vec<_> = reply.lines[from..].iter().filter(|line| !line.trim().is_empty()).collect();
    let shorten =
        |line: &&String| format!("    {}", line.trim_end().chars().take(LONGEST_LINE).collect::<String>());
    let mut shown: Vec<_> = lines.iter().take(MOST_LINES).map(shorten).collect();
    if lines.len() > MOST_LINES {
        shown.push(format!("    ... and {} more lines", lines.len() - MOST_LINES));
    }
    shown.join("\n")
}
