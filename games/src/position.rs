use crate::board::{Board, Layout, LayoutError};
use crate::catalogue::GameKind;
use crate::cell::Cell;
use crate::game::{Game, IllegalMove};
use crate::moves::{Move, Turn};
use crate::outcome::Outcome;
use crate::seat::Seat;

/// A game of any kind after some number of turns. Only legal turns can be played on it.
///
/// ```
/// use boardwire_games::{GameKind, IllegalMove, Position, Seat};
///
/// let game = GameKind::TIC_TAC_TOE;
/// let mut position = Position::new(game, game.layout(None, 0)?)?;
/// for typed in ["a1", "a2", "b1", "b2", "c1"] {
///     position.play_next(game.parse_move(typed)?)?;
/// }
/// assert_eq!(position.board().cells, ["xxx", "oo.", "..."]);
/// assert_eq!(position.outcome().and_then(|outcome| outcome.winner), Some(Seat::First));
/// assert_eq!(position.play_next(game.parse_move("c2")?), Err(IllegalMove::GameOver));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    kind: GameKind,
    layout: Layout,
    game: Box<dyn Game>,
    history: Vec<Turn>,
    outcome: Option<Outcome>,
}

impl Position {
    /// The starting position. Get `layout` from [`GameKind::layout`], or from [`Board::layout`] to follow a server.
    pub fn new(kind: GameKind, layout: Layout) -> Result<Position, LayoutError> {
        Ok(Position { kind, game: kind.start(&layout)?, layout, history: Vec::new(), outcome: None })
    }

    /// The game that is being played.
    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// The board's size and walls.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Draws the position, which allocates a new [`Board`] on each call.
    pub fn board(&self) -> Board {
        Board { forbidden: self.forbidden(), ..self.game.board() }
    }

    /// The turns played so far, oldest first.
    pub fn history(&self) -> &[Turn] {
        &self.history
    }

    /// The number of turns completed.
    pub fn turn(&self) -> u32 {
        self.history.len() as u32
    }

    /// How the rules ended the game, if they have.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether the snakes grew on the last turn; `None` in other games.
    pub fn grew(&self) -> Option<bool> {
        self.game.grew()
    }

    /// In renju, when black is to move: the points that black may not play, row by row.
    pub fn forbidden(&self) -> Option<Vec<Cell>> {
        if self.outcome.is_none() { self.game.forbidden() } else { None }
    }

    /// Whether `seat` is to move. In snake both seats are, and after the end neither is.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.outcome.is_none() && self.game.awaits(seat)
    }

    /// The moves that `seat` may play, which are none unless it is to move. A snake may go any way, even into a wall.
    pub fn legal_moves(&self, seat: Seat) -> Vec<Move> {
        if self.awaits(seat) { self.game.legal_moves() } else { Vec::new() }
    }

    /// Checks one seat's move without playing it.
    pub fn check(&self, seat: Seat, chosen: Move) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            Err(IllegalMove::GameOver)
        } else if !self.game.awaits(seat) {
            Err(IllegalMove::NotYourTurn)
        } else {
            self.game.check(chosen)
        }
    }

    /// Plays a whole turn: one move for each awaited seat. An illegal turn changes nothing.
    pub fn play(&mut self, turn: Turn) -> Result<(), IllegalMove> {
        self.check_turn(turn)?;
        self.outcome = self.game.advance(turn);
        self.history.push(turn);
        Ok(())
    }

    /// Plays `chosen` for the seat that is to move, in a game where seats take turns.
    pub fn play_next(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        let mover = if self.awaits(Seat::First) { Seat::First } else { Seat::Second };
        self.play(Seat::BOTH.map(|seat| (seat == mover).then_some(chosen)))
    }

    /// How `turn` would end the game, without playing it.
    pub fn outcome_after(&self, turn: Turn) -> Result<Option<Outcome>, IllegalMove> {
        self.check_turn(turn)?;
        Ok(self.game.clone().advance(turn))
    }

    fn check_turn(&self, turn: Turn) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        }
        Seat::BOTH.into_iter().try_for_each(|seat| match turn[seat] {
            Some(chosen) => self.check(seat, chosen),
            None if self.awaits(seat) => Err(IllegalMove::Missing),
            None => Ok(()),
        })
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (self.kind, &self.layout, &self.history) == (other.kind, &other.layout, &other.history)
    }
}

impl Eq for Position {}
