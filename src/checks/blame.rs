//! Decides which check each fault belongs to, so that one mistake is charged once.

use std::collections::BTreeMap;

use super::campaign::Played;
use super::patterns::{
    has_restless_mines, loses_on_mirror_image, opens_only_one_cell, shows_only_the_hit, shows_shared_rows,
    turns,
};
use crate::driver::Trouble;
use crate::referee::{Claim, Fault, Finding, Topic, last_board};

const RULES: [Topic; 5] = [Topic::Count, Topic::Cascade, Topic::Loss, Topic::Win, Topic::Flag];

#[derive(Clone, Copy)]
pub struct Charge<'p> {
    /// The check that pays, which need not be the finding's own topic.
    pub topic: Topic,
    pub game: &'p Played,
    pub finding: &'p Finding,
}

impl Charge<'_> {
    pub fn trouble(&self) -> Option<&Trouble> {
        self.game.record.screens[self.finding.turn]
            .trouble
            .as_ref()
            .filter(|_| self.finding.fault == Fault::Breaks)
    }

    pub fn is_planted(&self) -> bool {
        self.game.record.planted().is_some()
    }

    /// A mine that is ignored leaves the board as it was.
    fn may_be_a_mine(&self) -> bool {
        let (earlier, turn) = self.game.record.turns.split_at(self.finding.turn);
        let is_unchanged = turn[0].board.is_none() || turn[0].board == last_board(earlier);
        let known = self.game.judgement.layout.as_ref().zip(turn[0].played());
        is_unchanged && known.is_none_or(|(layout, chosen)| chosen.cells.iter().any(|&pos| layout[pos]))
    }

    fn is_plain(&self) -> bool {
        self.game.focus.is_none()
    }

    /// Crashes at one place, or at an unknown place in the same way, are one mistake.
    fn breaks_like(&self, other: &Self) -> bool {
        self.trouble().zip(other.trouble()).is_some_and(|(ours, theirs)| match &ours.place {
            Some(_) => ours.place == theirs.place,
            None => ours.description == theirs.description && RULES.contains(&self.topic),
        })
    }
}

/// The clearest charge for each failed topic.
pub fn blame(played: &[Played]) -> BTreeMap<Topic, Charge<'_>> {
    let charges = played.iter().flat_map(|game| {
        game.judgement.findings.iter().map(move |finding| Charge { topic: finding.topic, game, finding })
    });
    let mut charges: Vec<Charge> = charges.collect();
    reinterpret_blind(&mut charges, played);
    if charges.iter().any(|charge| charge.finding.fault == Fault::CascadeTooFar) && shows_shared_rows(played)
    {
        charges
            .retain(|charge| charge.finding.fault == Fault::CascadeTooFar || !RULES.contains(&charge.topic));
    }
    if charges.iter().any(|charge| charge.topic == Topic::Loss)
        && loses_on_mirror_image(played.iter().filter(|game| game.focus.is_none()))
    {
        charges.retain(|charge| !matches!(charge.topic, Topic::Count | Topic::Win | Topic::Repeat));
    }
    if has_restless_mines(played) && charges.iter().any(|charge| charge.topic == Topic::Count) {
        charges.retain(|charge| charge.is_planted() || charge.topic == Topic::Count);
    }
    drop_explained(&mut charges, played);
    let mut kept: Vec<Charge> = Vec::new();
    charges.sort_by_key(|charge| {
        (!charge.is_plain(), !charge.is_planted(), charge.topic, charge.finding.doubtful, charge.finding.turn)
    });
    for charge in charges {
        let plain = || kept.iter().filter(|earlier| earlier.is_plain());
        let topic = match charge.game.focus {
            // It takes luck to bring this one out, at any size.
            Some(Topic::Size) if charge.finding.fault == Fault::WinAfterLoss => charge.topic,
            Some(focus) if focus != charge.topic && plain().all(|earlier| earlier.topic != charge.topic) => {
                // With a rule broken anyway, only a game that falls apart says something new.
                let is_structural = matches!(
                    charge.finding.fault,
                    Fault::Breaks | Fault::WrongSize | Fault::WrongLabels | Fault::NoFirstBoard
                );
                // A short cascade brings no win forward.
                let may_explain = |earlier: &Charge| {
                    let faults = (earlier.finding.fault, charge.finding.fault);
                    RULES.contains(&earlier.topic)
                        && !(focus == Topic::Repeat
                            && charge.is_planted()
                            && faults == (Fault::CascadeTooShort, Fault::EarlyWin))
                };
                if !is_structural && plain().any(may_explain) {
                    continue;
                }
                focus
            }
            _ => charge.topic,
        };
        if kept.iter().all(|earlier| earlier.topic != topic && !charge.breaks_like(earlier))
            || is_second_input_crash(&charge, &kept)
        {
            kept.push(Charge { topic, ..charge });
        }
    }
    kept.into_iter().map(|charge| (charge.topic, charge)).collect()
}

/// Unreadable input and input off the board are two duties, even if they fail on one line.
fn is_second_input_crash(charge: &Charge, kept: &[Charge]) -> bool {
    let is_input = |topic: Topic| matches!(topic, Topic::Opening | Topic::Malformed | Topic::Range);
    is_input(charge.topic)
        && kept.iter().all(|earlier| {
            earlier.topic != charge.topic && (is_input(earlier.topic) || !charge.breaks_like(earlier))
        })
}

/// One blind game cannot tell what lay under a cell, but all of them together often can.
fn reinterpret_blind(charges: &mut Vec<Charge>, played: &[Played]) {
    let ever = |topic: Topic| played.iter().any(|game| game.judgement.tried.contains(&topic));
    let never_loses = ever(Topic::Count)
        && turns(played).all(|turn| {
            !turn.shows_hit() && !matches!(turn.claim, Claim::Loss | Claim::Both | Claim::Unclear)
        });
    for charge in charges.iter_mut().filter(|charge| !charge.is_planted() && charge.topic == Topic::Count) {
        if charge
            .trouble()
            .is_some_and(|trouble| trouble.is_recursion || (ever(Topic::Count) && !ever(Topic::Cascade)))
        {
            charge.topic = Topic::Cascade;
        } else if never_loses
            && charge.may_be_a_mine()
            && matches!(charge.finding.fault, Fault::Breaks | Fault::NotOpened | Fault::NoBoard)
        {
            charge.topic = Topic::Loss;
        }
    }
    // Wrong numbers alone explain both a loss on a cell that seems safe and a win that seems wrong.
    let doubted = |charge: &Charge, faults: &[Fault]| {
        charge.finding.doubtful && !charge.is_planted() && faults.contains(&charge.finding.fault)
    };
    if charges.iter().any(|charge| doubted(charge, &[Fault::EarlyWin, Fault::MissedWin]))
        && charges.iter().any(|charge| doubted(charge, &[Fault::FalseLoss]))
    {
        charges.retain(|charge| !doubted(charge, &[Fault::EarlyWin, Fault::MissedWin]));
        charges
            .iter_mut()
            .filter(|charge| doubted(charge, &[Fault::FalseLoss]))
            .for_each(|charge| charge.topic = Topic::Count);
    }
    if never_loses && charges.iter().any(|charge| charge.finding.fault == Fault::MineIgnored) {
        charges.retain(|charge| {
            charge.is_planted()
                || charge.topic == Topic::Loss
                || charge.finding.fault == Fault::NotOpened
                || !RULES.contains(&charge.topic)
        });
    }
}

fn drop_explained(charges: &mut Vec<Charge>, played: &[Played]) {
    let is_rule = |charge: &Charge| RULES.contains(&charge.topic) && charge.is_plain();
    // A planted game sees more than a blind one, so it has the last word on what is wrong.
    if charges.iter().any(|charge| is_rule(charge) && charge.is_planted()) {
        charges.retain(|charge| charge.is_planted() || !RULES.contains(&charge.topic));
    }
    let has = |charges: &[Charge], faults: &[Fault], firm: bool| {
        charges.iter().any(|charge| {
            is_rule(charge) && faults.contains(&charge.finding.fault) && !(firm && charge.finding.doubtful)
        })
    };
    if has(charges, &[Fault::Squeezed], false) {
        charges.retain(|charge| {
            !RULES.contains(&charge.topic) || matches!(charge.finding.fault, Fault::Squeezed | Fault::Breaks)
        });
    }
    if has(charges, &[Fault::GoesOn], true) {
        charges.retain(|charge| charge.topic != Topic::Retry);
    }
    if has(charges, &[Fault::FalseLoss], true) {
        // The test for a mine looks at the wrong cell: open cells explode, and mines count towards a win.
        charges.retain(|charge| {
            let explodes = charge.finding.fault == Fault::RepeatActs
                && charge.game.record.turns[charge.finding.turn].is_last();
            !explodes && charge.finding.fault != Fault::WinAfterLoss
        });
    }
    if has(charges, &[Fault::MineIgnored], true) {
        // A mine that opens like any other cell counts towards the win.
        charges.retain(|charge| {
            charge.finding.fault != Fault::WinAfterLoss
                || charge.game.record.turns[charge.finding.turn].says_lost()
        });
    }
    if has(charges, &[Fault::CascadeTooFar], true) {
        charges.retain(|charge| !charge.finding.doubtful);
    }
    if has(charges, &[Fault::MinesNotShown], true) {
        charges.retain(|charge| charge.finding.fault != Fault::Disputed);
    }
    if has(charges, &[Fault::WrongCount, Fault::NoLayoutFits, Fault::Disputed], false) {
        let [never_shows_mines, never_cascades] = [shows_only_the_hit(played), opens_only_one_cell(played)];
        charges.retain(|charge| match charge.finding.fault {
            Fault::MinesNotShown if never_shows_mines => true,
            Fault::CascadeTooShort if never_cascades => true,
            _ => !charge.finding.doubtful || charge.topic == Topic::Count,
        });
    }
}
