use boardwire_games::Level;
use boardwire_protocol::message::Ticket;
use boardwire_protocol::request::{Create, InRoom, Opponent, Opponents, Queue};
use boardwire_protocol::{Request, RoomId, State, Status};

use super::saved::Location;
use crate::args::Setup;

/// What the user asked to do on a server.
#[derive(Clone)]
pub(crate) enum Goal {
    Queue(Queue),
    Create(Create),
    Join(RoomId),
    Watch(RoomId),
    /// Each of an entrant's games in the tournament of this id.
    Tournament(RoomId),
}

impl Goal {
    pub(crate) fn queue(setup: &Setup, rated: bool) -> Goal {
        let mut queue = Queue::new(setup.game.to_string());
        (queue.clock, queue.rated, queue.opening_rule) = (setup.clock, rated.then_some(true), setup.opening_rule);
        Goal::Queue(queue)
    }

    pub(crate) fn create(setup: &Setup, bot: Option<Level>, rated: bool) -> Goal {
        let mut create = Create::new(setup.game.to_string());
        (create.clock, create.seat, create.size) = (setup.clock, setup.seat, setup.size);
        (create.opponent, create.rated) = (bot.map(Into::into), rated.then_some(true));
        create.opening_rule = setup.opening_rule;
        Goal::Create(create)
    }

    /// Keeps a queue from pairing the player with a bot.
    pub(crate) fn with_people_only(mut self, people_only: bool) -> Goal {
        if let Goal::Queue(queue) = &mut self {
            queue.opponents = people_only.then_some(Opponents::People);
        }
        self
    }

    /// Reserves the other seat of a new room for `player`, an account's name or any player's id.
    pub(crate) fn challenging(mut self, player: &str) -> Goal {
        if let Goal::Create(create) = &mut self {
            create.opponent.insert(Opponent::default()).player = Some(player.trim().into());
        }
        self
    }

    pub(super) fn request(&self) -> Request {
        match self {
            Goal::Queue(queue) => Request::Queue(queue.clone()),
            Goal::Create(create) => Request::Create(create.clone()),
            Goal::Join(room) => Request::Join(InRoom::new(room.to_string())),
            Goal::Watch(room) => Request::Watch(InRoom::new(room.to_string())),
            // The server sends a tournament's games without a request.
            Goal::Tournament(_) => Request::Ping,
        }
    }

    pub(super) fn is_rated(&self) -> bool {
        matches!(self, Goal::Queue(Queue { rated: Some(true), .. }) | Goal::Create(Create { rated: Some(true), .. }))
    }

    /// Whether this room is what was meant. A logged-in player also hears of the rooms of their other processes.
    pub(super) fn matches_room(&self, state: &State) -> bool {
        match self {
            Goal::Join(room) | Goal::Watch(room) => *room == state.room,
            Goal::Tournament(id) => state.tournament == Some(*id) && state.status != Status::Finished,
            Goal::Create(create) if state.status == Status::Waiting => {
                let has_same_clock = create.clock.is_none_or(|clock| clock == state.clock);
                create.game == state.game
                    && !seats_a_bot(create)
                    && create.opponent.is_some() == state.reserved.is_some()
                    && create.opening_rule == state.opening_rule
                    && has_same_clock
                    && self.is_rated() == state.rated
            }
            Goal::Queue(Queue { game, .. }) | Goal::Create(Create { game, .. }) => {
                let hosted =
                    if let Goal::Create(create) = self { create.opponent.as_ref().and_then(|it| it.bot) } else { None };
                let has_opponent =
                    hosted.is_none_or(|bot| state.players.iter().flatten().any(|player| player.id == bot));
                *game == state.game && state.status == Status::Playing && has_opponent
            }
        }
    }

    /// Whether the goal is to queue, and the player's current `ticket` is missing or for other terms.
    pub(super) fn conflicts_with(&self, ticket: Option<&Ticket>) -> bool {
        let Goal::Queue(queue) = self else { return false };
        ticket.is_none_or(|ticket| {
            let has_other_clock = queue.clock.is_some_and(|clock| clock != ticket.clock);
            let has_other_rule = ticket.opening_rule != queue.opening_rule;
            has_other_rule || ticket.game != queue.game || ticket.rated != self.is_rated() || has_other_clock
        })
    }

    /// Where this goal will put a player, as far as that is known before the server answers.
    pub(super) fn location(&self) -> Location {
        let nowhere = Location::default();
        match self {
            Goal::Queue(queue) => Location { game: Some(queue.game.clone()), ..nowhere },
            Goal::Create(create) => {
                let hosting = (!seats_a_bot(create)).then(|| create.clone());
                Location { game: Some(create.game.clone()), hosting, ..nowhere }
            }
            Goal::Join(room) => Location { room: Some(*room), ..nowhere },
            Goal::Watch(_) | Goal::Tournament(_) => nowhere,
        }
    }

    /// Whether going back to `earlier` is what was meant. Asking for another game, or hosting on other terms, is not.
    pub(super) fn matches_location(&self, earlier: &Location) -> bool {
        let wanted = self.location();
        let is_same_game = wanted.game.is_some() && wanted.game == earlier.game;
        let is_same_room = wanted.room.is_some() && wanted.room == earlier.room;
        (is_same_game || is_same_room) && (earlier.hosting.is_none() || earlier.hosting == wanted.hosting)
    }
}

fn seats_a_bot(create: &Create) -> bool {
    create.opponent.as_ref().is_some_and(|opponent| opponent.player.is_none())
}
