use boardwire_games::Level;
use boardwire_protocol::message::Ticket;
use boardwire_protocol::request::{Create, InRoom, Queue};
use boardwire_protocol::{Request, RoomId, State, Status};

use super::saved::Whereabouts;
use crate::args::Setup;

/// What someone came to a server for.
#[derive(Clone)]
pub(crate) enum Wish {
    Queue(Queue),
    Create(Create),
    Join(RoomId),
    Watch(RoomId),
    /// Each of an entrant's games in the tournament of this id.
    Tournament(RoomId),
}

impl Wish {
    pub(crate) fn queue(setup: &Setup, rated: bool) -> Wish {
        let mut queue = Queue::new(setup.game.id().into());
        (queue.clock, queue.rated) = (setup.clock, rated.then_some(true));
        Wish::Queue(queue)
    }

    pub(crate) fn create(setup: &Setup, bot: Option<Level>, rated: bool) -> Wish {
        let mut create = Create::new(setup.game.id().into());
        (create.clock, create.seat, create.size) = (setup.clock, setup.seat, setup.size);
        (create.opponent, create.rated) = (bot.map(Into::into), rated.then_some(true));
        Wish::Create(create)
    }

    pub(super) fn request(&self) -> Request {
        match self {
            Wish::Queue(queue) => Request::Queue(queue.clone()),
            Wish::Create(create) => Request::Create(create.clone()),
            Wish::Join(room) => Request::Join(InRoom::new(room.to_string())),
            Wish::Watch(room) => Request::Watch(InRoom::new(room.to_string())),
            // Its games come unasked.
            Wish::Tournament(_) => Request::Ping,
        }
    }

    pub(super) fn is_rated(&self) -> bool {
        matches!(self, Wish::Queue(Queue { rated: Some(true), .. }) | Wish::Create(Create { rated: Some(true), .. }))
    }

    /// Whether this room is what was meant. A logged-in player also hears of the rooms of their other copies.
    pub(super) fn is_met_in(&self, state: &State) -> bool {
        match self {
            Wish::Join(room) | Wish::Watch(room) => *room == state.room,
            Wish::Tournament(id) => state.tournament == Some(*id) && state.status != Status::Finished,
            Wish::Create(create) if state.status == Status::Waiting => {
                let has_same_clock = create.clock.is_none_or(|clock| clock == state.clock);
                create.game == state.game
                    && create.opponent.is_none()
                    && has_same_clock
                    && self.is_rated() == state.rated
            }
            Wish::Queue(Queue { game, .. }) | Wish::Create(Create { game, .. }) => {
                let hosted =
                    if let Wish::Create(create) = self { create.opponent.as_ref().and_then(|it| it.bot) } else { None };
                let has_opponent =
                    hosted.is_none_or(|bot| state.players.iter().flatten().any(|player| player.id == bot));
                *game == state.game && state.status == Status::Playing && has_opponent
            }
        }
    }

    /// Whether this is a wish to queue that a player whose ticket is now `ticket` will not get.
    pub(super) fn is_thwarted_by(&self, ticket: Option<&Ticket>) -> bool {
        let Wish::Queue(queue) = self else { return false };
        ticket.is_none_or(|ticket| {
            let has_other_clock = queue.clock.is_some_and(|clock| clock != ticket.clock);
            ticket.game != queue.game || ticket.rated != self.is_rated() || has_other_clock
        })
    }

    /// Where this wish will put a player, as far as that is known before the server answers.
    pub(super) fn whereabouts(&self) -> Whereabouts {
        let nowhere = Whereabouts::default();
        match self {
            Wish::Queue(Queue { game, .. }) | Wish::Create(Create { game, opponent: Some(_), .. }) => {
                Whereabouts { game: Some(game.clone()), ..nowhere }
            }
            Wish::Create(create) => {
                Whereabouts { game: Some(create.game.clone()), hosting: Some(create.clone()), ..nowhere }
            }
            Wish::Join(room) => Whereabouts { room: Some(*room), ..nowhere },
            Wish::Watch(_) | Wish::Tournament(_) => nowhere,
        }
    }

    /// Whether going back to `earlier` is what was meant. Asking for another game, or hosting on other terms, is not.
    pub(super) fn is_met_by(&self, earlier: &Whereabouts) -> bool {
        let wanted = self.whereabouts();
        let is_same_game = wanted.game.is_some() && wanted.game == earlier.game;
        let is_same_room = wanted.room.is_some() && wanted.room == earlier.room;
        (is_same_game || is_same_room) && (earlier.hosting.is_none() || earlier.hosting == wanted.hosting)
    }
}
