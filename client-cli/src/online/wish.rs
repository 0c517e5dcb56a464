use boardwire_games::Level;
use boardwire_protocol::request::{Create, InRoom, Queue};
use boardwire_protocol::{Request, RoomId};

use super::saved::Whereabouts;
use crate::args::Setup;

/// What someone came to a server for.
#[derive(Clone)]
pub(crate) enum Wish {
    Queue(Queue),
    Create(Create),
    Join(RoomId),
    Watch(RoomId),
}

impl Wish {
    pub(crate) fn queue(setup: &Setup) -> Wish {
        let mut queue = Queue::new(setup.game.id().into());
        queue.clock = setup.clock;
        Wish::Queue(queue)
    }

    pub(crate) fn create(setup: &Setup, bot: Option<Level>) -> Wish {
        let mut create = Create::new(setup.game.id().into());
        (create.clock, create.seat, create.size) = (setup.clock, setup.seat, setup.size);
        create.opponent = bot.map(Into::into);
        Wish::Create(create)
    }

    pub(super) fn request(&self) -> Request {
        match self {
            Wish::Queue(queue) => Request::Queue(queue.clone()),
            Wish::Create(create) => Request::Create(create.clone()),
            Wish::Join(room) => Request::Join(InRoom::new(room.to_string())),
            Wish::Watch(room) => Request::Watch(InRoom::new(room.to_string())),
        }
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
            Wish::Watch(_) => nowhere,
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
