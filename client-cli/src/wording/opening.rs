//! The opening rules in words, for a player who has never seen them.

use boardwire_games::opening::{Choice, Step, StepOption};
use boardwire_games::{Cell, OpeningRule, Seat};

use super::{MARKS, name, subject};
use crate::view::Game;

const COLOURS: [&str; 2] = ["black", "white"];
/// In Taraguchi-10, no swap follows this stone.
const LAST_STONE: u32 = 6;
/// In Taraguchi-10, ten points may be offered for this stone.
const OFFERED_STONE: u32 = 5;

pub(crate) fn summary(rule: OpeningRule) -> &'static str {
    match rule {
        OpeningRule::Swap2 => "One player places three stones, and the other picks a colour.",
        OpeningRule::Taraguchi10 => {
            "Colours may be swapped after each of five stones, or black offers ten points for the fifth."
        }
        _ => "This release does not know the rule.",
    }
}

pub(crate) fn rules(rule: OpeningRule) -> &'static str {
    match rule {
        OpeningRule::Swap2 => {
            "Swap2 evens out black's advantage. The opener places a black, a white and a black stone. The other player \
             takes white and plays on, or takes black, or adds a white and a black stone and lets the opener pick a \
             colour. White always plays the next stone."
        }
        OpeningRule::Taraguchi10 => {
            "Taraguchi-10 evens out black's advantage. Stone 1 goes in the centre, and stones 2 to 5 in the central \
             3×3, 5×5, 7×7 and 9×9. After each, the other player may swap colours. In place of stone 5 and its swaps, \
             black may offer ten points anywhere, no two of them mirror images or rotations of each other, and white \
             keeps one. White plays stone 6 anywhere. After that a player may pass, and two passes running are a draw."
        }
        _ => summary(rule),
    }
}

/// What to type for it.
pub(crate) fn word(option: &StepOption) -> &'static str {
    match (option.choice, option.count) {
        (Choice::TakeBlack, _) => "black",
        (Choice::TakeWhite, _) => "white",
        (Choice::Place, 2) => "add",
        (choice, _) => choice.id(),
    }
}

/// A few words for it, and what it means.
pub(crate) fn option(game: &Game, option: &StepOption) -> (String, String) {
    let stone = game.state().turn + 1;
    let (own, other) = (colour_of_stone(stone), colour_of_stone(stone + 1));
    let (label, meaning) = match (option.choice, option.count) {
        (Choice::Place, 1) => {
            let then = match stone + 1 {
                OFFERED_STONE => "Your opponent may then swap, or offer ten points.",
                ..=LAST_STONE => "Your opponent may then swap.",
                _ => "That ends the opening.",
            };
            return (format!("Place stone {stone}"), format!("Stay {own}. {then}"));
        }
        (Choice::Swap, _) => {
            return ("Swap colours".into(), format!("Take over {other}. Your opponent places stone {stone}."));
        }
        (Choice::Place, 2) => ("Add two stones", "One of each colour. Your opponent then picks a side."),
        (Choice::Place, _) => ("Place three stones", "Your opponent then picks a colour, so keep the position even."),
        (Choice::TakeWhite, _) => ("Take white", "Play white, and place the next stone now."),
        (Choice::TakeBlack, _) => ("Take black", "Play black. Your opponent places the next stone."),
        (Choice::Offer, _) => ("Offer ten points", "Stay black for good. Your opponent keeps one as stone 5."),
        (Choice::Pick, _) => ("Keep one offer", "It becomes black's stone 5, and you then play stone 6."),
        _ => ("Another choice", "This release does not know it."),
    };
    (label.into(), meaning.into())
}

/// Which cell to name next for `option`, when `named` have been.
pub(crate) fn instruction(game: &Game, option: &StepOption, named: usize) -> String {
    let (number, count) = (named as u32 + 1, option.count);
    let (stone, last) = (game.state().turn + number, game.state().turn + u32::from(count));
    let colour = colour_of_stone(stone);
    match (option.choice, &option.among) {
        (_, Some(offers)) => format!("Pick one of the points marked ?: {}.", list(game, offers)),
        (Choice::Offer, _) => {
            format!("Name point {number} of {count}, anywhere. One marked = is too like an earlier one.")
        }
        _ if count > 1 => format!("Place stone {stone} of {last}, a {colour} one, {}.", place(game, option.area)),
        _ => format!("Place a {colour} stone {}.", place(game, option.area)),
    }
}

/// Where a stone may go.
pub(crate) fn place(game: &Game, area: Option<u8>) -> String {
    let Some(side) = area else { return "anywhere".into() };
    match game.central_square(side).map(|corner| game.cell_name(corner)) {
        [centre, _] if side == 1 => format!("in the centre, at {centre}"),
        [left, right] => {
            let (from, to) =
                (Cell::new(left.row.min(right.row), left.col), Cell::new(left.row.max(right.row), right.col));
            format!("in the central {side}×{side}, marked +, from {from} to {to}")
        }
    }
}

/// What the awaited player is doing, for the others.
pub(crate) fn awaited(game: &Game, seat: Seat) -> String {
    let stone = game.state().turn + 1;
    let choices: Vec<_> = game.step_options().iter().map(|option| (option.choice, option.count)).collect();
    let doing = match choices.as_slice() {
        [(Choice::Place, 1)] => format!("place stone {stone}"),
        [(Choice::Place, 1), _] => format!("place stone {stone} or swap colours"),
        [(Choice::Place, 1), ..] => format!("place stone {stone}, swap colours or offer ten points"),
        [(Choice::Place, _)] => "place three stones".into(),
        [(Choice::Pick, _)] => "keep one of the ten points".into(),
        [_, _] => "pick a colour".into(),
        _ => "pick a colour or add two stones".into(),
    };
    format!("Waiting for {} to {doing}.", name(game, seat))
}

pub(crate) fn step(game: &Game, step: &Step) -> String {
    let (who, cells) = (subject(game, step.seat), list(game, &step.cells));
    match step.choice {
        Choice::Place => format!("{who} placed {cells}."),
        Choice::TakeBlack => format!("{who} took black."),
        Choice::TakeWhite => format!("{who} took white, and played {cells}."),
        Choice::Swap => format!("{who} swapped colours."),
        Choice::Offer => format!("{who} offered {cells}."),
        Choice::Pick => format!("{who} kept {cells}."),
        _ => format!("{who} took a step that this release does not know."),
    }
}

/// Who has done what so far.
pub(crate) fn steps(game: &Game) -> Vec<String> {
    game.steps().iter().map(|taken| step(game, taken)).collect()
}

/// Who has which colour, with `now` after an exchange.
pub(crate) fn colours(game: &Game, have_changed: bool) -> String {
    let now = if have_changed { " now" } else { "" };
    let colour = |seat: Seat| format!("{} ({})", COLOURS[seat], MARKS[seat]);
    match game.you() {
        Some(you) => format!("You{now} play {}.", colour(you)),
        None => {
            let [black, white] = Seat::BOTH.map(|seat| name(game, seat));
            format!("{black}{now} plays {}, and {white} {}.", colour(Seat::First), colour(Seat::Second))
        }
    }
}

fn colour_of_stone(number: u32) -> &'static str {
    COLOURS[usize::from(number.is_multiple_of(2))]
}

fn list(game: &Game, cells: &[Cell]) -> String {
    let names: Vec<String> = cells.iter().map(|&cell| game.cell_name(cell).to_string()).collect();
    match names.as_slice() {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => names.concat(),
    }
}
