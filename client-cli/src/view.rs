//! What a game's backend gives its controls to show.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use boardwire_client::Room;
use boardwire_games::opening::{Step, StepOption};
use boardwire_games::{Cell, Direction, Family, GameKind, Layout, Move, NotationError, OpeningRule, Rows, Seat};
use boardwire_protocol::api::GameInfo;
use boardwire_protocol::{Cause, Offer, OpenOffer, Player, RoomId, State, Status, printable};

pub(crate) enum View {
    /// There is no room yet, and this says why.
    Waiting(String),
    Game(Box<Game>),
}

impl View {
    pub(crate) fn game(&self) -> Option<&Game> {
        if let View::Game(game) = self { Some(game) } else { None }
    }

    pub(crate) fn with_rows(self, rows: Rows) -> View {
        if let View::Game(game) = self { View::Game(Box::new(game.with_rows(rows))) } else { self }
    }
}

/// News that is not part of the board, already safe to print.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notification {
    Notice(String),
    /// A notice in both numberings of the rows, since the player may turn them over while it is on the screen.
    NamingCells {
        top: String,
        bottom: String,
    },
    Invitation {
        room: RoomId,
        text: String,
    },
    /// Why the last action did nothing, as a clause in lower case.
    Refusal(String),
    /// A chat line that the server would not take, and why.
    ChatRefused {
        text: String,
        cause: String,
    },
    Chat {
        from: String,
        is_guest: bool,
        text: String,
    },
}

impl Notification {
    pub(crate) fn naming_cells(game: &Game, word: impl Fn(&Game) -> String) -> Notification {
        let [top, bottom] = [Rows::Top, Rows::Bottom].map(|rows| word(&game.clone().with_rows(rows)));
        Notification::NamingCells { top, bottom }
    }

    /// As it reads with row 1 at that edge.
    pub(crate) fn with_rows(&self, rows: Rows) -> Notification {
        match self {
            Notification::NamingCells { top, bottom } => {
                Notification::Notice(if rows == Rows::Top { top } else { bottom }.clone())
            }
            other => other.clone(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Game {
    pub room: Room,
    /// `None` for a game file, which is shown only from what its state holds.
    pub built_in: Option<GameKind>,
    /// Safe to print, as are the rules.
    pub name: String,
    pub rules: String,
    pub layout: Layout,
    /// Where row 1 is in every cell's name that is shown or typed.
    pub rows: Rows,
    /// The seats that these controls play.
    pub mine: [bool; 2],
    /// Their moves for this turn that are not yet on the board.
    pub chosen: [Option<Move>; 2],
    pub timed: bool,
    /// `None` for a local game or a replay.
    pub online: Option<Online>,
    /// In a replay, the number of turns in the whole game.
    pub replay_length: Option<u32>,
    /// In a game file, the seat whose view this is. `None` is a spectator's.
    pub viewer: Option<Seat>,
    /// In a replay, whose views there are to choose from.
    pub viewers: Vec<Option<Seat>>,
    /// The awaited seat's view is held back until its player has the shared keyboard to themselves.
    pub is_covered: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Online {
    pub link: String,
    pub link_is_local: bool,
    pub connected: bool,
    pub rematch_declined: bool,
    /// Why the server would refuse this player's chat, once that is known.
    pub chat_refusal: Option<&'static str>,
    /// Whether the player is here for a whole tournament, whose next game comes by itself.
    pub attends_tournament: bool,
    pub countdown: Option<Countdown>,
}

/// Until a tournament game that is due is forfeited.
#[derive(Clone, Copy)]
pub(crate) struct Countdown {
    pub tournament: RoomId,
    /// Whether it is this player who is missing, and not the opponent.
    pub is_own: bool,
    /// Goes up each time that the reminder should be repeated.
    pub stage: usize,
    pub forfeit_at: Instant,
    pub holds_until: Instant,
}

impl Countdown {
    /// Whether the tournament is waiting for this player now.
    pub(crate) fn is_due(&self) -> bool {
        self.is_own && Instant::now() < self.holds_until
    }
}

impl Game {
    pub(crate) fn new(room: Room) -> Result<Game> {
        let state = room.state();
        let unknown = || format!("this release of boardwire cannot show the game \"{}\"", printable(&state.game));
        let built_in: Option<GameKind> = state.game.parse().ok();
        ensure!(built_in.is_some() || state.board.cells.is_empty(), unknown());
        let layout = state.board.layout().ok().with_context(unknown)?;
        let mine = Seat::BOTH.map(|seat| state.seat == Some(seat));
        let chosen = mine.map(|is_mine| state.pending.filter(|_| is_mine));
        Ok(Game {
            built_in,
            name: printable(built_in.map_or(&state.game, |kind| kind.name())),
            rules: built_in.map_or("", GameKind::rules).into(),
            layout,
            rows: Rows::Top,
            mine,
            chosen,
            timed: true,
            online: None,
            replay_length: None,
            viewer: state.seat,
            viewers: Vec::new(),
            is_covered: false,
            room,
        })
    }

    /// Gives a game file its name and rules, which are not in its state.
    pub(crate) fn described(self, info: Option<&GameInfo>) -> Game {
        let Some(info) = info else { return self };
        let rules = info.rules.trim().lines().map(printable).collect::<Vec<_>>().join("\n");
        Game { name: printable(&info.name), rules, ..self }
    }

    /// Only gomoku and renju turn over.
    pub(crate) fn with_rows(self, rows: Rows) -> Game {
        if self.family() == Family::Gomoku { Game { rows, ..self } } else { self }
    }

    /// The cell that displays as `cell`'s name.
    pub(crate) fn cell_name(&self, cell: Cell) -> Cell {
        self.rows.renumber(cell, self.layout.rows())
    }

    pub(crate) fn move_name(&self, played: Move) -> Move {
        played.cell().map_or(played, |cell| self.cell_name(cell).into())
    }

    /// Reads a move of a built-in game.
    pub(crate) fn parse_move(&self, typed: &str) -> Result<Move, NotationError> {
        // Renumbering is its own inverse.
        Ok(self.move_name(self.built_in.ok_or(NotationError::ActionExpected)?.parse_move(typed)?))
    }

    pub(crate) fn family(&self) -> Family {
        self.built_in.map_or(Family::File, GameKind::family)
    }

    pub(crate) fn is_file(&self) -> bool {
        self.built_in.is_none()
    }

    /// In a game file, the moves that these controls may make now.
    pub(crate) fn legal_moves(&self) -> &[Move] {
        self.state().legal_moves.as_deref().filter(|_| self.awaited().is_some()).unwrap_or_default()
    }

    pub(crate) fn state(&self) -> &State {
        self.room.state()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.state().status == Status::Playing
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.state().status == Status::Finished
    }

    pub(crate) fn my_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        let mine = self.mine;
        Seat::BOTH.into_iter().filter(move |&seat| mine[seat])
    }

    /// The seat that "you" means: none for a spectator, or for two people at one keyboard.
    pub(crate) fn you(&self) -> Option<Seat> {
        self.my_seats().find(|seat| !self.mine[seat.other()])
    }

    pub(crate) fn is_spectator(&self) -> bool {
        self.mine == [false; 2]
    }

    /// The first of my seats whose move the game is waiting for.
    pub(crate) fn awaited(&self) -> Option<Seat> {
        self.my_seats().find(|&seat| self.awaits(seat))
    }

    pub(crate) fn awaits(&self, seat: Seat) -> bool {
        let has_sent_step =
            self.is_in_opening() && self.state().seat == Some(seat) && self.room.awaited_seat().is_none();
        self.is_playing() && self.state().to_move.contains(&seat) && self.chosen[seat].is_none() && !has_sent_step
    }

    /// Whether the game awaits a step of its opening rule, and not a move.
    pub(crate) fn is_in_opening(&self) -> bool {
        !self.step_options().is_empty()
    }

    /// What the awaited seat may do, whoever has it.
    pub(crate) fn step_options(&self) -> &[StepOption] {
        self.state().opening_options.as_deref().filter(|_| self.is_playing()).unwrap_or_default()
    }

    /// A replay has them all, whichever turn it shows.
    pub(crate) fn steps(&self) -> &[Step] {
        self.state().opening_steps.as_deref().unwrap_or_default()
    }

    fn opening_stones(&self) -> usize {
        self.steps().iter().map(|step| step.stones().len()).sum()
    }

    /// Whether every stone on the board was placed by an opening rule's step.
    pub(crate) fn shows_opening(&self) -> bool {
        self.state().opening_rule.is_some() && self.state().history.len() <= self.opening_stones()
    }

    /// The step that placed the last stone on the board, and any that followed it without a stone.
    pub(crate) fn steps_of_last_turn(&self) -> impl Iterator<Item = &Step> {
        let (shown, mut placed) = (self.state().history.len(), 0);
        self.steps().iter().filter(move |step| {
            let before = placed;
            placed += step.stones().len();
            shown == placed || (before < shown && shown < placed)
        })
    }

    /// The top left and bottom right corners.
    pub(crate) fn central_square(&self, side: u8) -> [Cell; 2] {
        let reach = i32::from(side / 2);
        [-reach, reach].map(|offset| Cell::new(self.layout.rows() / 2 + offset, self.layout.cols() / 2 + offset))
    }

    pub(crate) fn has_passes(&self) -> bool {
        self.state().opening_rule == Some(OpeningRule::Taraguchi10)
    }

    /// Taraguchi-10 ends with the sixth stone.
    pub(crate) fn may_pass_now(&self) -> bool {
        self.has_passes() && self.state().turn >= 6
    }

    /// Says why these controls cannot ask for a takeback, if they cannot.
    pub(crate) fn check_takeback(&self) -> Result<(), &'static str> {
        self.state()
            .takebacks
            .ok_or("only a casual game of alternating moves has takebacks, and not in a tournament")?;
        let mut played = self.state().history.iter().skip(self.opening_stones());
        let has_moved = played.any(|turn| self.my_seats().any(|seat| turn[seat].is_some()));
        has_moved.then_some(()).ok_or("you have no move to take back")
    }

    /// The last move has arrived and the result is about to.
    pub(crate) fn is_ending(&self) -> bool {
        self.is_playing() && self.state().to_move.is_empty()
    }

    fn has_offered(&self, seat: Seat, offer: Offer) -> bool {
        self.state().offers.contains(&OpenOffer::new(seat, offer))
    }

    pub(crate) fn you_offer(&self, offer: Offer) -> bool {
        self.you().is_some_and(|you| self.has_offered(you, offer))
    }

    pub(crate) fn opponent_offers(&self, offer: Offer) -> bool {
        self.you().is_some_and(|you| self.has_offered(you.other(), offer))
    }

    /// The opponent's latest offer in a game in play.
    pub(crate) fn offer_to_answer(&self) -> Option<Offer> {
        let mut offers = self.state().offers.iter().rev().map(|open| open.offer);
        offers.find(|&offer| matches!(offer, Offer::Draw | Offer::Takeback) && self.opponent_offers(offer))
    }

    /// Says why there is no chat for these controls, if there is none.
    pub(crate) fn check_chat(&self) -> Result<(), &'static str> {
        self.online.as_ref().ok_or("there is no chat in a local game")?.chat_refusal.map_or(Ok(()), Err)
    }

    /// The other player of an online game.
    pub(crate) fn opponent(&self) -> Option<&Player> {
        self.state().players[self.you()?.other()].as_ref().filter(|_| self.online.is_some())
    }

    /// The player for whom a free seat is reserved.
    pub(crate) fn invited(&self) -> Option<&Player> {
        let mut seats = self.state().reserved.iter().flatten().zip(&self.state().players);
        seats.find_map(|(reserved, seated)| reserved.as_ref().filter(|_| seated.is_none()))
    }

    pub(crate) fn was_declined(&self) -> bool {
        self.state().forfeit_code == Some(Cause::Declined)
    }

    pub(crate) fn tournament_game_is_due(&self) -> bool {
        self.online.as_ref().and_then(|online| online.countdown).is_some_and(|countdown| countdown.is_due())
    }

    /// Whether the room waits for someone to take a seat, and not for a seated player to return.
    pub(crate) fn has_free_seat(&self) -> bool {
        self.state().players.contains(&None)
    }

    /// Whether waiting for a rematch is pointless.
    pub(crate) fn rematch_is_off(&self) -> bool {
        let is_off = |online: &Online| online.rematch_declined || self.state().connected != [true; 2];
        let is_off = self.state().tournament.is_some() || self.online.as_ref().is_some_and(is_off);
        is_off && self.state().next_room.is_none()
    }

    pub(crate) fn awaits_next_game(&self) -> bool {
        self.is_finished() && self.online.as_ref().is_some_and(|online| online.attends_tournament)
    }

    pub(crate) fn last_cell(&self) -> Option<Cell> {
        self.state().history.last()?.iter().find_map(|played| played.as_ref()?.cell())
    }

    pub(crate) fn is_in_winning_line(&self, cell: Cell) -> bool {
        self.state().result.as_ref().and_then(|result| result.line.as_ref()).is_some_and(|line| line.contains(&cell))
    }

    pub(crate) fn is_forbidden(&self, cell: Cell) -> bool {
        self.state().board.forbidden.as_ref().is_some_and(|forbidden| forbidden.contains(&cell))
    }

    /// A snake's cells, head first; none in other games.
    pub(crate) fn snake(&self, seat: Seat) -> &[Cell] {
        self.state().board.snakes.as_ref().map_or(&[], |snakes| &snakes[seat])
    }

    pub(crate) fn heading(&self, seat: Seat) -> Option<Direction> {
        self.state().history.last()?[seat]?.direction()
    }

    pub(crate) fn has_crashed(&self, seat: Seat) -> bool {
        let Some((head, body)) = self.snake(seat).split_first() else { return false };
        self.layout.is_wall(*head) || body.contains(head) || self.snake(seat.other()).contains(head)
    }

    /// Says why `seat` cannot move now, if it cannot.
    pub(crate) fn check_turn(&self, seat: Seat) -> Result<(), String> {
        let may_change_mind = self.is_playing() && self.state().clock.is_real_time();
        if !self.awaits(seat) && !may_change_mind {
            return Err(
                if self.chosen[seat].is_some() { "you have already moved" } else { "it is not your turn" }.into()
            );
        }
        Ok(())
    }

    /// Says why `chosen` should not be sent in a built-in game, if it should not.
    pub(crate) fn check_move(&self, seat: Seat, chosen: Move) -> Result<(), String> {
        self.check_turn(seat)?;
        match chosen {
            Move::Place(cell) if self.is_forbidden(cell) => {
                let why = self.room.position().and_then(|position| position.check(seat, chosen).err());
                let why = why.map(|why| self.rows.renumber_refusal(why, self.layout.rows()).to_string());
                Err(why.unwrap_or_else(|| format!("{} is forbidden", self.cell_name(cell))))
            }
            Move::Place(cell) => self.check_free(cell),
            Move::Action(_) if !self.has_passes() => Err("only renju with an opening rule has passes".into()),
            Move::Action(_) if !self.may_pass_now() => Err(boardwire_games::IllegalMove::EarlyPass.to_string()),
            // In real time the move already sent may have been played by now, so reversing it is refused too.
            Move::Go(way)
                if [self.heading(seat), self.chosen[seat].and_then(Move::direction)]
                    .contains(&Some(way.opposite())) =>
            {
                Err("a snake cannot turn back on itself".into())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_free(&self, cell: Cell) -> Result<(), String> {
        if !self.layout.contains(cell) {
            let corner = Cell::new(self.layout.rows() - 1, self.layout.cols() - 1);
            Err(format!("that is off the board, which runs from a1 to {corner}"))
        } else if self.state().board.stone_at(cell).is_some() {
            Err(format!("{} is already taken", self.cell_name(cell)))
        } else {
            Ok(())
        }
    }
}
