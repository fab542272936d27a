//! One prompt of the reference game: minegrade's session beside a bare `poll` loop.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Command;
use std::time::{Instant, SystemTime};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::common::MINEGRADE;
use crate::cost::{measure, median};

/// The game answers it with the prompt alone.
const LINE: &str = "x\n";

fn bare(prompts: usize) -> f64 {
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
    let slave = || File::options().read(true).write(true).open(&name).unwrap();
    let mut game = Command::new(MINEGRADE).arg("play").stdin(slave()).stdout(slave()).spawn().unwrap();
    let mut master = &File::from(master);
    let await_prompt = move || {
        let (mut master, mut buffer) = (master, [0; 4096]);
        loop {
            poll(&mut [PollFd::new(master, PollFlags::IN)], None).unwrap();
            let length = master.read(&mut buffer).unwrap();
            if buffer[..length].ends_with(b"> ") {
                return;
            }
        }
    };
    await_prompt();
    let start = Instant::now();
    for _ in 0..prompts {
        master.write_all(LINE.as_bytes()).unwrap();
        await_prompt();
    }
    let seconds = start.elapsed().as_secs_f64();
    game.kill().and_then(|()| game.wait()).unwrap();
    seconds
}

/// `record` adds only a write to the session. It is timed up to its last prompt, less its start.
fn ours(prompts: usize) -> f64 {
    let record = |prompts: usize| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("typed"), LINE.repeat(prompts)).unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", "exec \"$0\" record run.txt --reference <typed >shown", MINEGRADE]);
        let start = SystemTime::now();
        measure(command.current_dir(&folder));
        let last_prompt = fs::metadata(folder.path().join("shown")).unwrap().modified().unwrap();
        last_prompt.duration_since(start).unwrap_or_default().as_secs_f64()
    };
    record(prompts) - record(0)
}

pub fn compare(prompts: usize) {
    let rounds: Vec<[f64; 2]> = (0..9).map(|_| [bare(prompts), ours(prompts)]).collect();
    let [bare, ours] =
        [0, 1].map(|index| median(rounds.iter().map(|round| round[index])) / prompts as f64 * 1e6);
    println!(
        "\none prompt: {ours:.0} us against {bare:.0} us, {:.2} times a bare loop (target 2)",
        ours / bare
    );
}
