//! Who plays in one seed, and what they ask for: mostly what makes sense, and sometimes anything.

use boardwire_games::{Cell, Clock, Direction, GameKind, Move, Seat};
use boardwire_protocol::request::{AboutOffer, Create, InRoom, MakeMove, Opponents, Queue, Say};
use boardwire_protocol::{Offer, Player, Request, RoomId, Status};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use uuid::Uuid;

use super::audit::{Audit, Client};
use crate::store::Past;

const GAMES: [(GameKind, Clock); 6] = [
    (GameKind::TIC_TAC_TOE, Clock::PerMove { per_move_ms: 1_000 }),
    (GameKind::TIC_TAC_TOE, Clock::Increment { initial_ms: 300_000, increment_ms: 0 }),
    (GameKind::GOMOKU, Clock::Increment { initial_ms: 1_000, increment_ms: 100 }),
    (GameKind::SNAKE, Clock::PerMove { per_move_ms: 1_000 }),
    (GameKind::SNAKE, Clock::Increment { initial_ms: 90_000, increment_ms: 1_000 }),
    (GameKind::SNAKE, Clock::Tick { tick_ms: 100 }),
];

#[derive(Clone, Copy)]
enum Wish {
    Queue,
    Unqueue,
    Create,
    Join,
    Watch,
    Leave,
    AnyMove,
    RepeatMove,
    Resign,
    Offer(Offer),
    Decline(Offer),
    Chat,
}

const WHILE_FREE: &[(u32, Wish)] =
    &[(8, Wish::Queue), (3, Wish::Unqueue), (3, Wish::Create), (4, Wish::Join), (2, Wish::Watch)];
const IN_PLAY: &[(u32, Wish)] = &[
    (6, Wish::AnyMove),
    (3, Wish::RepeatMove),
    (4, Wish::Offer(Offer::Draw)),
    (1, Wish::Decline(Offer::Draw)),
    (2, Wish::Resign),
    (2, Wish::Watch),
    (1, Wish::Chat),
    (1, Wish::Leave),
];
const AFTER_A_GAME: &[(u32, Wish)] = &[
    (10, Wish::Offer(Offer::Rematch)),
    (1, Wish::Decline(Offer::Rematch)),
    (1, Wish::RepeatMove),
    (1, Wish::Leave),
    (3, Wish::Queue),
    (1, Wish::Join),
];

pub(super) struct Cast {
    pub players: Vec<Player>,
    /// One game for everyone, so that tickets meet.
    game: GameKind,
    clock: Clock,
    likes_rated: bool,
}

impl Cast {
    pub(super) fn new(dice: &mut StdRng) -> Cast {
        let (&(game, clock), count) = (GAMES.choose(dice).unwrap(), dice.random_range(2..=5));
        let player =
            |n| Player::new(Uuid::from_u128(n), format!("P{n}"), dice.random_ratio(1, 6), dice.random_ratio(1, 5));
        Cast { players: (1..=count).map(player).collect(), game, clock, likes_rated: dice.random_ratio(1, 4) }
    }

    /// Ratings differ, so that some tickets meet only after a wait.
    pub(super) fn past_of(&self, player: &Player) -> Past {
        let mut past = Past::default();
        past.form_mut(self.game).rating = (!player.guest).then_some(1_500 + player.id.as_u128() as i32 / 3 * 20);
        past
    }

    pub(super) fn request(&self, audit: &Audit, client: &Client, dice: &mut StdRng) -> Request {
        let own = client.views.iter().filter(|(_, view)| view.seat.is_some() && view.is_followed);
        let own = own.max_by_key(|(_, view)| (view.status != Status::Finished, view.heard_at));
        let wishes = match own.map(|(_, view)| view.status) {
            _ if dice.random_ratio(1, 5) => *[WHILE_FREE, IN_PLAY, AFTER_A_GAME].choose(dice).unwrap(),
            Some(Status::Playing) => IN_PLAY,
            Some(Status::Finished) => AFTER_A_GAME,
            Some(Status::Waiting) | None => WHILE_FREE,
        };
        let wish = wishes.choose_weighted(dice, |&(weight, _)| weight).unwrap().1;
        let likely = match wish {
            Wish::Join => audit.archive.live().find(|(_, stored)| stored.seats.contains(&None)).map(|(room, _)| room),
            _ => own.map(|(&room, _)| room),
        };
        let room = likely.filter(|_| dice.random_ratio(9, 10)).or_else(|| audit.archive.0.keys().copied().choose(dice));
        let Some(room) = room else { return self.seek(wish, dice) };
        let named = room.to_string();
        match wish {
            Wish::Queue | Wish::Unqueue | Wish::Create => self.seek(wish, dice),
            Wish::Join => Request::Join(InRoom::new(named)),
            Wish::Watch => Request::Watch(InRoom::new(named)),
            Wish::Leave => Request::Leave(InRoom::new(named)),
            Wish::Resign => Request::Resign(InRoom::new(named)),
            Wish::Offer(offer) => Request::Offer(AboutOffer::new(named, offer)),
            Wish::Decline(offer) => Request::Decline(AboutOffer::new(named, offer)),
            Wish::Chat => Request::Chat(Say::new(named, "hello".into())),
            Wish::AnyMove | Wish::RepeatMove => {
                let sent = audit.moves_sent(client.player, room).last().filter(|_| matches!(wish, Wish::RepeatMove));
                let (turn, chosen) =
                    sent.unwrap_or_else(|| self.any_move(audit.archive.0[&room].position.turn(), dice));
                Request::Move(MakeMove::new(named, turn, chosen))
            }
        }
    }

    fn seek(&self, wish: Wish, dice: &mut StdRng) -> Request {
        let (game, rated) = (self.game.id().to_owned(), self.likes_rated && dice.random_ratio(4, 5));
        match wish {
            Wish::Unqueue => Request::Unqueue,
            Wish::Create => {
                let mut create = Create::new(game);
                (create.clock, create.rated) = (Some(self.clock), Some(rated));
                if self.game == GameKind::GOMOKU && !rated {
                    (create.size, create.opening) = (Some(5), Some(vec![Cell::new(2, 2).into()]));
                }
                Request::Create(create)
            }
            _ => {
                let mut queue = Queue::new(game);
                (queue.clock, queue.rated) = (Some(self.clock), Some(rated));
                queue.opponents = dice.random_ratio(1, 8).then_some(Opponents::People);
                Request::Queue(queue)
            }
        }
    }

    /// Perhaps stale, early, taken or off the board.
    fn any_move(&self, turn: u32, dice: &mut StdRng) -> (u64, Move) {
        let chosen = if self.game.is_simultaneous() {
            Move::Go(*Direction::ALL.choose(dice).unwrap())
        } else {
            Move::Place(Cell::new(dice.random_range(-1..3), dice.random_range(0..3)))
        };
        (u64::from(turn).saturating_add_signed(*[-1, 0, 0, 0, 1].choose(dice).unwrap()), chosen)
    }
}

/// A move for the turn that the client knows of, which is legal unless the game has gone on since.
pub(super) fn fair_move(audit: &Audit, client: &Client, room: RoomId, seat: Seat, dice: &mut StdRng) -> Request {
    let position = &audit.archive.0[&room].position;
    let mut legal = position.legal_moves(seat);
    // A snake that steers at random would hardly outlive its first turn.
    if position.kind().is_simultaneous() && dice.random_ratio(5, 6) {
        let goes_on = |mine, theirs: Direction| {
            let turn = Seat::BOTH.map(|mover| Some(if mover == seat { mine } else { theirs.into() }));
            position.outcome_after(turn) == Ok(None)
        };
        legal.retain(|&mine| Direction::ALL.into_iter().any(|theirs| goes_on(mine, theirs)));
    }
    match (legal.choose(dice), client.views.get(&room)) {
        (Some(&chosen), Some(view)) => Request::Move(MakeMove::new(room.to_string(), view.turn.into(), chosen)),
        _ => Request::Watch(InRoom::new(room.to_string())),
    }
}
