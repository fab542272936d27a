//! Learns a layout by replaying its seed, where a game neither takes one nor ever shows its mines.
//! Without it, wrong numbers cannot be told from a wrong loss or a wrong win.

use anyhow::Result;

use super::campaign::Campaign;
use crate::driver::{Record, Request};
use crate::game::{Board, Cell, Layout, Loss, Move, Pos};
use crate::referee::solver::agrees;
use crate::referee::{Then, Topic};

const SEEDS: usize = 8;

impl Campaign<'_, '_> {
    pub fn learnt_games(&mut self) -> Result<()> {
        let rules = self.assignment.game_rules();
        let findings = || self.played.iter().flat_map(|game| &game.judgement.findings);
        let is_puzzling = findings().any(|finding| finding.doubtful)
            && findings().all(|finding| finding.doubtful || finding.topic != Topic::Loss);
        let hides_mines = matches!(rules.loss, Loss::Hit | Loss::Nothing) && !rules.safe_first;
        if !is_puzzling || !hides_mines || self.survey.takes_layouts {
            return Ok(());
        }
        let rng = &mut self.rng("learning");
        let mut stage = self.driver.allowance.stage(2, 2.0);
        let mut learnt = Vec::new();
        while learnt.len() < SEEDS && stage.admits(&self.driver.allowance) {
            let Some(game) = self.learn(self.driver.blind(self.arena, rng.word()))? else { return Ok(()) };
            learnt.push(game);
        }
        let all_agree = |mirrored: bool| {
            learnt.iter().all(|(record, layout)| {
                let mirror = |pos: Pos| if mirrored { pos.transposed() } else { pos };
                agrees_but_for_mines(
                    &record.board(),
                    &Layout::from_fn(layout.dims(), |pos| layout[mirror(pos)]),
                )
            })
        };
        // Numbers that fit the deadly cells, or their mirror image, are not at fault.
        let is_mirrored = self.arena.rows == self.arena.cols && all_agree(true);
        if all_agree(false) || is_mirrored || learnt.iter().all(|(_, layout)| layout.count(true) == 0) {
            return Ok(());
        }
        for (mut record, layout) in learnt {
            (record.request.layout, record.refusal) = (Some(layout), None);
            self.keep(record, None).judgement.findings.retain(|finding| finding.topic == Topic::Count);
        }
        Ok(())
    }

    /// Opens every cell, starting again after each mine. `None` if the seed does not repeat the game.
    fn learn(&mut self, request: Request) -> Result<Option<(Record, Layout)>> {
        let dims = request.setup.dims;
        let mut layout = Layout::filled(dims, false);
        let mut earlier = Board::filled(dims, Cell::Hidden);
        // Each round but the last finds a new mine; the last two must be alike.
        let mut is_complete = false;
        for _ in 0..dims.area().min(40) {
            let mut live = self.driver.start(request.clone())?;
            for pos in layout.all(false) {
                if live.record.dims == dims && live.goes_on() && live.record.board()[pos] == Cell::Hidden {
                    live.play(&Move::open(pos))?;
                }
            }
            let record = { live }.record;
            let (board, last) = (record.board(), &record.turns[record.turns.len() - 1]);
            let hit = last.played().filter(|_| last.says_lost()).map(|chosen| chosen.cells[0]);
            let repeats = record.dims == dims
                && earlier.iter().all(|(pos, cell)| !cell.is_open() || board[pos] == cell);
            match hit {
                _ if !repeats || last.then == Then::Breaks => break,
                Some(pos) => layout[pos] = true,
                None if is_complete => return Ok(Some((record, layout))),
                None => is_complete = true,
            }
            earlier = board;
        }
        Ok(None)
    }
}

/// A test for a mine that looks at the wrong cell lets mines be opened, so their numbers are left out.
fn agrees_but_for_mines(board: &Board, layout: &Layout) -> bool {
    agrees(&Board::from_fn(board.dims(), |pos| if layout[pos] { Cell::Hidden } else { board[pos] }), layout)
}
