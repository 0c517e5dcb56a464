use serde_json::{Value, json};

use crate::{Client, Server, assert_includes};

/// A game of tic-tac-toe that the first seat wins along the top row.
pub const X_WINS: [(i64, i64); 5] = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)];

pub fn cell(row: i64, col: i64) -> Value {
    json!({"row": row, "col": col})
}

/// Two clients in a game that has begun.
pub struct Table {
    pub seats: [Client; 2],
    pub room: String,
    /// The first seat's first `state` of the game in play.
    pub state: Value,
    pub turn: usize,
}

impl Table {
    /// Two new guests in a room made with these fields of `create`.
    pub fn invite(server: &Server, mut create: Value) -> Table {
        create["seat"] = 0.into();
        Table::invite_between([server.guest("Host"), server.guest("Guest")], create)
    }

    pub fn invite_between([mut host, mut guest]: [Client; 2], mut create: Value) -> Table {
        create["type"] = "create".into();
        let waiting = host.ask(create);
        assert_includes!(waiting, {"status": "waiting"});
        guest.send(json!({"type": "join", "room": waiting["room"]}));
        Table::once_playing([host, guest], json!({"room": waiting["room"], "status": "playing"}))
    }

    /// Pairs two clients through the queue, with these fields of `queue`.
    pub fn queue(mut clients: [Client; 2], mut queue: Value) -> Table {
        queue["type"] = "queue".into();
        clients.iter_mut().for_each(|client| drop(client.drain()));
        for client in &mut clients {
            assert_includes!(client.ask(queue.clone()), {"type": "queued"});
        }
        Table::once_playing(clients, json!({"status": "playing"}))
    }

    /// Waits for each client's `state` with these fields, and orders the clients by seat.
    pub fn once_playing(mut seats: [Client; 2], wanted: Value) -> Table {
        let mut states = seats.each_mut().map(|client| client.take(wanted.clone()));
        if states[0]["seat"] == 1 {
            seats.reverse();
            states.reverse();
        }
        let [state, other] = states;
        assert_includes!(other, {"room": state["room"], "seat": 1});
        let (room, turn) = (state["room"].as_str().unwrap().to_owned(), state["turn"].as_u64().unwrap() as usize);
        Table { seats, room, state, turn }
    }

    /// A request that needs only this room.
    pub fn request(&self, kind: &str) -> Value {
        json!({"type": kind, "room": self.room})
    }

    pub fn offer(&self, kind: &str, offer: &str) -> Value {
        json!({"type": kind, "room": self.room, "offer": offer})
    }

    pub fn a_move(&self, turn: usize, chosen: impl Into<Value>) -> Value {
        json!({"type": "move", "room": self.room, "turn": turn, "move": chosen.into()})
    }

    /// A step of an opening rule.
    pub fn step(&self, number: usize, choice: &str, cells: &[(i64, i64)]) -> Value {
        let cells = Vec::from_iter(cells.iter().map(|&(row, col)| cell(row, col)));
        json!({"type": "step", "room": self.room, "step": number, "choice": choice, "cells": cells})
    }

    pub fn act(&mut self, seat: usize, request: impl Fn(&Table) -> Value) {
        let request = request(self);
        self.seats[seat].act(request);
    }

    pub fn refusal(&mut self, seat: usize, request: impl Fn(&Table) -> Value) -> String {
        let request = request(self);
        self.seats[seat].refusal(request)
    }

    /// Takes the same message from both seats.
    #[track_caller]
    pub fn both_take(&mut self, mut wanted: Value) -> Value {
        wanted["room"] = self.room.as_str().into();
        let first = self.seats[0].take(wanted.clone());
        assert_eq!(first, self.seats[1].take(wanted));
        first
    }

    /// Plays a turn of a game file that awaits only this seat, and returns that seat's `moved`.
    #[track_caller]
    pub fn choose(&mut self, seat: usize, action: &str) -> Value {
        self.act(seat, |table| table.a_move(table.turn, json!({"action": action})));
        let wanted = json!({"type": "moved", "room": self.room, "turn": self.turn});
        self.turn += 1;
        self.seats[1 - seat].take(wanted.clone());
        self.seats[seat].take(wanted)
    }

    /// Plays alternating moves, and returns the last `moved`.
    #[track_caller]
    pub fn play(&mut self, cells: &[(i64, i64)]) -> Value {
        let mut moved = Value::Null;
        for &(row, col) in cells {
            self.act(self.turn % 2, |table| table.a_move(table.turn, cell(row, col)));
            moved = self.both_take(json!({"type": "moved", "turn": self.turn}));
            self.turn += 1;
        }
        moved
    }
}
