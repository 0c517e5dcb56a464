//! Rooms on simulated time: a test jumps to the next deadline instead of sleeping.

mod clocks;
mod game_files;
mod moves;
mod offers;
mod opening_rules;
mod real_time;
mod recovery;
mod replay;
mod reservations;
mod takebacks;
mod tournament;

use boardwire_games::{Cell, Clock, Direction, GameKind, Move, Reason, Seat};
use boardwire_protocol::request::Create;
use boardwire_protocol::{ErrorCode, Message, Offer, Player, RoomId, State};
use uuid::Uuid;

use super::*;

const FIRST: Seat = Seat::First;
const SECOND: Seat = Seat::Second;
const BLITZ: Clock = Clock::Increment { initial_ms: 10_000, increment_ms: 1_000 };

/// Drives a room as its task would, keeping what would have been stored and told.
struct Bench {
    room: Room,
    now: Timestamp,
    log: Vec<Fact>,
    events: Vec<(Event, Timestamp)>,
    record: Option<Record>,
    told: Vec<Message>,
}

fn person(number: u128) -> Occupant {
    Occupant::new(&Player::new(Uuid::from_u128(number), format!("Player {number}"), true, false), None)
}

fn invite(game: GameKind, clock: Clock, opening: &[Move]) -> Settings {
    let mut create = Create::new(game.id().into());
    create.clock = Some(clock);
    create.opening = (!opening.is_empty()).then(|| opening.to_vec());
    // On this seed's square map, both snakes can go four cells straight ahead.
    let clear = |seed| {
        let layout = GameKind::SNAKE.layout(None, seed).unwrap();
        (1..=4).all(|step| !layout.is_wall(Cell::new(11 - step, 1)) && !layout.is_wall(Cell::new(1 + step, 11)))
    };
    let settings = Settings::for_invite(game, &create, FIRST, (0..).find(|&seed| clear(seed)).unwrap()).unwrap();
    Settings { seed: game.version().map(|_| Box::new(1.into())), ..settings }
}

fn at(row: i32, col: i32) -> Move {
    Cell::new(row, col).into()
}

fn open(settings: &Settings) -> Room {
    let setup = settings.set_up(game_of(settings), false).unwrap();
    Room::open(RoomId::from_bits(1), settings.clone(), setup, Timestamp::default())
}

fn game_of(settings: &Settings) -> GameKind {
    settings.game.built_in().unwrap_or_else(|| game_files::named(settings.game.as_str()))
}

fn replayed(mut room: Room, now: Timestamp) -> Room {
    if let Some(replay) = room.replay() {
        room.finish_replay(replay.run(), now);
    }
    room
}

impl Bench {
    /// With the host in the first seat.
    fn waiting(settings: Settings) -> Bench {
        let now = Timestamp::default();
        let room = open(&settings);
        let mut bench = Bench { room, now, log: Vec::new(), events: Vec::new(), record: None, told: Vec::new() };
        let host = Fact::Seated { seat: FIRST, occupant: Box::new(person(1)) };
        bench.commit(vec![Fact::Opened(Box::new(settings)).into(), host.into()]);
        bench
    }

    fn against(settings: Settings, opponent: Occupant) -> Bench {
        let mut bench = Bench::waiting(settings);
        bench.command(Command::Sit { occupant: opponent, at: UnixMs(1) }).unwrap();
        bench
    }

    fn playing(game: GameKind, clock: Clock) -> Bench {
        Bench::against(invite(game, clock, &[]), person(2))
    }

    /// Both seats have moved once, so the clocks run.
    fn under_way(game: GameKind, clock: Clock) -> Bench {
        let mut bench = Bench::playing(game, clock);
        let moves =
            if game.is_simultaneous() { [Direction::Up.into(), Direction::Down.into()] } else { [at(0, 0), at(1, 0)] };
        Seat::BOTH.into_iter().for_each(|seat| bench.play(seat, moves[seat]).unwrap());
        bench.told.clear();
        bench
    }

    fn commit(&mut self, mut events: Vec<Event>) {
        if let [Event::TurnReady { moves, clocks }] = events[..] {
            let mut next = self.room.position.clone();
            next.play(moves).unwrap();
            events = self.room.adopt_turn(next, moves, clocks);
        } else if let [Event::Fact(Fact::TookBack { turn, clocks })] = events[..]
            && self.room.settings.is_of_a_file()
        {
            let position = Box::new(self.room.replay_up_to(turn).run().position);
            events = vec![Event::Rewound { took_back: Fact::TookBack { turn, clocks }, position }];
        }
        if let [before @ .., Event::Ended(ending)] = &events[..] {
            assert_eq!(self.room.outcome, None, "a game has one result");
            self.record = self.room.record_after(before, ending, UnixMs(2));
        }
        for event in events {
            self.log.extend(event.fact().cloned());
            self.room.apply(&event, self.now);
            match self.room.announce(&event, self.now) {
                Announcement::ToEveryone(message) | Announcement::WithNewState(message) => self.told.push(message),
                Announcement::MovedToEachViewer => self.told.push(self.room.moved(None, self.now)),
                _ => {}
            }
            self.events.push((event, self.now));
        }
    }

    fn command(&mut self, command: Command) -> Result<(), ErrorCode> {
        let events = self.room.decide(command, self.now).map_err(|error| error.code)?;
        self.commit(events);
        Ok(())
    }

    fn play_on(&mut self, turn: u32, seat: Seat, chosen: impl Into<Move>) -> Result<(), ErrorCode> {
        self.command(Command::Move {
            seat,
            turn: turn.into(),
            chosen: chosen.into(),
            takebacks: None,
            thinking_ms: None,
        })
    }

    fn play(&mut self, seat: Seat, chosen: impl Into<Move>) -> Result<(), ErrorCode> {
        self.play_on(self.room.position.turn(), seat, chosen)
    }

    fn say(&mut self, speaker: u128, text: &str) {
        self.commit(vec![Event::Said(self.room.chat_entry(person(speaker).player(), text, None).unwrap())]);
    }

    fn connect(&mut self, seat: Seat, connected: bool) {
        self.command(Command::Presence { seat, connected }).unwrap();
    }

    fn wait(&mut self, ms: u32) {
        let until = self.now + ms;
        while let Some(deadline) = self.room.deadline().filter(|&deadline| deadline <= until) {
            self.now = self.now.max(deadline);
            let events = self.room.expire();
            assert!(!events.is_empty(), "a deadline that does nothing would never pass");
            self.commit(events);
        }
        self.now = until;
    }

    /// Asserts that the game lasts exactly this much longer, and says how it ended.
    #[track_caller]
    fn ends_after(&mut self, ms: u32) -> (Option<Seat>, Reason) {
        self.wait(ms - 1);
        assert_eq!(self.room.outcome, None, "it ended early");
        self.wait(1);
        self.result()
    }

    #[track_caller]
    fn result(&self) -> (Option<Seat>, Reason) {
        self.room.outcome.as_ref().map(|outcome| (outcome.winner, outcome.reason)).expect("the game has ended")
    }

    /// As after a crash: only what was stored comes back, and that through its JSON.
    fn restart(&mut self, downtime_ms: u32) {
        self.now = self.now + downtime_ms;
        let log = serde_json::from_str(&serde_json::to_string(&self.log).unwrap()).unwrap();
        self.room = replayed(Room::restore(self.room.id, self.room.position.kind(), log, self.now).unwrap(), self.now);
    }

    fn state(&self) -> State {
        self.room.state(None, self.now)
    }
}
