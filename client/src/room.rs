use std::time::{Duration, Instant};

use boardwire_games::opening::StepOption;
use boardwire_games::{Board, Move, Position, Seat};
use boardwire_protocol::message::Moved;
use boardwire_protocol::{ChatLine, Message, Offer, OpenOffer, State, Status};

const CHAT_LINES: usize = 20;
/// Far more than any board has room for, so reaching it means that the server is not playing a game.
const MAX_TURNS: usize = 10_000;

/// A room's [`State`], kept current from its events. It needs no rules, so it can follow a game it does not know.
///
/// A fresh `state` replaces it all. After a step of an opening rule the client may have the other seat, and after a
/// takeback the history is shorter.
///
/// ```
/// use boardwire_client::Room;
/// use boardwire_games::{GameKind, Position, Seat};
/// use boardwire_protocol::{State, Status};
///
/// let game = GameKind::GOMOKU;
/// let start = Position::new(game, game.layout(None, 0)?)?;
/// let id = "k3x9qm2d7t".parse()?;
/// let mut state = State::new(id, game.id().into(), game.default_clock(), Status::Playing, start.board());
/// (state.seat, state.to_move) = (Some(Seat::First), vec![Seat::First]);
///
/// let room = Room::from(state);
/// assert_eq!((room.awaited_seat(), room.position()), (Some(Seat::First), Some(start)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Room {
    state: State,
    /// When the times in `state` were true. `None` while they stand still.
    as_of: Option<Instant>,
    /// Whether this client has sent the awaited step, and not yet seen it taken.
    is_step_pending: bool,
}

impl From<State> for Room {
    fn from(state: State) -> Room {
        Room { state, as_of: Some(Instant::now()), is_step_pending: false }
    }
}

impl Room {
    /// The state as of the last event. Its `pending` is any move that this client has made and not yet seen played.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// This client's seat, if the game is waiting for its move or its step.
    pub fn awaited_seat(&self) -> Option<Seat> {
        let state = &self.state;
        let is_open = state.status == Status::Playing && state.pending.is_none() && !self.is_step_pending;
        state.seat.filter(|seat| is_open && state.to_move.contains(seat))
    }

    /// The moves that this client may make now, in a built-in game or a game file. There are none unless it is awaited,
    /// nor during an opening rule's steps. A [pass](Move::pass) is never listed.
    pub fn legal_moves(&self) -> Vec<Move> {
        let by_the_rules = |seat| Some(self.position()?.legal_moves(seat));
        let legal = self.awaited_seat().and_then(|seat| self.state.legal_moves.clone().or_else(|| by_the_rules(seat)));
        legal.unwrap_or_default()
    }

    /// The steps of the opening rule that this client may take now. There are none unless a step of its own is awaited.
    pub fn step_options(&self) -> &[StepOption] {
        self.awaited_seat().and(self.state.opening_options.as_deref()).unwrap_or_default()
    }

    /// The game so far under this release's rules, or `None` if they do not cover it, as in a game file.
    pub fn position(&self) -> Option<Position> {
        let mut position = Position::new(self.state.game.parse().ok()?, self.state.board.layout().ok()?).ok()?;
        if let Some(rule) = self.state.opening_rule {
            position = position.with_opening_rule(rule).ok()?;
            let mut steps = self.state.opening_steps.iter().flatten();
            steps.try_for_each(|step| position.play_step(step.choice, &step.cells)).ok()?;
        }
        let after_opening = self.state.history.get(position.turn() as usize..)?;
        after_opening.iter().try_for_each(|&turn| position.play(turn)).ok()?;
        Some(position)
    }

    /// What `seat`'s clock shows now. Like the other times, it stands still while the client is reconnecting.
    pub fn clock_ms(&self, seat: Seat) -> u32 {
        let is_counting = self.state.running && self.state.to_move.contains(&seat);
        if is_counting { self.counted_down(self.state.clocks[seat]) } else { self.state.clocks[seat] }
    }

    /// How long is left now for a first move that has yet to be made.
    pub fn first_move_in_ms(&self) -> Option<u32> {
        self.state.first_move_in_ms.map(|ms| self.counted_down(ms))
    }

    /// How long is left now for an absent `seat` to return.
    pub fn forfeit_in_ms(&self, seat: Seat) -> Option<u32> {
        self.state.forfeit_in_ms[seat].map(|ms| self.counted_down(ms))
    }

    pub(crate) fn set_pending(&mut self, pending: Option<Move>) {
        self.state.pending = pending;
    }

    pub(crate) fn set_step_pending(&mut self, is_pending: bool) {
        self.is_step_pending = is_pending;
    }

    pub(crate) fn steps_taken(&self) -> u64 {
        self.state.opening_steps.as_ref().map_or(0, Vec::len) as u64
    }

    /// Only the server knows whether its clocks run during an outage, and its next `state` will say.
    pub(crate) fn stop_times(&mut self) {
        self.bring_times_up_to_date();
        self.as_of = None;
    }

    /// Applies one of the room's events. False if it does not follow from the state, which then needs replacing.
    pub(crate) fn apply(&mut self, event: &Message) -> bool {
        self.bring_times_up_to_date();
        let state = &mut self.state;
        match event {
            Message::Moved(moved) => return play(state, moved),
            Message::Committed(committed) => {
                state.to_move.retain(|&seat| seat != committed.seat);
                if let Some(legal) = state.legal_moves.as_mut().filter(|_| state.seat == Some(committed.seat)) {
                    legal.clear();
                }
            }
            Message::Ended(ended) => {
                (state.status, state.result) = (Status::Finished, Some(ended.result.clone()));
                (state.clocks, state.ratings, state.running) = (ended.clocks, ended.ratings, false);
                (state.pending, state.first_move_in_ms, state.forfeit_in_ms) = (None, None, [None; 2]);
                state.forfeit_cause.clone_from(&ended.forfeit_cause);
                (state.forfeit_code, state.bot_wait, state.opening_options) = (ended.forfeit_code, None, None);
                state.to_move.clear();
                if let Some(legal) = &mut state.legal_moves {
                    legal.clear();
                }
                state.offers.clear();
            }
            Message::Offered(news) | Message::Declined(news) => {
                let offer = OpenOffer::new(news.seat, news.offer);
                state.offers.retain(|&open| open != offer);
                state.offers.extend(matches!(event, Message::Offered(_)).then_some(offer));
            }
            Message::Rematched(rematched) => {
                state.next_room = Some(rematched.next_room);
                state.offers.clear();
            }
            Message::Presence(presence) => {
                state.connected[presence.seat] = presence.connected;
                state.forfeit_in_ms[presence.seat] = presence.forfeit_in_ms;
            }
            Message::Chat(chat) => {
                state.chat.push(ChatLine::new(chat.from.clone(), chat.text.clone()));
                state.chat.drain(..state.chat.len().saturating_sub(CHAT_LINES));
            }
            _ => {}
        }
        true
    }

    fn bring_times_up_to_date(&mut self) {
        self.state.clocks = Seat::BOTH.map(|seat| self.clock_ms(seat));
        self.state.forfeit_in_ms = Seat::BOTH.map(|seat| self.forfeit_in_ms(seat));
        self.state.first_move_in_ms = self.first_move_in_ms();
        self.as_of = Some(Instant::now());
    }

    fn counted_down(&self, ms: u32) -> u32 {
        let elapsed = self.as_of.map_or(Duration::ZERO, |then| then.elapsed());
        Duration::from_millis(ms.into()).saturating_sub(elapsed).as_millis() as u32
    }
}

fn play(state: &mut State, moved: &Moved) -> bool {
    if moved.turn != state.turn || state.history.len() >= MAX_TURNS {
        return false;
    }
    for seat in Seat::BOTH {
        let grew = moved.grew.unwrap_or(false);
        if moved.moves[seat].is_some_and(|played| draw(&mut state.board, seat, played, grew).is_none()) {
            return false;
        }
    }
    state.board.forbidden.clone_from(&moved.forbidden);
    (state.view, state.picture) = (moved.view.clone(), moved.picture.clone());
    state.legal_moves.clone_from(&moved.legal_moves);
    state.history.push(moved.moves);
    state.offers.retain(|open| open.offer != Offer::Takeback);
    state.to_move.clone_from(&moved.to_move);
    (state.turn, state.pending) = (moved.turn.saturating_add(1), None);
    (state.clocks, state.running, state.first_move_in_ms) = (moved.clocks, moved.running, moved.first_move_in_ms);
    true
}

/// `None` if the move does not fit the board.
fn draw(board: &mut Board, seat: Seat, played: Move, grew: bool) -> Option<()> {
    if let Some(cell) = played.cell() {
        let row = board.cells.get_mut(usize::try_from(cell.row).ok()?)?;
        let col = usize::try_from(cell.col).ok()?;
        row.get(col..=col)?;
        row.replace_range(col..=col, ["x", "o"][seat]);
    } else if played.action().is_none() {
        let snake = &mut board.snakes.as_mut()?[seat];
        snake.insert(0, snake.first()?.step(played.direction()?));
        snake.truncate(snake.len() - usize::from(!grew));
    }
    Some(())
}

#[cfg(test)]
pub(crate) mod tests {
    use boardwire_games::opening::Choice;
    use boardwire_games::{Cell, GameKind, OpeningRule, Turn};
    use boardwire_protocol::RoomId;
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    pub(crate) fn new_game(game: GameKind) -> State {
        let board = Position::new(game, game.layout(None, 7).unwrap()).unwrap().board();
        let mut state =
            State::new(RoomId::from_bits(1), game.id().into(), game.default_clock(), Status::Playing, board);
        (state.seat, state.to_move) = (Some(Seat::First), vec![Seat::First]);
        state
    }

    fn moved(turn: u32, moves: Turn) -> Moved {
        Moved::new(RoomId::from_bits(1), turn, moves, Vec::new(), [0; 2], false)
    }

    #[test]
    fn events_alone_keep_the_board_as_the_rules_have_it() {
        let mut random = StdRng::seed_from_u64(1);
        for &game in GameKind::ALL {
            let mut room = Room::from(new_game(game));
            let mut position = room.position().unwrap();
            while position.outcome().is_none() {
                // Random snakes die before their tails ever move, so prefer a turn that both survive.
                let mut any_turn = || Seat::BOTH.map(|seat| position.legal_moves(seat).choose(&mut random).copied());
                let safe = (0..50).map(|_| any_turn()).find(|&turn| position.outcome_after(turn) == Ok(None));
                let mut event = moved(position.turn(), safe.unwrap_or_else(any_turn));
                position.play(event.moves).unwrap();
                (event.grew, event.forbidden) = (position.grew(), position.forbidden());
                assert!(room.apply(&Message::Moved(event)));
                assert_eq!(room.state().board, position.board());
            }
            assert_eq!(room.position(), Some(position));
        }
    }

    #[test]
    fn a_game_file_is_followed_by_what_its_events_show() {
        let mut state = new_game(GameKind::GOMOKU);
        (state.game, state.board.cells) = ("nim".into(), Vec::new());
        let (mut room, take) = (Room::from(state), Move::Action("3".parse().unwrap()));
        let mut event = moved(0, [Some(take), None]);
        (event.to_move, event.legal_moves) = (vec![Seat::First], Some(vec![take]));
        event.view = Some(serde_json::json!({"left": 7}).into());
        assert!(room.apply(&Message::Moved(event.clone())));
        assert_eq!((room.legal_moves(), &room.state().view, room.position()), (vec![take], &event.view, None));
        room.set_pending(Some(take));
        assert_eq!(room.legal_moves(), []);
    }

    #[test]
    fn a_game_with_an_opening_rule_is_followed_through_its_steps_and_a_pass() {
        let mut state = new_game(GameKind::RENJU);
        state.opening_rule = Some(OpeningRule::Taraguchi10);
        let mut position = Room::from(state.clone()).position().unwrap();
        for col in [7, 8, 5, 10, 3, 0] {
            if position.turn() == 2 {
                position.play_step(Choice::Swap, &[]).unwrap();
            }
            assert_eq!(Room::from(state.clone()).legal_moves(), []);
            position.play_step(Choice::Place, &[Cell::new(7, col)]).unwrap();
            (state.opening_steps, state.history) = (Some(position.opening_steps().into()), position.turns().collect());
            (state.board, state.turn) = (position.board(), position.turn());
            assert_eq!(Room::from(state.clone()).position().as_ref(), Some(&position));
        }
        state.offers.push(OpenOffer::new(Seat::Second, Offer::Takeback));
        let (mut room, pass) = (Room::from(state), [Some(Move::pass()), None]);
        position.play(pass).unwrap();
        assert!(room.apply(&Message::Moved(moved(6, pass))));
        assert_eq!((room.position(), room.state().offers.len()), (Some(position), 0));
    }

    #[test]
    fn times_stand_still_once_stopped() {
        let mut state = new_game(GameKind::GOMOKU);
        (state.running, state.clocks, state.forfeit_in_ms) = (true, [60_000; 2], [None, Some(60_000)]);
        let (mut stopped, running) = (Room::from(state.clone()), Room::from(state));
        stopped.stop_times();
        let times = |room: &Room| (room.clock_ms(Seat::First), room.forfeit_in_ms(Seat::Second));
        let before = [&stopped, &running].map(times);
        std::thread::sleep(Duration::from_millis(5));
        assert_eq!(times(&stopped), before[0]);
        assert!(times(&running) < before[1]);
    }

    #[test]
    fn a_move_that_does_not_follow_is_noticed() {
        let mut room = Room::from(new_game(GameKind::TIC_TAC_TOE));
        for (turn, row, col) in [(1, 0, 0), (0, 3, 0), (0, 0, -1), (0, 0, i32::MAX)] {
            assert!(!room.apply(&Message::Moved(moved(turn, [Some(Cell::new(row, col).into()), None]))));
        }
        assert_eq!(room.state(), &new_game(GameKind::TIC_TAC_TOE));
    }
}
