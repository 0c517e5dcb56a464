//! Games of the gomoku family in the file formats that other programs read.

use crate::catalogue::{Family, GameKind};
use crate::cell::Cell;
use crate::opening::{Choice, Step};
use crate::outcome::{Outcome, Reason};
use crate::position::Position;
use crate::seat::Seat;

/// The format cannot hold the game. The message says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct NotExportable {
    reason: &'static str,
}

const OTHER_GAME: NotExportable = NotExportable { reason: "only games of the gomoku family have SGF and psq records" };
const HAS_A_PASS: NotExportable = NotExportable { reason: "this game has a pass, which SGF can hold and psq cannot" };

/// The moves to write. A `&Position` is one.
#[derive(Clone, Copy, Debug)]
pub struct Moves<'a> {
    position: &'a Position,
    forbidden_move: Option<Cell>,
    computers: [bool; 2],
}

impl<'a> Moves<'a> {
    /// The position's moves, and then any forbidden one by which black lost a renju game.
    pub fn new(position: &'a Position, forbidden_move: Option<Cell>) -> Moves<'a> {
        Moves { position, forbidden_move, computers: [true; 2] }
    }

    /// Says which seats were played by programs, which a `.psq` records. Otherwise both are taken to have been.
    pub fn with_computers(self, computers: [bool; 2]) -> Moves<'a> {
        Moves { computers, ..self }
    }
}

impl<'a> From<&'a Position> for Moves<'a> {
    fn from(position: &'a Position) -> Moves<'a> {
        Moves::new(position, None)
    }
}

/// The game in SGF. `players` are the names by seat, and `outcome` is how it ended, if it has.
///
/// ```
/// use boardwire_games::{export, import};
///
/// let position = import::game(b"h8 i9", &import::Options::default())?.position;
/// let sgf = export::sgf(&position, ["Black", "White"], None)?;
/// assert!(sgf.ends_with(";B[hh];W[ii])\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sgf<'a>(
    moves: impl Into<Moves<'a>>,
    players: [&str; 2],
    outcome: Option<&Outcome>,
) -> Result<String, NotExportable> {
    let moves @ Moves { position, .. } = moves.into();
    let (size, rules) = (position.layout().rows(), position.kind());
    let [black, white] = players.map(sgf_text);
    let result = outcome.map(|outcome| format!("RE[{}]", sgf_result(outcome))).unwrap_or_default();
    let node = |(seat, cell): (Seat, Option<_>)| format!(";{}[{}]", colour(seat), cell.map(point).unwrap_or_default());
    let (moves, opening): (String, _) = (cells(moves)?.map(node).collect(), sgf_opening(position, players));
    Ok(format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{rules}]PB[{black}]PW[{white}]{result}{opening}\n{moves})\n"))
}

/// Who did what under an opening rule: for people in the game's comment, and for Boardwire in a property of its own.
/// The stones stay ordinary moves, so that any program reads them.
fn sgf_opening(position: &Position, players: [&str; 2]) -> String {
    let Some(rule) = position.opening_rule() else { return String::new() };
    let (mut stones, mut comment, mut values) = (0, Vec::new(), format!("[{rule}]"));
    for step in position.opening_steps() {
        comment.push(format!("{} {}.", sgf_text(players[step.seat]), describe(step, stones + 1)));
        let cells = Vec::from_iter(step.cells.iter().copied().map(point)).join(",");
        values += &format!("[{}]", format!("{} {} {cells}", colour(step.seat), step.choice.id()).trim_end());
        stones += step.stones().len();
    }
    format!("ON[{}]GC[{}]OS{values}", rule.name(), comment.join(" "))
}

/// `next` is the number of the next stone.
fn describe(step: &Step, next: usize) -> String {
    match (step.choice, step.cells.len()) {
        (Choice::TakeBlack, _) => "took black".into(),
        (Choice::TakeWhite, _) => format!("took white and placed stone {next}"),
        (Choice::Swap, _) => "swapped colours".into(),
        (Choice::Offer, count) => format!("made {count} offers for stone {next}"),
        (Choice::Pick, _) => format!("picked stone {next}"),
        (_, ..=1) => format!("placed stone {next}"),
        (_, count) => format!("placed stones {next} to {}", next + count - 1),
    }
}

/// The game in Piskvork's `.psq`. Its times per move are all 0.
pub fn psq<'a>(moves: impl Into<Moves<'a>>) -> Result<String, NotExportable> {
    let moves @ Moves { position, forbidden_move, computers } = moves.into();
    let size = position.layout().rows();
    let cells = Vec::from_iter(cells(moves)?.map(|(_, cell)| cell));
    // Passes after the last stone change no stone's colour.
    if cells.iter().skip_while(|cell| cell.is_some()).any(Option::is_some) {
        return Err(HAS_A_PASS);
    }
    let moves: String = cells.iter().flatten().map(|cell| format!("{},{},0\r\n", cell.col + 1, cell.row + 1)).collect();
    // The header has no room for the rules, so they go where Gomocup's files have their league.
    let leagues = [(GameKind::GOMOKU_STANDARD, "Standard"), (GameKind::RENJU, "Renju")];
    let league = leagues.into_iter().find(|&(game, _)| game == position.kind());
    let winner = forbidden_move.map(|_| Seat::Second).or_else(|| position.outcome()?.winner);
    let winner = winner.map_or(0, |seat| seat.index() + 1);
    let result_line = league.map(|(_, league)| format!("{winner},{league}\r\n")).unwrap_or_default();
    // Piskvork reads 0 as a person, and any other number as a computer's level.
    let [black, white] = computers.map(|is_computer| if is_computer { 11 } else { 0 });
    Ok(format!("Piskvorky {size}x{size}, {black}:{white}, 0\r\n{moves}-1\r\n{result_line}"))
}

/// Each move's seat and cell, or `None` for a pass.
fn cells(
    Moves { position, forbidden_move, .. }: Moves<'_>,
) -> Result<impl Iterator<Item = (Seat, Option<Cell>)>, NotExportable> {
    if position.kind().family() != Family::Gomoku {
        return Err(OTHER_GAME);
    }
    let cells_of = |turn: crate::Turn| Seat::BOTH.map(|seat| Some((seat, turn[seat]?.cell())));
    Ok(position.turns().flat_map(cells_of).flatten().chain(forbidden_move.map(|cell| (Seat::First, Some(cell)))))
}

fn point(cell: Cell) -> String {
    [cell.col, cell.row].into_iter().map(|index| char::from(b'a' + index as u8)).collect()
}

fn colour(seat: Seat) -> char {
    ['B', 'W'][seat]
}

fn sgf_text(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

fn sgf_result(outcome: &Outcome) -> String {
    let how = match outcome.reason {
        Reason::Aborted => return "Void".into(),
        Reason::Resigned => "R",
        Reason::Timeout => "T",
        Reason::Abandoned | Reason::Forfeit => "F",
        _ => "",
    };
    outcome.winner.map_or_else(|| "0".into(), |winner| format!("{}+{how}", colour(winner)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_moves(game: GameKind) -> Position {
        let mut position = Position::new(game, game.layout(None, 0).unwrap()).unwrap();
        [Cell::new(0, 2), Cell::new(1, 0)].into_iter().for_each(|cell| position.play_next(cell.into()).unwrap());
        position
    }

    #[test]
    fn both_formats_put_the_column_first_and_names_stay_text() {
        let position = two_moves(GameKind::GOMOKU);
        let outcome = Outcome::new(Some(Seat::Second), Reason::Resigned);
        assert_eq!(
            sgf(&position, ["];B[aa]\\", "小明"], Some(&outcome)).unwrap(),
            "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[gomoku]PB[\\];B[aa\\]\\\\]PW[小明]RE[W+R]\n;B[ca];W[ab])\n"
        );
        assert_eq!(psq(&position).unwrap(), "Piskvorky 15x15, 11:11, 0\r\n3,1,0\r\n1,2,0\r\n-1\r\n");
        assert_eq!(psq(&two_moves(GameKind::TIC_TAC_TOE)), Err(OTHER_GAME));
    }
}
