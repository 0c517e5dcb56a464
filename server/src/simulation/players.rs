//! Who plays in one seed, and what they ask for: mostly what makes sense, and sometimes anything.

use boardwire_games::{Cell, Clock, Direction, GameKind, Move, OpeningRule, Position, Seat};
use boardwire_protocol::request::{AboutOffer, Create, Feature, InRoom, MakeMove, Opponents, Queue, Say, TakeStep};
use boardwire_protocol::{Offer, OpenOffer, Player, Request, RoomId, Status};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use uuid::Uuid;

use super::audit::{Audit, Client, SECRET_GAME};
use crate::domain::supports::Supports;
use crate::store::PlayerHistory;

const GAMES: [(GameKind, Clock); 8] = [
    (GameKind::TIC_TAC_TOE, Clock::PerMove { per_move_ms: 1_000 }),
    (GameKind::TIC_TAC_TOE, Clock::Increment { initial_ms: 300_000, increment_ms: 0 }),
    (GameKind::GOMOKU, Clock::Increment { initial_ms: 1_000, increment_ms: 100 }),
    (GameKind::GOMOKU_STANDARD, Clock::Increment { initial_ms: 90_000, increment_ms: 1_000 }),
    (GameKind::RENJU, Clock::PerMove { per_move_ms: 5_000 }),
    (GameKind::SNAKE, Clock::PerMove { per_move_ms: 1_000 }),
    (GameKind::SNAKE, Clock::Increment { initial_ms: 90_000, increment_ms: 1_000 }),
    (GameKind::SNAKE, Clock::Tick { tick_ms: 100 }),
];

const GAME_FILE_CLOCKS: [Clock; 2] =
    [Clock::PerMove { per_move_ms: 1_000 }, Clock::Increment { initial_ms: 90_000, increment_ms: 1_000 }];

#[derive(Clone, Copy)]
enum Intent {
    Queue,
    Unqueue,
    Create,
    Join,
    Watch,
    Leave,
    AnyMove,
    RepeatMove,
    /// Any earlier move or offer, exactly as it was sent.
    Resend,
    Resign,
    Offer(Offer),
    Decline(Offer),
    Chat,
}

const WHILE_FREE: &[(u32, Intent)] =
    &[(8, Intent::Queue), (3, Intent::Unqueue), (3, Intent::Create), (4, Intent::Join), (2, Intent::Watch)];
const IN_PLAY: &[(u32, Intent)] = &[
    (6, Intent::AnyMove),
    (3, Intent::RepeatMove),
    (5, Intent::Resend),
    (6, Intent::Offer(Offer::Takeback)),
    (1, Intent::Decline(Offer::Takeback)),
    (4, Intent::Offer(Offer::Draw)),
    (1, Intent::Decline(Offer::Draw)),
    (2, Intent::Resign),
    (2, Intent::Watch),
    (1, Intent::Chat),
    (1, Intent::Leave),
];
const AFTER_A_GAME: &[(u32, Intent)] = &[
    (10, Intent::Offer(Offer::Rematch)),
    (1, Intent::Decline(Offer::Rematch)),
    (1, Intent::RepeatMove),
    (1, Intent::Leave),
    (3, Intent::Queue),
    (1, Intent::Join),
];

pub(super) struct Scenario {
    pub players: Vec<Player>,
    /// One game for everyone, so that tickets meet.
    game: GameKind,
    clock: Clock,
    likes_rated: bool,
}

impl Scenario {
    pub(super) fn new(rng: &mut StdRng) -> Scenario {
        let games = GAMES.into_iter().chain(GAME_FILE_CLOCKS.map(|clock| (*SECRET_GAME, clock)));
        let ((game, clock), count) = (games.choose(rng).unwrap(), rng.random_range(2..=5));
        let player =
            |n| Player::new(Uuid::from_u128(n), format!("P{n}"), rng.random_ratio(1, 6), rng.random_ratio(1, 5));
        Scenario { players: (1..=count).map(player).collect(), game, clock, likes_rated: rng.random_ratio(1, 4) }
    }

    /// Freestyle gomoku is played without one.
    fn opening_rule(&self) -> Option<OpeningRule> {
        self.game.opening_rules().first().copied().filter(|_| self.game != GameKind::GOMOKU)
    }

    /// For a new connection.
    pub(super) fn supports(&self, rng: &mut StdRng) -> Supports {
        self.opening_rule().filter(|_| rng.random_ratio(9, 10)).map(Feature::from).into_iter().collect()
    }

    /// Ratings differ, so that some tickets meet only after a wait.
    pub(super) fn history_of(&self, player: &Player) -> PlayerHistory {
        let mut history = PlayerHistory::default();
        history.stats_mut(self.game.game_id()).rating =
            (!player.guest).then_some(1_500 + player.id.as_u128() as i32 / 3 * 20);
        history
    }

    pub(super) fn request(&self, audit: &Audit, client: &Client, rng: &mut StdRng) -> Request {
        let own = client.views.iter().filter(|(_, view)| view.seat.is_some() && view.is_followed);
        let own = own.max_by_key(|(_, view)| (view.status != Status::Finished, view.heard_at));
        let intents = match own.map(|(_, view)| view.status) {
            _ if rng.random_ratio(1, 5) => *[WHILE_FREE, IN_PLAY, AFTER_A_GAME].choose(rng).unwrap(),
            Some(Status::Playing) => IN_PLAY,
            Some(Status::Finished) => AFTER_A_GAME,
            Some(Status::Waiting) | None => WHILE_FREE,
        };
        let intent = intents.choose_weighted(rng, |&(weight, _)| weight).unwrap().1;
        let likely = match intent {
            Intent::Join => audit.archive.live().find(|(_, stored)| stored.seats.contains(&None)).map(|(room, _)| room),
            _ => own.map(|(&room, _)| room),
        };
        let room = likely.filter(|_| rng.random_ratio(9, 10)).or_else(|| audit.archive.0.keys().copied().choose(rng));
        let Some(room) = room else { return self.seek(intent, rng) };
        let named = room.to_string();
        match intent {
            Intent::Queue | Intent::Unqueue | Intent::Create => self.seek(intent, rng),
            Intent::Join => Request::Join(InRoom::new(named)),
            Intent::Watch => Request::Watch(InRoom::new(named)),
            Intent::Leave => Request::Leave(InRoom::new(named)),
            Intent::Resign => Request::Resign(InRoom::new(named)),
            Intent::Offer(Offer::Takeback) => ask_for_a_takeback(client, room, rng),
            Intent::Offer(offer) => Request::Offer(AboutOffer::new(named, offer)),
            Intent::Resend => {
                let sent = audit.requests_of(client.player, room);
                let again = sent.filter(|it| matches!(it, Request::Move(_) | Request::Offer(_))).choose(rng);
                again.cloned().unwrap_or(Request::Watch(InRoom::new(named)))
            }
            Intent::Decline(offer) => Request::Decline(AboutOffer::new(named, offer)),
            Intent::Chat => Request::Chat(Say::new(named, "hello".into())),
            Intent::RepeatMove
                if let Some(sent) = audit.steps_sent(client.player, room).last()
                    && rng.random() =>
            {
                Request::Step(sent.clone())
            }
            Intent::AnyMove | Intent::RepeatMove => {
                let sent =
                    audit.moves_sent(client.player, room).last().filter(|_| matches!(intent, Intent::RepeatMove));
                let (turn, chosen) = sent.unwrap_or_else(|| self.any_move(audit.archive.0[&room].position.turn(), rng));
                Request::Move(MakeMove::new(named, turn, chosen))
            }
        }
    }

    fn seek(&self, intent: Intent, rng: &mut StdRng) -> Request {
        let (game, rated) = (self.game.id().to_owned(), self.likes_rated && rng.random_ratio(4, 5));
        match intent {
            Intent::Unqueue => Request::Unqueue,
            Intent::Create => {
                let mut create = Create::new(game);
                (create.clock, create.rated) = (Some(self.clock), Some(rated));
                create.opening_rule = self.opening_rule();
                if self.game == GameKind::GOMOKU && !rated {
                    (create.size, create.opening) = (Some(5), Some(vec![Cell::new(2, 2).into()]));
                }
                Request::Create(create)
            }
            _ => {
                let mut queue = Queue::new(game);
                (queue.clock, queue.rated) = (Some(self.clock), Some(rated));
                queue.opening_rule = self.opening_rule();
                queue.opponents = rng.random_ratio(1, 8).then_some(Opponents::People);
                Request::Queue(queue)
            }
        }
    }

    /// Perhaps stale, early, taken or off the board.
    fn any_move(&self, turn: u32, rng: &mut StdRng) -> (u64, Move) {
        let chosen = if self.game.is_simultaneous() {
            Move::Go(*Direction::ALL.choose(rng).unwrap())
        } else if self.game == *SECRET_GAME {
            self.game.parse_move(["move-of-0-a", "move-of-1-a", "something"].choose(rng).unwrap()).unwrap()
        } else {
            Move::Place(Cell::new(rng.random_range(-1..3), rng.random_range(0..3)))
        };
        (u64::from(turn).saturating_add_signed(*[-1, 0, 0, 0, 1].choose(rng).unwrap()), chosen)
    }
}

/// A step that the position allows.
fn fair_step(position: &Position, room: RoomId, number: usize, rng: &mut StdRng) -> Request {
    let option = position.step_options().choose(rng).unwrap().clone();
    let (reach, mut cells) = (i32::from(option.area.unwrap_or(9) / 2), Vec::new());
    while cells.len() < option.count.into() {
        let [row, col] = [(); 2].map(|()| 7 + rng.random_range(-reach..=reach));
        let cell = option.among.as_ref().map_or(Cell::new(row, col), |among| *among.choose(rng).unwrap());
        if position.check_step_cell(&option, &cells, cell).is_ok() {
            cells.push(cell);
        }
    }
    Request::Step(TakeStep::new(room.to_string(), number as u64, Some(option.choice), Some(cells)))
}

/// The count of takebacks that the client knows of. Sometimes it does not say, like a client of release 0.1.0.
fn takebacks_seen(client: &Client, room: RoomId, rng: &mut StdRng) -> Option<u32> {
    client.views.get(&room)?.takebacks.filter(|_| rng.random_ratio(3, 4))
}

fn ask_for_a_takeback(client: &Client, room: RoomId, rng: &mut StdRng) -> Request {
    let mut about = AboutOffer::new(room.to_string(), Offer::Takeback);
    about.takebacks = takebacks_seen(client, room, rng);
    Request::Offer(about)
}

/// A move or a step for the turn that the client knows of, which is legal unless the game has gone on since. A player
/// who has been asked for a takeback often grants that instead, and one whose move was taken back may resend it or choose it again.
pub(super) fn fair_move(audit: &Audit, client: &Client, room: RoomId, seat: Seat, rng: &mut StdRng) -> Request {
    let asked = OpenOffer::new(seat.other(), Offer::Takeback);
    if client.views.get(&room).is_some_and(|view| view.offers.contains(&asked)) && rng.random_ratio(2, 3) {
        return ask_for_a_takeback(client, room, rng);
    }
    let (position, takebacks) = (&audit.archive.0[&room].position, &audit.archive.0[&room].takebacks);
    let undone = audit.requests_of(client.player, room).find_map(|request| match request {
        Request::Move(sent) if sent.turn == u64::from(position.turn()) && takebacks.has_undone(sent) => Some(sent),
        _ => None,
    });
    if let Some(mut again) = undone.filter(|_| rng.random()).cloned() {
        if rng.random() {
            again.takebacks = takebacks_seen(client, room, rng);
        }
        return Request::Move(again);
    }
    if let Some(view) = client.views.get(&room).filter(|_| position.is_in_opening()) {
        return fair_step(position, room, view.steps, rng);
    }
    let may_pass = position.check(seat, Move::pass()).is_ok() && position.opening_rule().is_some();
    let mut legal = if may_pass && rng.random() { vec![Move::pass()] } else { position.legal_moves(seat) };
    // A snake that steers at random would hardly outlive its first turn.
    if position.kind().is_simultaneous() && rng.random_ratio(5, 6) {
        let goes_on = |mine, theirs: Direction| {
            let turn = Seat::BOTH.map(|mover| Some(if mover == seat { mine } else { theirs.into() }));
            position.outcome_after(turn) == Ok(None)
        };
        legal.retain(|&mine| Direction::ALL.into_iter().any(|theirs| goes_on(mine, theirs)));
    }
    match (legal.choose(rng), client.views.get(&room)) {
        (Some(&chosen), Some(view)) => {
            let mut request = MakeMove::new(room.to_string(), view.turn.into(), chosen);
            request.takebacks = takebacks_seen(client, room, rng);
            Request::Move(request)
        }
        _ => Request::Watch(InRoom::new(room.to_string())),
    }
}
