//! A played game of a game file. Its rules may not be at hand, so it is kept as what was shown after each turn.

use anyhow::{Result, ensure};
use boardwire_client::ServerAddress;
use boardwire_games::{Board, Outcome, Position, Seat, Turn};
use boardwire_protocol::api::{GameInfo, TurnView, Views};
use boardwire_protocol::{Cause, Player, RoomId, State, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::api_client::ApiClient;
use crate::view::Game;
use crate::{catalogue, files};

const VIEWERS: [Option<Seat>; 3] = [None, Some(Seat::First), Some(Seat::Second)];

/// Its JSON is a server's record with a few more fields.
#[derive(Serialize)]
pub(crate) struct FileRecord {
    #[serde(flatten)]
    state: State,
    #[serde(flatten)]
    shown: Shown,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Shown {
    info: Option<GameInfo>,
    /// Whether the clock in the state is only the game's default.
    untimed: bool,
    viewers: Vec<Viewer>,
}

#[derive(Serialize, Deserialize)]
struct Viewer {
    /// `None` for a spectator.
    seat: Option<Seat>,
    views: Vec<TurnView>,
}

impl FileRecord {
    /// A game that had no room. `views` are what each seat or a spectator saw.
    pub(crate) fn new(
        info: GameInfo,
        names: [String; 2],
        board: Board,
        history: Vec<Turn>,
        result: Outcome,
        views: impl IntoIterator<Item = (Option<Seat>, Vec<TurnView>)>,
    ) -> FileRecord {
        let mut state = State::new(RoomId::from_bits(0), info.game.clone(), info.clock, Status::Finished, board);
        state.players = names.map(|name| Some(Player::new(Uuid::nil(), name, false, false)));
        (state.turn, state.history, state.result) = (history.len() as u32, history, Some(result));
        state.legal_moves = Some(Vec::new());
        let viewers = views.into_iter().map(|(seat, views)| Viewer { seat, views }).collect();
        FileRecord { state, shown: Shown { info: Some(info), untimed: true, viewers } }
    }

    /// A game that was played on this machine, from `start` to `end`.
    pub(crate) fn played(start: &Position, end: &Position, names: [String; 2], result: Outcome) -> Result<FileRecord> {
        let seats = if start.kind().has_secrets() { &VIEWERS[..] } else { &VIEWERS[..1] };
        let mut viewers: Vec<_> = seats.iter().map(|&seat| (seat, Vec::new())).collect();
        let (mut position, mut turns) = (start.clone(), end.turns());
        loop {
            viewers.iter_mut().for_each(|(seat, views)| views.extend(turn_view(&position, *seat)));
            let Some(turn) = turns.next() else { break };
            position.play(turn)?;
        }
        let record = FileRecord::new(start.kind().into(), names, end.board(), end.turns().collect(), result, viewers);
        Ok(record.with_fault(end.fault().map(ToString::to_string)))
    }

    /// Notes the fault in the game's file that ended it, if one did.
    pub(crate) fn with_fault(mut self, fault: Option<String>) -> FileRecord {
        (self.state.forfeit_code, self.state.forfeit_cause) = (fault.as_ref().map(|_| Cause::GameFault), fault);
        self
    }

    /// Blocks.
    pub(super) fn fetch(server: &ServerAddress, state: State) -> Result<FileRecord> {
        let (client, info) = (ApiClient::new(server.clone(), None), catalogue::try_find(server, &state.game));
        // Even without secrets, each seat may have a picture of its own.
        let viewer = |seat| Ok(Viewer { seat, views: fetch_views(&client, &state, seat)? });
        let mut viewers = VIEWERS.into_iter().map(viewer).collect::<Result<Vec<_>>>()?;
        if viewers.iter().all(|viewer| viewer.views == viewers[0].views) {
            viewers.truncate(1);
        }
        Ok(FileRecord { state, shown: Shown { info, untimed: false, viewers } })
    }

    /// `None` if this is not a game file's record.
    pub(super) fn read(json: &str) -> Option<Result<FileRecord>> {
        let fields: Value = serde_json::from_str(json).ok()?;
        let read = || Ok(FileRecord { state: serde_json::from_str(json)?, shown: serde_json::from_str(json)? });
        fields.get("legal_moves").or(fields.get("view")).map(|_| read().map_err(files::explain_json))
    }

    pub(crate) fn game(&self) -> &str {
        &self.state.game
    }

    pub(crate) fn length(&self) -> u32 {
        self.state.history.len() as u32
    }

    /// Whose views there are. The first is the one to show at first.
    pub(crate) fn viewers(&self) -> Vec<Option<Seat>> {
        self.shown.viewers.iter().map(|viewer| viewer.seat).collect()
    }

    pub(crate) fn note(&self) -> Option<String> {
        let room = self.state.room;
        let note =
            format!("This file has only the last position. `boardwire replay {room}` gets them all from the server.");
        self.shown.viewers.is_empty().then_some(note)
    }

    /// The game as `viewer` saw it after `turn` turns.
    pub(crate) fn after(&self, turn: u32, viewer: Option<Seat>) -> Result<Game> {
        let mut state = self.state.clone();
        state.history.truncate(turn as usize);
        (state.turn, state.seat, state.connected) = (turn, None, [true; 2]);
        if turn < self.length() {
            (state.status, state.result, state.ratings) = (Status::Playing, None, None);
            (state.view, state.picture) = (None, None);
        }
        let mut views = self.shown.viewers.iter().filter(|it| it.seat == viewer).flat_map(|it| &it.views);
        if let Some(shown) = views.find(|view| view.turn == turn).cloned() {
            (state.view, state.picture, state.to_move) = (Some(shown.view), shown.picture, shown.to_move);
        }
        let game = Game::new(state.into())?.described(self.shown.info.as_ref());
        Ok(Game {
            replay_length: Some(self.length()),
            timed: !self.shown.untimed,
            viewer,
            viewers: self.viewers(),
            ..game
        })
    }
}

fn turn_view(position: &Position, viewer: Option<Seat>) -> Option<TurnView> {
    let to_move = Seat::BOTH.into_iter().filter(|&seat| position.awaits(seat)).collect();
    Some(TurnView::new(position.turn(), position.view(viewer)?.clone(), position.picture(viewer).cloned(), to_move))
}

fn fetch_views(client: &ApiClient, state: &State, seat: Option<Seat>) -> Result<Vec<TurnView>> {
    let (path, seat) = (format!("records/{}/views", state.room), seat.map(|seat| seat.index().to_string()));
    let (mut views, mut from) = (Vec::new(), 0);
    loop {
        let page: Views = client.get(&path, &[("seat", seat.as_deref()), ("from", Some(&from.to_string()))])?;
        views.extend(page.views);
        let Some(next) = page.next else { return Ok(views) };
        let is_progress = next > from && next as usize <= state.history.len() && views.len() <= state.history.len();
        ensure!(is_progress, "the server sends more positions than the game had");
        from = next;
    }
}
