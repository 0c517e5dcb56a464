//! Gomoku players in this process.

use std::cell::{OnceCell, RefCell};
use std::marker::PhantomData;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures::future::try_join;
use futures::stream::FuturesUnordered;
use futures::{SinkExt, StreamExt, TryStreamExt, stream};
use serde::Deserialize;
use tokio::time::sleep;

use super::round::{Players, Round, Waits};
use crate::script::Cell;
use crate::socket::{Socket, receive};
use crate::targets::Target;

pub(super) const CONNECTING_AT_ONCE: usize = 32;

pub(super) struct RustPlayers<T> {
    rooms: Vec<(String, [Socket; 2])>,
    protocol: PhantomData<T>,
}

/// What the two players of a game share.
struct Game<'a> {
    room: &'a str,
    script: &'a [Cell],
    winner: usize,
    think_ms: &'a [u64],
    /// By turn.
    sent_at: Vec<OnceCell<Instant>>,
    waits: &'a RefCell<Waits>,
}

impl<T> RustPlayers<T> {
    pub(super) fn new() -> Self {
        RustPlayers { rooms: Vec::new(), protocol: PhantomData }
    }
}

impl<T: Target> Players for RustPlayers<T> {
    async fn seat(&mut self, round: &Round) -> Result<()> {
        self.rooms.clear();
        let seating = stream::iter(0..round.games.len()).map(|game| T::seat_two(&round.address, game));
        self.rooms = seating.buffered(CONNECTING_AT_ONCE).try_collect().await?;
        Ok(())
    }

    async fn play(&mut self, round: &Round) -> Result<Waits> {
        let script = round.moves.iter().map(Cell::deserialize).collect::<Result<Vec<_>, _>>()?;
        let (waits, games) = (RefCell::default(), FuturesUnordered::new());
        for ((room, [black, white]), planned) in self.rooms.iter_mut().zip(&round.games) {
            let (think_ms, sent_at) = (&planned.think_ms, vec![OnceCell::new(); script.len()]);
            let game = Game { room, script: &script, winner: round.winner, think_ms, sent_at, waits: &waits };
            games.push(async move { try_join(game.play::<T>(0, black), game.play::<T>(1, white)).await.map(drop) });
        }
        games.try_collect::<()>().await?;
        Ok(waits.take())
    }
}

impl Game<'_> {
    async fn play<T: Target>(&self, seat: usize, socket: &mut Socket) -> Result<()> {
        for (turn, &cell) in self.script.iter().enumerate() {
            let is_mover = turn % 2 == seat;
            if is_mover {
                if self.think_ms[turn] > 0 {
                    sleep(Duration::from_millis(self.think_ms[turn])).await;
                }
                self.sent_at[turn].get_or_init(Instant::now);
                socket.send(T::encode_move(self.room, turn, cell)?).await?;
            }
            let announced = T::decode_moved(&receive(socket).await?)?;
            ensure!(announced == (turn, cell), "{announced:?} was announced in place of {:?}", (turn, cell));
            let waited = self.sent_at[turn].get().context("a move was announced before it was sent")?.elapsed();
            let mut waits = self.waits.borrow_mut();
            let list = if is_mover { &mut waits.mover_ms } else { &mut waits.opponent_ms };
            list.push(waited.as_secs_f64() * 1e3);
        }
        let winner = T::decode_winner(&receive(socket).await?)?;
        ensure!(winner == self.winner, "seat {winner} was announced as the winner");
        Ok(())
    }
}
