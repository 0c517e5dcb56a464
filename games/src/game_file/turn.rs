//! A game file in play. Setting up and playing a turn each run JavaScript once, and work out all that anyone may then
//! ask, so that no question can fail or take long.

use std::sync::Arc;

use rquickjs::{Array, IntoJs, Value};

use super::GameFile;
use super::engine::with_fresh_instance;
use super::fault::{GameFault, Problem};
use super::instance::{Instance, Member, chance};
use super::json::{self, Role};
use super::limits::{MESSAGE_BYTES, TURNS};
use super::reuse::play_turn;
use super::{shapes, size};
use crate::action::Action;
use crate::board::{Board, Layout, LayoutError};
use crate::game::{Game, IllegalMove, Rules};
use crate::history::History;
use crate::moves::{Move, Turn};
use crate::outcome::Outcome;
use crate::picture::Picture;
use crate::seat::Seat;
use crate::seed::Seed;
use crate::view::View;

const VIEWERS: [Option<Seat>; 3] = [Some(Seat::First), Some(Seat::Second), None];
const NO_BOARD: Layout = Layout::open(0, 0);

impl Rules for GameFile {
    fn is_simultaneous(&self) -> bool {
        false
    }

    fn check_form(&self, chosen: Move) -> Result<(), IllegalMove> {
        chosen.action().map(drop).ok_or(IllegalMove::ActionExpected)
    }

    fn layout(&self, size: Option<u32>, _seed: u64) -> Result<Layout, LayoutError> {
        if size.is_some() { Err(LayoutError::FixedSize) } else { Ok(NO_BOARD) }
    }

    fn start(&'static self, layout: &Layout, seed: Seed) -> Result<Box<dyn Game>, LayoutError> {
        if *layout != NO_BOARD {
            return Err(LayoutError::Shape);
        }
        Ok(Box::new(FileGame {
            file: self,
            seed,
            turn: 0,
            now: None,
            public_history: History::default(),
            history_bytes: 0,
        }))
    }
}

#[derive(Clone)]
pub(crate) struct FileGame {
    pub(super) file: &'static GameFile,
    seed: Seed,
    turn: u32,
    /// `None` until `setup` has succeeded.
    pub(super) now: Option<Arc<Snapshot>>,
    /// Kept only in a game with secrets.
    public_history: History,
    /// At least the length of the turns so far as JSON, for any viewer.
    history_bytes: usize,
}

/// A state, and all that follows from it.
#[derive(PartialEq)]
pub(super) struct Snapshot {
    pub state: View,
    /// Empty for a seat that is not awaited.
    pub legal_moves: [Vec<Action>; 2],
    /// In the order of [`VIEWERS`].
    pub views: Vec<View>,
    /// Likewise, or empty if the file draws none.
    pub pictures: Vec<Picture>,
}

impl Game for FileGame {
    fn set_up(&mut self) -> Result<Option<Outcome>, GameFault> {
        let (snapshot, outcome) = with_fresh_instance(self.file, |instance| self.first_snapshot(instance))?;
        self.now = Some(Arc::new(snapshot));
        Ok(outcome)
    }

    fn awaits(&self, seat: Seat) -> bool {
        !self.actions(seat).is_empty()
    }

    fn check(&self, seat: Seat, chosen: Move) -> Result<(), IllegalMove> {
        let action = chosen.action().ok_or(IllegalMove::ActionExpected)?;
        if self.actions(seat).contains(&action) { Ok(()) } else { Err(IllegalMove::NotLegal) }
    }

    fn legal_moves(&self, seat: Seat) -> Vec<Move> {
        self.actions(seat).iter().copied().map(Move::Action).collect()
    }

    fn advance(&mut self, turn: Turn) -> Result<Option<Outcome>, GameFault> {
        let ((snapshot, outcome), public_turn) = play_turn(self.file, |instance| {
            Ok((self.snapshot_after(instance, &turn)?, self.public_turn(instance, &turn)?))
        })?;
        (self.now, self.turn) = (Some(Arc::new(snapshot)), self.turn + 1);
        self.history_bytes += size::turn([turn, public_turn.unwrap_or(turn)]);
        if let Some(public_turn) = public_turn {
            self.public_history.push(public_turn);
        }
        Ok(outcome)
    }

    fn board(&self) -> Board {
        Board::draw(&NO_BOARD, |_| None)
    }

    fn view(&self, viewer: Option<Seat>) -> Option<&View> {
        self.now.as_ref()?.views.get(viewer.map_or(2, Seat::index))
    }

    fn picture(&self, viewer: Option<Seat>) -> Option<&Picture> {
        self.now.as_ref()?.pictures.get(viewer.map_or(2, Seat::index))
    }

    fn public_history(&self) -> Option<&History> {
        self.file.has(Member::View).then_some(&self.public_history)
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

impl FileGame {
    fn actions(&self, seat: Seat) -> &[Action] {
        self.now.as_ref().map_or(&[], |now| &now.legal_moves[seat])
    }

    pub(super) fn first_snapshot(&self, instance: &Instance<'_>) -> Result<(Snapshot, Option<Outcome>), GameFault> {
        let arguments = || Ok((chance(instance.ctx(), self.seed.stream(0))?,));
        let state = instance.call(Member::Setup, arguments, |state| json::encode(&state, Role::State))?;
        self.snapshot(instance, state, 0)
    }

    pub(super) fn snapshot_after(
        &self,
        instance: &Instance<'_>,
        turn: &Turn,
    ) -> Result<(Snapshot, Option<Outcome>), GameFault> {
        let before = self.now.as_ref().expect("no seat is awaited unless `setup` has succeeded");
        self.snapshot(instance, self.play(instance, &before.state, turn)?, self.turn + 1)
    }

    fn play<'js>(&self, instance: &Instance<'js>, state: &View, turn: &Turn) -> Result<View, GameFault> {
        let ctx = instance.ctx();
        let state = parse(instance, state).map_err(|error| instance.fault(Member::Play, error.into()))?;
        let arguments = || {
            let moves = Array::new(ctx.clone())?;
            for (index, chosen) in turn.iter().enumerate() {
                moves.set(index, or_null(instance, chosen.and_then(Move::action).as_ref().map(Action::as_str))?)?;
            }
            Ok((state.clone(), moves, chance(ctx, self.seed.stream(self.turn + 1))?))
        };
        let read =
            |returned: Value<'js>| json::encode(if returned.is_undefined() { &state } else { &returned }, Role::State);
        instance.call(Member::Play, arguments, read)
    }

    /// On a fresh instance each function is given its own copy of the state, so one that changes it does no harm.
    fn snapshot<'js>(
        &self,
        instance: &Instance<'js>,
        state: View,
        turn: u32,
    ) -> Result<(Snapshot, Option<Outcome>), GameFault> {
        let shared = instance.shares_state.then(|| parse(instance, &state).ok()).flatten();
        let copy = |json: &View| shared.clone().map_or_else(|| parse(instance, json), Ok);
        let state_alone = || Ok((copy(&state)?,));
        let with_viewer =
            |json: &View, viewer: Option<Seat>| Ok((copy(json)?, or_null(instance, viewer.map(u8::from))?));

        let outcome = instance.call(Member::Result, state_alone, shapes::result)?;
        let mut legal_moves = [Vec::new(), Vec::new()];
        if outcome.is_none() {
            if turn >= TURNS {
                let rule = format!("has not ended the game after {TURNS} turns, the most that one may have");
                return Err(instance.fault(Member::Result, Problem::rule(rule)));
            }
            let awaited = instance.call(Member::ToMove, state_alone, shapes::to_move)?;
            for seat in Seat::BOTH.into_iter().filter(|&seat| awaited[seat]) {
                legal_moves[seat] = instance.call(Member::Moves, || with_viewer(&state, Some(seat)), shapes::moves)?;
            }
        }

        let (mut views, mut pictures) = (Vec::with_capacity(VIEWERS.len()), Vec::<Picture>::new());
        for viewer in VIEWERS {
            let view = if self.file.has(Member::View) {
                instance.call(Member::View, || with_viewer(&state, viewer), |view| json::encode(&view, Role::View))?
            } else {
                state.clone()
            };
            if let Some(shared) = pictures.first().filter(|_| self.file.has_one_picture) {
                pictures.push(shared.clone());
            } else if self.file.has(Member::Picture) {
                pictures.push(instance.call(Member::Picture, || with_viewer(&view, viewer), shapes::picture)?);
            }
            let moves = viewer.map_or(0, |seat| legal_moves[seat].iter().map(size::action).sum());
            let parts = [
                (view.as_json().len(), if self.file.has(Member::View) { Member::View } else { Member::Play }),
                (pictures.last().map_or(0, size::picture), Member::Picture),
                (moves + self.history_bytes, Member::Moves),
            ];
            check_message_size(instance, parts)?;
            views.push(view);
        }
        Ok((Snapshot { state, legal_moves, views, pictures }, outcome))
    }

    pub(super) fn public_turn(&self, instance: &Instance<'_>, turn: &Turn) -> Result<Option<Turn>, GameFault> {
        let public = |chosen: Option<Move>| {
            let Some(action) = chosen.and_then(Move::action) else { return Ok(None) };
            let told = match self.file.has(Member::PublicMove) {
                true => instance.call(Member::PublicMove, || Ok((action.as_str(),)), shapes::action)?,
                false => Action::from_bytes(b"?"),
            };
            Ok(Some(Move::Action(told)))
        };
        Ok(if self.file.has(Member::View) { Some([public(turn[0])?, public(turn[1])?]) } else { None })
    }
}

/// It leaves out the state, which may be secret.
impl std::fmt::Debug for FileGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at turn {}", self.file.source.name, self.turn)
    }
}

/// Blames the member that made the largest part.
fn check_message_size(instance: &Instance<'_>, parts: [(usize, Member); 3]) -> Result<(), GameFault> {
    if parts.iter().map(|&(bytes, _)| bytes).sum::<usize>() <= MESSAGE_BYTES {
        return Ok(());
    }
    let (_, member) = parts.into_iter().max_by_key(|&(bytes, _)| bytes).expect("there are three parts");
    let rule =
        format!("made the view, picture, legal moves and history more than {} KiB together", MESSAGE_BYTES >> 10);
    Err(instance.fault(member, Problem::rule(rule)))
}

fn parse<'js>(instance: &Instance<'js>, json: &View) -> rquickjs::Result<Value<'js>> {
    instance.ctx().json_parse(json.as_json())
}

/// rquickjs would make `None` `undefined`.
pub(super) fn or_null<'js>(instance: &Instance<'js>, value: Option<impl IntoJs<'js>>) -> rquickjs::Result<Value<'js>> {
    value.map_or_else(|| Ok(Value::new_null(instance.ctx().clone())), |value| value.into_js(instance.ctx()))
}
