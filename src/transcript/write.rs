//! Writes down what the reference game shows for a layout and some typed lines.

use std::cell::RefCell;
use std::io::{self, BufReader, Read, Write};

use super::{Exchange, Transcript};
use crate::assignment::Assignment;
use crate::game::Layout;
use crate::play::{Fixed, play};

/// Each typed line, with the output that follows it.
type Log = RefCell<Vec<(Option<String>, Vec<u8>)>>;

pub fn reference_run(assignment: &Assignment, layout: &Layout, typed: &[String]) -> io::Result<Transcript> {
    let log = Log::new(vec![Default::default()]);
    let fixed = Fixed { layout: Some(layout.clone()), ..Fixed::default() };
    play(assignment, &fixed, BufReader::with_capacity(1 << 16, Keyboard(typed.iter(), &log)), Display(&log))?;
    let exchange = |(typed, output): (Option<String>, Vec<u8>)| Exchange {
        typed,
        shown: String::from_utf8_lossy(&output).split('\n').map(str::to_owned).collect(),
        line: 0,
    };
    let exchanges: Vec<Exchange> = log.take().into_iter().map(exchange).collect();
    Ok(Transcript {
        assignment: assignment.built_in_name(),
        layout: fixed.layout,
        ..Transcript::of(&exchanges, assignment)
    })
}

struct Keyboard<'a>(std::slice::Iter<'a, String>, &'a Log);
struct Display<'a>(&'a Log);

impl Read for Keyboard<'_> {
    /// One line a call, so that the log shows when each was taken.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(line) = self.0.next() else { return Ok(0) };
        self.1.borrow_mut().push((Some(line.clone()), Vec::new()));
        format!("{line}\n").as_bytes().read(buffer)
    }
}

impl Write for Display<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().last_mut().map_or(Ok(0), |(_, output)| output.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
