//! Runs the shim's jobs: in a fork of one Python process, or in a new one for each.

use std::fs;

use anyhow::{Context, Result};
use serde_json::Value;

use super::{Settings, interpreter};
use crate::terminal::{ForkServer, Launch, Scratch, Session};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$((concat!($name, ".py"), include_str!(concat!("shim/", $name, ".py")))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "__init__", "calling", "chance", "console", "crash", "game", "grids", "holding", "loading", "notes",
    "outline", "pauses", "placing", "planting", "server", "sizing", "source", "state", "survey", "syntax",
];
const PACKAGE: &str = "_minegrade";
/// Written so that any Python can read it.
const BOOT: &str = "\
import sys
if sys.version_info < (3, 8):
    sys.exit('it is Python %d.%d, and minegrade needs 3.8 or newer' % sys.version_info[:2])
from _minegrade.server import main
main()
";

const ENVIRONMENT: [(&str, &str); 4] = [
    // The order of a set of strings must not change from one grading to the next.
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHON_COLORS", "0"),
    // Threads do not survive a fork.
    ("OPENBLAS_NUM_THREADS", "1"),
];

pub struct Shim {
    server: Option<ForkServer>,
    launch: Launch,
    cold: bool,
    _files: Scratch,
}

impl Shim {
    /// `program` describes the student's files to the shim.
    pub fn new(program: &Value, settings: &Settings, mut launch: Launch) -> Result<Self> {
        let files = Scratch::new()?;
        let (boot, package) = (files.path().join("boot.py"), files.path().join(PACKAGE));
        fs::create_dir(&package)
            .and_then(|()| fs::write(&boot, BOOT))
            .and_then(|()| FILES.iter().try_for_each(|(name, text)| fs::write(package.join(name), text)))
            .context("cannot write to a scratch folder")?;
        let python = interpreter::python(settings)?;
        launch.argv = vec![python.into(), "-BsS".into(), boot.into(), program.to_string().into()];
        launch.env.extend(ENVIRONMENT.map(|(name, value)| (name.into(), value.into())));
        launch.readable.push(files.path().to_owned());
        launch.strict_memory = true;
        let cold =
            settings.cold_start || std::env::var_os("MINEGRADE_COLD_START").is_some_and(|value| value == "1");
        Ok(Self { server: None, launch, cold, _files: files })
    }

    pub fn python(&self) -> String {
        self.launch.argv[0].to_string_lossy().into_owned()
    }

    /// Starts the job that the shim's module of this name runs.
    pub fn start(&mut self, module: &str, job: &Value) -> Result<Session> {
        let request = format!("{module} {job}");
        if let Some(server) = &mut self.server
            && let Some(session) = server.fork(request.as_bytes())?
        {
            return Ok(session);
        }
        if !self.cold {
            let server = self.server.insert(ForkServer::start(&self.launch)?);
            match server.fork(request.as_bytes())? {
                Some(session) => return Ok(session),
                // A cold start either works or shows on its terminal why not.
                None => (self.server, self.cold) = (None, true),
            }
        }
        let mut launch = self.launch.clone();
        launch.argv.push(request.into());
        Session::start(&launch)
    }
}
