use std::any::Any;

use crate::board::{Board, Layout, LayoutError};
use crate::catalogue::GameKind;
use crate::cell::Cell;
use crate::game::{Game, IllegalMove};
use crate::game_file::GameFault;
use crate::history::History;
use crate::moves::{Move, Turn};
use crate::opening::Opening;
use crate::outcome::{Outcome, Reason};
use crate::picture::Picture;
use crate::seat::Seat;
use crate::seed::Seed;
use crate::view::View;

/// A game of any kind after some number of turns. Only legal turns can be played on it.
///
/// In a game file, starting and playing a turn run JavaScript, which may take a second. Nothing else does.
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
    history: History,
    outcome: Option<Outcome>,
    fault: Option<GameFault>,
    pub(crate) opening: Option<Box<Opening>>,
}

impl Position {
    /// The starting position. Get `layout` from [`GameKind::layout`], or from [`Board::layout`] to follow a server.
    /// A game file's chance follows from a seed that no one can guess.
    pub fn new(kind: GameKind, layout: Layout) -> Result<Position, LayoutError> {
        Position::with_seed(kind, layout, kind.file().map_or(Seed::UNUSED, |_| Seed::random()))
    }

    /// Like [`Position::new`], but the same seed and the same turns always give the same game.
    pub fn with_seed(kind: GameKind, layout: Layout, seed: Seed) -> Result<Position, LayoutError> {
        let mut game = kind.start(&layout, seed)?;
        let (outcome, fault) = ending(game.set_up());
        Ok(Position { kind, game, layout, history: History::default(), outcome, fault, opening: None })
    }

    /// A game file that its host has given up on, with a fault that says `why`. It runs no JavaScript.
    #[doc(hidden)]
    pub fn stopped(kind: GameKind, why: &str) -> Position {
        let layout = kind.layout(None, 0).expect("every game has a default size");
        let game = kind.start(&layout, Seed::UNUSED).expect("every game starts on its default layout");
        let (outcome, fault) = ending(kind.file().map_or(Ok(None), |file| Err(file.fault_in_play(why))));
        Position { kind, game, layout, history: History::default(), outcome, fault, opening: None }
    }

    /// The position after this one's first `turns`. `None` in a game file, whose seed it does not keep.
    ///
    /// If that falls inside an opening rule's steps, the rule is left out, so that all later turns can be played as
    /// ordinary ones.
    pub fn rewound(&self, turns: u32) -> Option<Position> {
        let empty = self.kind.file().is_none().then(|| Position::new(self.kind, self.layout.clone()))?.ok()?;
        let mut position = if self.allows_passes() { empty.with_passes() } else { empty };
        self.turns().take(turns as usize).try_for_each(|turn| position.play(turn)).ok()?;
        position.opening = self.opening.clone().filter(|opening| turns > 0 && opening.stone_count() <= turns as usize);
        Some(position)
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

    /// What a seat, or with `None` a spectator, may know of a game file's state. `None` in a built-in game.
    pub fn view(&self, viewer: Option<Seat>) -> Option<&View> {
        self.game.view(viewer)
    }

    /// How to show that view, if the game file says.
    pub fn picture(&self, viewer: Option<Seat>) -> Option<&Picture> {
        self.game.picture(viewer)
    }

    /// The turns played so far, oldest first. [`Position::turns`] gives the same without keeping 200 bytes for each.
    pub fn history(&self) -> &[Turn] {
        self.history.as_slice()
    }

    /// The turns played so far, oldest first.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.history.iter()
    }

    /// The turn that was played last.
    pub fn last_turn(&self) -> Option<Turn> {
        self.history.last()
    }

    /// The turns as a seat, or with `None` a spectator, is told them. In a game with secrets, others' moves are
    /// replaced by what is public of them until there is an outcome.
    pub fn turns_seen_by(&self, viewer: Option<Seat>) -> impl Iterator<Item = Turn> {
        let mut public = self.public_history().map(History::iter);
        self.turns().map(move |turn| seen_by(viewer, turn, public.as_mut().and_then(Iterator::next)))
    }

    /// The last of [`Position::turns_seen_by`].
    pub fn last_turn_seen_by(&self, viewer: Option<Seat>) -> Option<Turn> {
        Some(seen_by(viewer, self.last_turn()?, self.public_history().and_then(History::last)))
    }

    fn public_history(&self) -> Option<&History> {
        self.game.public_history().filter(|_| self.outcome.is_none())
    }

    /// The number of turns completed.
    pub fn turn(&self) -> u32 {
        self.history.len()
    }

    /// How the rules ended the game, if they have.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// What went wrong in a game file. The outcome is then [`Reason::Aborted`], and the turn at fault was not played.
    pub fn fault(&self) -> Option<&GameFault> {
        self.fault.as_ref()
    }

    /// For what only one kind of game can say.
    pub(crate) fn game<G: Game>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    pub(crate) fn game_mut<G: Game>(&mut self) -> Option<&mut G> {
        (&mut *self.game as &mut dyn Any).downcast_mut()
    }

    /// Whether `seat` is to move, or to take an opening rule's step. In snake both seats are, and after the end neither
    /// is.
    pub fn awaits(&self, seat: Seat) -> bool {
        match self.opening.as_deref().and_then(Opening::chooser) {
            Some(chooser) => seat == chooser,
            None => self.outcome.is_none() && self.game.awaits(seat),
        }
    }

    /// The moves that `seat` may play, which are none unless it is to move. A snake may go any way, even into a wall.
    pub fn legal_moves(&self, seat: Seat) -> Vec<Move> {
        if self.awaits(seat) && !self.is_in_opening() { self.game.legal_moves(seat) } else { Vec::new() }
    }

    /// Checks one seat's move without playing it.
    pub fn check(&self, seat: Seat, chosen: Move) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            Err(IllegalMove::GameOver)
        } else if !self.awaits(seat) {
            Err(IllegalMove::NotYourTurn)
        } else if self.is_in_opening() {
            Err(IllegalMove::StepExpected)
        } else if self.awaits_the_sixth_stone() && chosen == Move::pass() {
            Err(IllegalMove::EarlyPass)
        } else {
            self.game.check(seat, chosen)
        }
    }

    /// Checks a cell for the next stone, whoever an opening rule has place it.
    pub(crate) fn check_next_stone(&self, cell: Cell) -> Result<(), IllegalMove> {
        self.game.check(Seat::BOTH[self.turn() as usize % 2], cell.into())
    }

    /// Plays a whole turn: one move for each awaited seat. An illegal turn changes nothing. A legal one may end
    /// a game file with a [fault](Position::fault).
    pub fn play(&mut self, turn: Turn) -> Result<(), IllegalMove> {
        self.check_turn(turn)?;
        (self.outcome, self.fault) = ending(self.game.advance(turn));
        if self.fault.is_none() {
            self.history.push(turn);
        }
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
        Ok(ending(self.game.clone().advance(turn)).0)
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

fn ending(step: Result<Option<Outcome>, GameFault>) -> (Option<Outcome>, Option<GameFault>) {
    match step {
        Ok(outcome) => (outcome, None),
        Err(fault) => (Some(Outcome::new(None, Reason::Aborted)), Some(fault)),
    }
}

fn seen_by(viewer: Option<Seat>, turn: Turn, public: Option<Turn>) -> Turn {
    let Some(public) = public else { return turn };
    Seat::BOTH.map(|seat| if viewer == Some(seat) { turn[seat] } else { public[seat] })
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (self.kind, &self.layout, &self.history) == (other.kind, &other.layout, &other.history)
            && self.opening == other.opening
            && Seat::BOTH.into_iter().all(|seat| self.view(Some(seat)) == other.view(Some(seat)))
    }
}

impl Eq for Position {}
