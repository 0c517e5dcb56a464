//! How long a lost node's rooms stand still: from the signal to the first move that each one's new owner announces.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures::stream::FuturesUnordered;
use futures::{SinkExt, StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::services::Services;
use crate::process::ServerProcess;
use crate::script::script;
use crate::socket::{Socket, connect, receive};
use crate::targets::{Boardwire, Target, ask};

const THINK_TIME: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_millis(50);
const BEFORE_THE_SIGNAL: Duration = Duration::from_secs(4);
const GIVE_UP: Duration = Duration::from_secs(40);
const SEATED_AT_ONCE: usize = 16;

struct Game {
    number: usize,
    room: String,
    sockets: [Socket; 2],
    tokens: [Value; 2],
}

pub(super) async fn time(signal: &str, games: usize) -> Result<()> {
    let services = Services::start()?;
    let mut nodes = services.start_nodes(1)?;
    let mut database = services.database().await?;
    let victim: i64 = sqlx::query_scalar("SELECT id FROM nodes").fetch_one(&mut database).await?;
    nodes.extend(services.start_nodes(2)?);
    let seating = stream::iter(0..games).map(|number| Game::begin(&nodes, number));
    let seated: Vec<_> = seating.buffer_unordered(SEATED_AT_ONCE).try_collect().await?;
    let its_rooms = sqlx::query_scalar("SELECT name FROM leases WHERE kind = 'room' AND node = $1").bind(victim);
    let its_rooms: Vec<String> = its_rooms.fetch_all(&mut database).await?;
    ensure!(!its_rooms.is_empty(), "the first node was given no room");

    let signalled = Cell::new(None);
    let play = |game: Game| {
        let (is_timed, phase) = (its_rooms.contains(&game.room), THINK_TIME.mul_f64(game.number as f64 / games as f64));
        game.play(&nodes[1..], phase, is_timed.then_some(&signalled))
    };
    let playing: FuturesUnordered<_> = seated.into_iter().map(play).collect();
    let signalling = async {
        sleep(BEFORE_THE_SIGNAL).await;
        signalled.set(Some(Instant::now()));
        nodes[0].signal(signal)
    };
    let timing = timeout(GIVE_UP, playing.take(its_rooms.len()).try_collect::<Vec<_>>());
    let (times, sent) = tokio::join!(timing, signalling);
    sent?;
    let mut times = times.context("some rooms never went on")??;
    times.sort();
    let [best, median, worst] = [0, times.len() / 2, times.len() - 1].map(|index| times[index].as_secs_f64());
    println!(
        "SIG{signal} to one of 3 nodes, with {} of {games} games: first move after {median:.2} s in the median, \
         {best:.2} s at best and {worst:.2} s at worst",
        times.len()
    );
    Ok(())
}

impl Game {
    /// Its players are on any two nodes, or the same, as behind a load balancer.
    async fn begin(nodes: &[ServerProcess], number: usize) -> Result<Game> {
        let hello = json!({"type": "hello", "name": "Player"});
        let (mut black, host) = say_hello(&nodes[number % nodes.len()], hello.clone()).await?;
        let (mut white, guest) = say_hello(&nodes[number / nodes.len() % nodes.len()], hello).await?;
        let waiting = ask(&mut black, json!({"type": "create", "game": "gomoku", "seat": 0}), "state").await?;
        ask(&mut white, json!({"type": "join", "room": waiting["room"]}), "state").await?;
        let room = waiting["room"].as_str().context("no room")?.into();
        Ok(Game { number, room, sockets: [black, white], tokens: [host, guest] })
    }

    /// Plays a move a second. A game that is told when the signal was sent moves as soon as a `state` shows that it is
    /// back, and returns when that move is announced. Any other plays on.
    async fn play(
        mut self,
        survivors: &[ServerProcess],
        phase: Duration,
        signalled: Option<&Cell<Option<Instant>>>,
    ) -> Result<Duration> {
        let (cells, mut turn, mut due, mut since) = (script(), 0, Instant::now() + phase, None);
        loop {
            let [black, white] = &mut self.sockets;
            let (seat, received) = tokio::select! {
                received = receive(black) => (0, received),
                received = receive(white) => (1, received),
                () = sleep_until(due) => {
                    let request = Boardwire::encode_move(&self.room, turn, *cells.get(turn).context("out of moves")?)?;
                    // Reading shows a broken socket too.
                    self.sockets[turn % 2].send(request).await.ok();
                    due += THINK_TIME;
                    continue;
                }
            };
            let Ok(received) = received else {
                let hello = json!({"type": "hello", "token": self.tokens[seat]});
                self.sockets[seat] = say_hello(&survivors[(self.number + seat) % survivors.len()], hello).await?.0;
                continue;
            };
            let message: Value = serde_json::from_slice(&received)?;
            let named_turn = message["turn"].as_u64().unwrap_or(0) as usize;
            match message["type"].as_str().unwrap_or_default() {
                "state" => {
                    turn = turn.max(named_turn);
                    since = signalled.and_then(Cell::get);
                    due = if since.is_some() { Instant::now() } else { due };
                }
                "moved" if named_turn >= turn => match since {
                    Some(signalled_at) => return Ok(signalled_at.elapsed()),
                    None => turn = named_turn + 1,
                },
                "error" if message["code"] != "unavailable" => bail!("a move was refused: {message}"),
                "error" if since.is_some() => due = Instant::now() + RETRY,
                "ended" => bail!("a game ended: {message}"),
                _ => {}
            }
        }
    }
}

/// The socket and its token.
async fn say_hello(node: &ServerProcess, hello: Value) -> Result<(Socket, Value)> {
    let mut socket = connect(&node.address, "/ws").await?;
    let token = ask(&mut socket, hello, "welcome").await?["token"].take();
    Ok((socket, token))
}
