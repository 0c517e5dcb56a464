//! Finds data that a file keeps outside its state.
//!
//! A room runs each turn in a new instance of the module, so such data is lost. Here each turn is played a second time,
//! in an instance that lasts, where it is not. A file that keeps nothing gives the same answers in both.

use super::{fault, file_game};
use crate::game_file::engine::restart_time_limit;
use crate::game_file::fault::GameFault;
use crate::game_file::instance::{Instance, Member};
use crate::game_file::turn::{FileGame, Snapshot};
use crate::moves::Turn;
use crate::outcome::Outcome;
use crate::position::Position;

const KEPT_OUTSIDE: &str = "data is kept outside the state, such as in a variable at the top of the file, and only the \
                            state lasts from one turn to the next";

/// Repeats the step that led to `position`, which is a turn from an earlier game or else the setup. Also fails if
/// `position` has a fault.
pub(super) fn compare(
    lasting: &Instance<'_>,
    step: Option<(&FileGame, &Turn)>,
    position: &Position,
) -> Result<(), GameFault> {
    let game = file_game(position);
    restart_time_limit();
    let (made_state, repeated) = match step {
        None => (Member::Setup, game.first_snapshot(lasting)),
        Some((before, turn)) => (
            Member::Play,
            before.snapshot_after(lasting, turn).and_then(|after| before.public_turn(lasting, turn).and(Ok(after))),
        ),
    };
    let with_cause = |fault: &GameFault| {
        GameFault::new(fault.file(), fault.line(), format!("{}. It seems that {KEPT_OUTSIDE}", fault.message()))
    };
    match (position.fault(), repeated) {
        (Some(fault), Err(_)) => Err(fault.clone()),
        (Some(fault), Ok(_)) => Err(with_cause(fault)),
        (None, Err(fault)) => Err(with_cause(&fault)),
        (None, Ok((repeated, outcome))) => match first_difference(made_state, position, &repeated, outcome.as_ref()) {
            Some(member) => Err(fault(game.file, member, &format!("depends on earlier calls: {KEPT_OUTSIDE}"))),
            None => Ok(()),
        },
    }
}

fn first_difference(
    made_state: Member,
    position: &Position,
    repeated: &Snapshot,
    outcome: Option<&Outcome>,
) -> Option<Member> {
    let now = file_game(position).now.as_ref()?;
    let awaited = |snapshot: &Snapshot| snapshot.legal_moves.each_ref().map(|moves| !moves.is_empty());
    let differences = [
        (made_state, now.state != repeated.state),
        (Member::Result, position.outcome() != outcome),
        (Member::ToMove, awaited(now) != awaited(repeated)),
        (Member::Moves, now.legal_moves != repeated.legal_moves),
        (Member::View, now.views != repeated.views),
        (Member::Picture, now.pictures != repeated.pictures),
    ];
    differences.into_iter().find_map(|(member, differs)| differs.then_some(member))
}
