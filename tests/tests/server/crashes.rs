//! The promise under fire: SIGKILL at random moments, with fifty rated games always in play.

use std::collections::{BTreeMap, HashMap};
use std::sync::Barrier;
use std::time::Duration;

use boardwire_tests::{Client, Server, cell};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const GAMES: usize = 50;
const KILLS: usize = 20;

/// Two accounts that play each other again and again, and everything that the server announced to them.
struct Pair {
    tokens: [String; 2],
    random: StdRng,
    moves: HashMap<String, BTreeMap<usize, Value>>,
    endings: HashMap<String, Value>,
}

#[test]
fn every_announced_move_and_rating_survives_twenty_kills() {
    let (mut server, mut random) = (Server::start(), StdRng::seed_from_u64(1));
    let new_pair = |number| Pair {
        tokens: ["a", "b"].map(|side| server.register(&format!("{number}{side}"))),
        random: StdRng::seed_from_u64(number as u64),
        moves: HashMap::new(),
        endings: HashMap::new(),
    };
    let mut pairs: Vec<_> = (0..GAMES).map(new_pair).collect();

    for _ in 0..KILLS {
        let all_playing = Barrier::new(GAMES + 1);
        let tables: Vec<_> = pairs.iter().map(|pair| pair.sit_down(&server)).collect();
        std::thread::scope(|scope| {
            for (pair, (clients, state)) in pairs.iter_mut().zip(tables) {
                scope.spawn(|| (all_playing.wait(), pair.play_until_killed(clients, state)));
            }
            all_playing.wait();
            std::thread::sleep(Duration::from_millis(random.random_range(20..400)));
            server.restart();
        });
    }
    pairs.iter().for_each(|pair| pair.check_against_the_records(&server));
    assert!(
        pairs.iter().map(|pair| pair.endings.len()).sum::<usize>() >= GAMES,
        "too few games ended to show anything"
    );
}

impl Pair {
    /// Connects, and returns the first client's view of a game in play: the one that was interrupted, or a new one.
    fn sit_down(&self, server: &Server) -> ([Client; 2], Value) {
        let mut clients = self.tokens.each_ref().map(|token| server.resume(token));
        let state = match clients[0].welcome["rooms"].get(0) {
            Some(room) => join(json!(room), &mut clients),
            None => open(&mut clients),
        };
        let state = state.expect("the server is up");
        self.check_history(&state);
        (clients, state)
    }

    fn play_until_killed(&mut self, mut clients: [Client; 2], mut state: Value) -> Option<()> {
        loop {
            let (room, host_seat) = (state["room"].as_str()?.to_owned(), state["seat"].as_u64()? as usize);
            let mut taken: Vec<_> =
                state["history"].as_array()?.iter().flat_map(|turn| [turn[0].clone(), turn[1].clone()]).collect();
            for turn in state["turn"].as_u64()? as usize.. {
                let free: Vec<_> =
                    (0..9).map(|index| cell(index / 3, index % 3)).filter(|cell| !taken.contains(cell)).collect();
                taken.push(free.choose(&mut self.random)?.clone());
                let mover = &mut clients[(turn + host_seat) % 2];
                mover.try_send(json!({"type": "move", "room": room, "turn": turn, "move": taken.last()}))?;
                let moved = mover.try_take(json!({"type": "moved", "room": room, "turn": turn}))?;
                self.moves.entry(room.clone()).or_default().insert(turn, moved["moves"].clone());
                if moved["to_move"] == json!([]) {
                    self.endings.insert(room.clone(), mover.try_take(json!({"type": "ended", "room": room}))?);
                    break;
                }
            }
            state = open(&mut clients)?;
        }
    }

    fn check_history(&self, state: &Value) {
        for (&turn, moves) in self.moves.get(state["room"].as_str().unwrap()).into_iter().flatten() {
            assert_eq!(&state["history"][turn], moves, "turn {turn} of {state}");
        }
    }

    fn check_against_the_records(&self, server: &Server) {
        let (clients, live) = self.sit_down(server);
        let (mut records, mut before) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = before {
            let page = server.http("GET", &format!("/api/records?before={cursor}"), Some(&self.tokens[0]), None).json();
            records.extend(page["records"].as_array().unwrap().clone());
            before = page["next"].as_str().map(String::from);
        }
        for room in self.moves.keys().filter(|&room| live["room"] != *room) {
            assert_eq!(records.iter().filter(|record| record["room"] == *room).count(), 1, "{room}");
            let record = server.get(&format!("/api/records/{room}"));
            self.check_history(&record);
            if let Some(ended) = self.endings.get(room) {
                assert_eq!((&record["result"], &record["ratings"]), (&ended["result"], &ended["ratings"]));
            }
        }
        // Each game starts from the rating that the one before left, so none was lost or counted twice.
        for player in clients.iter().map(|client| &client.welcome["player"]) {
            let rating = records.iter().rev().fold(json!(1500), |rating, record| {
                let change = &record["ratings"][usize::from(record["players"][1]["id"] == player["id"])];
                assert_eq!(change["before"], rating);
                change["after"].clone()
            });
            let standing =
                server.get(&format!("/api/players/{}", player["name"].as_str().unwrap()))["games"][0]["rated"].clone();
            assert_eq!(standing["rating"].as_u64().or(Some(1500)), rating.as_u64());
            assert_eq!(standing["games"].as_u64().unwrap_or(0), records.len() as u64);
        }
    }
}

fn open(clients: &mut [Client; 2]) -> Option<Value> {
    clients[0].try_send(json!({"type": "create", "id": -1, "game": "tictactoe", "rated": true}))?;
    join(clients[0].try_take(json!({"re": -1}))?["room"].take(), clients)
}

fn join(room: Value, clients: &mut [Client; 2]) -> Option<Value> {
    clients[1].try_send(json!({"type": "join", "room": room}))?;
    clients[0].try_take(json!({"type": "state", "room": room, "status": "playing"}))
}
