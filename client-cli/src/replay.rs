//! A finished game as a table, at which the only action is to go to another turn.

use std::future::pending;

use anyhow::{Context, Result, anyhow};
use boardwire_client::{Error, Room, ServerAddress};
use boardwire_games::{Position, Seat};
use boardwire_protocol::api::Record;
use boardwire_protocol::{ErrorCode, RoomId, State, Status};
use tokio::task::spawn_blocking;

use crate::advice::explain;
use crate::api::Api;
use crate::driver::{Action, Table};
use crate::view::{Game, Remark, View};

pub(crate) struct Replay {
    finished: State,
    start: Position,
    shown: u32,
}

impl Replay {
    pub(crate) async fn fetch(server: ServerAddress, room: RoomId) -> Result<Replay> {
        let get = move || match Api::new(&server, None).get::<Record>(&format!("records/{room}"), &[]) {
            Err(Error::Refused(refusal)) if refusal.code == ErrorCode::NoSuchRoom => {
                Err(anyhow!("{server} has no finished game {room}. If it is in play, run `boardwire watch {room}`"))
            }
            record => record.map_err(|error| explain(&server, error)),
        };
        Replay::new(spawn_blocking(get).await??.state)
    }

    fn new(finished: State) -> Result<Replay> {
        let game = Game::new(Room::from(finished.clone()))?;
        game.room.position().context("the record does not follow the rules that this release knows")?;
        Ok(Replay { start: Position::new(game.kind, game.layout)?, finished, shown: 0 })
    }

    fn length(&self) -> u32 {
        self.finished.history.len() as u32
    }
}

impl Table for Replay {
    fn view(&self) -> Result<View> {
        let (mut state, mut position) = (self.finished.clone(), self.start.clone());
        state.history.truncate(self.shown as usize);
        state.history.iter().try_for_each(|&turn| position.play(turn))?;
        (state.turn, state.board, state.seat, state.connected) = (self.shown, position.board(), None, [true; 2]);
        if self.shown < self.length() {
            (state.status, state.result, state.ratings) = (Status::Playing, None, None);
            state.to_move = Seat::BOTH.into_iter().filter(|&seat| position.awaits(seat)).collect();
        }
        Ok(View::Game(Box::new(Game { replay_length: Some(self.length()), ..Game::new(state.into())? })))
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        Vec::new()
    }

    async fn changed(&mut self) -> Result<()> {
        pending().await
    }

    fn act(&mut self, action: Action) -> Result<()> {
        if let Action::GoTo(turn) = action {
            self.shown = turn.min(self.length());
        }
        Ok(())
    }

    async fn leave(&mut self) {}
}
