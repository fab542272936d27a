//! Shrinks a failing planted game to a small one that fails in the same way.

use anyhow::Result;

use super::blame::Charge;
use super::campaign::{Campaign, Played};
use crate::driver::Request;
use crate::game::{Dims, Layout, Move, Pos};
use crate::referee::{Intent, Topic};

const MOST_TRIES: usize = 80;

#[derive(Clone)]
struct Sketch {
    layout: Layout,
    moves: Vec<Move>,
}

/// The result's first finding is the one that was charged.
pub fn shrink(campaign: &mut Campaign, charge: &Charge, may_resize: bool) -> Result<Option<Played>> {
    let record = &charge.game.record;
    let turns = &record.turns[1..=charge.finding.turn.max(1).min(record.turns.len() - 1)];
    let only_moves =
        charge.finding.turn > 0 && turns.iter().all(|turn| matches!(turn.intent, Intent::Play(_)));
    let is_slow = charge.trouble().is_some_and(|trouble| trouble.is_hang);
    let Some(layout) = record.planted().filter(|_| only_moves && !is_slow && campaign.survey.takes_layouts)
    else {
        return Ok(None);
    };
    let mut best = Sketch {
        layout: layout.clone(),
        moves: turns.iter().filter_map(|turn| turn.played().cloned()).collect(),
    };
    let may_resize = may_resize
        && campaign.survey.takes_sizes
        && campaign.takes_any_layout()
        && charge.topic != Topic::Size;
    let mut stage = campaign.driver.allowance.stage(0, 1.0);
    let (mut smallest, mut tries) = (None, 0);
    'smaller: loop {
        let mut candidates = fewer_moves(&best);
        if may_resize {
            candidates.splice(
                1.min(candidates.len())..,
                crops(&best, campaign).into_iter().chain(fewer_moves(&best).into_iter().skip(1)),
            );
        }
        if campaign.takes_any_layout() {
            candidates.extend(fewer_mines(&best));
        }
        for candidate in candidates {
            tries += 1;
            if tries > MOST_TRIES || !stage.admits(&campaign.driver.allowance) {
                break 'smaller;
            }
            if let Some(game) = fails_alike(campaign, charge, &candidate)? {
                best = candidate;
                best.moves.truncate(game.judgement.findings[0].turn);
                smallest = Some(game);
                continue 'smaller;
            }
        }
        break;
    }
    Ok(smallest)
}

fn fails_alike(campaign: &mut Campaign, charge: &Charge, sketch: &Sketch) -> Result<Option<Played>> {
    let request: Request = campaign.driver.planted(sketch.layout.clone(), charge.game.record.request.seed);
    let mut live = campaign.driver.start(request)?;
    for chosen in &sketch.moves {
        if live.goes_on() && live.record.planted().is_some() {
            live.play(chosen)?;
        }
    }
    let record = { live }.record;
    let mut judgement = record.judge(campaign.assignment);
    let original = charge.finding;
    let place = charge.trouble().map(|trouble| &trouble.place);
    judgement.findings.retain(|finding| {
        let same_place = record.screens[finding.turn].trouble.as_ref().map(|trouble| &trouble.place) == place;
        (finding.topic, finding.fault, finding.doubtful)
            == (original.topic, original.fault, original.doubtful)
            && finding.turn > 0
            && same_place
    });
    Ok((!judgement.findings.is_empty()).then_some(Played { record, judgement, focus: charge.game.focus }))
}

/// The last move alone, then without a half of the earlier ones, then without one of them.
fn fewer_moves(sketch: &Sketch) -> Vec<Sketch> {
    let earlier = sketch.moves.len() - 1;
    let mut cuts = vec![0..earlier, 0..earlier / 2, earlier / 2..earlier];
    cuts.extend((0..earlier).filter(|_| earlier <= 6).map(|index| index..index + 1));
    cuts.retain(|cut| !cut.is_empty());
    cuts.dedup();
    let without =
        |cut: std::ops::Range<usize>| [&sketch.moves[..cut.start], &sketch.moves[cut.end..]].concat();
    cuts.into_iter().map(|cut| Sketch { layout: sketch.layout.clone(), moves: without(cut) }).collect()
}

/// Smaller squares round the last move.
fn crops(sketch: &Sketch, campaign: &Campaign) -> Vec<Sketch> {
    let (dims, centre) = (sketch.layout.dims(), sketch.moves[sketch.moves.len() - 1].cells[0]);
    let mut sketches = Vec::new();
    for side in [3, 4, 5, 7]
        .into_iter()
        .filter(|&side| side < dims.rows.min(dims.cols) && campaign.assignment.allows(Dims::square(side)))
    {
        let start = |at: usize, length: usize| at.saturating_sub(side / 2).min(length - side);
        let (corner, small) =
            (Pos::new(start(centre.row, dims.rows), start(centre.col, dims.cols)), Dims::square(side));
        let inside = |pos: &Pos| {
            Some(Pos::new(pos.row.checked_sub(corner.row)?, pos.col.checked_sub(corner.col)?))
                .filter(|&pos| small.contains(pos))
        };
        let moved = |chosen: &Move| {
            Some(Move { cells: chosen.cells.iter().map(inside).collect::<Option<_>>()?, ..*chosen })
        };
        let moves: Vec<Move> = sketch.moves.iter().filter_map(moved).collect();
        let within = Layout::with_mines(small, sketch.layout.all(true).filter_map(|pos| inside(&pos)));
        // Mines on a far edge matter to an index that wraps, so one crop keeps the edges as edges.
        let outer = |at: usize, from: usize, length: usize| {
            if at == side - 1 && from == 0 { length - 1 } else { at + from }
        };
        let with_edges = Layout::from_fn(small, |pos| {
            sketch.layout
                [Pos::new(outer(pos.row, corner.row, dims.rows), outer(pos.col, corner.col, dims.cols))]
        });
        let layouts = if within == with_edges { vec![within] } else { vec![within, with_edges] };
        sketches.extend(
            layouts
                .into_iter()
                .filter(|_| !moves.is_empty())
                .map(|layout| Sketch { layout, moves: moves.clone() }),
        );
    }
    sketches
}

fn fewer_mines(sketch: &Sketch) -> Vec<Sketch> {
    let mines: Vec<Pos> = sketch.layout.all(true).collect();
    let chunk = if mines.len() > 6 { mines.len().div_ceil(4) } else { 1 };
    let without = |gone: &[Pos]| {
        Layout::with_mines(sketch.layout.dims(), mines.iter().copied().filter(|mine| !gone.contains(mine)))
    };
    // One mine stays: a board without any is a poor example of most mistakes.
    mines
        .chunks(chunk)
        .filter(|_| mines.len() > 1)
        .map(|gone| Sketch { layout: without(gone), moves: sketch.moves.clone() })
        .collect()
}
