//! Public games as JSON Lines. A task makes each export a batch at a time, and waits whenever its reader does.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use boardwire_games::GameKind;
use boardwire_protocol::{Error, api};
use futures::channel::mpsc;
use futures::{SinkExt, StreamExt, stream};
use jiff::civil::{Time, date};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use serde::Deserialize;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep};
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::ApiResult;
use super::extract::{Query, game_filter, given};
use super::players::find_player;
use crate::domain::room::{Record, Room};
use crate::net::limits::{Address, Limits, Slots};
use crate::rooms::game_of;
use crate::store::ExportFilter;
use crate::support::errors::{bad_message, unavailable, unreadable};
use crate::support::time::{Timestamp, UnixMs};

const EXPORTS_AT_ONCE: usize = 64;
const EXPORTS_PER_ADDRESS: usize = 8;
const RETRY_MS: u32 = 10_000;
const CONTENT_TYPE: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/x-ndjson")];
const END_OF_LINE: &[u8] = b"}\n";

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(export_records))
}

pub(super) struct Exports {
    slots: Arc<Slots>,
    turn: Mutex<()>,
}

impl Exports {
    pub(super) fn new(limits: &Limits) -> Exports {
        Exports { slots: limits.slots(EXPORTS_AT_ONCE, EXPORTS_PER_ADDRESS), turn: Mutex::default() }
    }

    /// Runs one step of one export at a time, and then rests for as long as it took. So all of them together use one
    /// connection to the database, and at most half of a core.
    async fn in_turn<T>(&self, step: impl Future<Output = T>) -> T {
        let (_turn, began) = (self.turn.lock().await, Instant::now());
        let output = step.await;
        sleep(began.elapsed()).await;
        output
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ExportQuery {
    /// Only this game.
    game: Option<String>,
    /// An account's name, or any player's id.
    player: Option<String>,
    /// Only games that ended at or after this time, given in RFC 3339 or as a date in UTC.
    since: Option<String>,
    /// Only games that ended before this time.
    until: Option<String>,
}

/// Streams public games with their moves, in the order in which they were stored.
#[utoipa::path(get, path = "/api/records/export", params(ExportQuery),
    responses((status = 200, description = "One game on each line. If the export fails, its last line is not valid JSON.",
        content((ref("#/components/schemas/GameRecord") = "application/x-ndjson")))))]
async fn export_records(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    Query(query): Query<ExportQuery>,
) -> ApiResult<Response> {
    let (since, until) = (time("since", &query.since)?, time("until", &query.until)?);
    let game = game_filter(&app, &query.game).await?;
    let player = match given(&query.player) {
        Some(name_or_id) => match find_player(&app, name_or_id).await? {
            Some((player, _)) => Some(player.id),
            None => return Ok(CONTENT_TYPE.into_response()),
        },
        None => None,
    };
    let slot = app.exports.slots.take(client).map_err(|full| {
        full.error("exports", "too many exports are running", "exports at once from your address", RETRY_MS)
    })?;
    let last = app.services.store.highest_position().await?;

    let (sender, batches) = mpsc::channel(0);
    let making = tokio::spawn(make(app, ExportFilter { game, player, since, until }, last, sender));
    // An error breaks the connection, without the mark that ends a chunked body.
    let ending = stream::once(async move {
        let _slot = slot;
        let ending = making.await.unwrap_or_else(|_| Err(unavailable()));
        ending.inspect_err(|error| tracing::warn!(%error, "an export failed midway"))
    });
    Ok((CONTENT_TYPE, Body::from_stream(batches.map(Ok).chain(ending))).into_response())
}

fn time(field: &str, parameter: &Option<String>) -> Result<Option<UnixMs>, Error> {
    let Some(text) = given(parameter) else { return Ok(None) };
    // The plus sign of an offset arrives as a space, unless it was escaped.
    let with_plus = text.rsplit_once(' ').map_or(text.into(), |(time, offset)| format!("{time}+{offset}"));
    let unclear = |_| bad_message(format!("{field}: expected a time such as 2030-01-31T18:00:00Z, or a date"));
    // In pieces, since a `jiff::Timestamp` cannot hold 9999-12-31, which is a common way to say "no end".
    let pieces = Pieces::parse(text).or_else(|_| Pieces::parse(&with_plus)).map_err(unclear)?;
    let local = pieces.date().to_datetime(pieces.time().unwrap_or(Time::midnight()));
    let local_ms = local.duration_since(date(1970, 1, 1).at(0, 0, 0, 0)).as_millis() as i64;
    let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
    Ok(Some(UnixMs(local_ms - i64::from(offset.seconds()) * 1_000)))
}

/// Sends all but the end of the last line, which it returns. As each batch stops short of that end, an export that is cut
/// off between two batches is not valid JSON Lines, even behind a proxy that hides a broken connection.
async fn make(app: App, filter: ExportFilter, last: i64, mut reader: mpsc::Sender<Vec<u8>>) -> Result<Vec<u8>, Error> {
    let (mut next, mut held_back) = (Some(0), Vec::new());
    while let Some(after) = next.filter(|_| !reader.is_closed()) {
        let batches;
        (batches, next) = app.exports.in_turn(app.services.store.scan_records(filter, after, last)).await?;
        for positions in batches {
            let mut lines = app.exports.in_turn(append_lines(&app, &positions, held_back)).await?;
            held_back = lines.split_off(lines.len().saturating_sub(END_OF_LINE.len()));
            reader.send(lines).await.map_err(|_| unavailable())?;
        }
    }
    Ok(held_back)
}

async fn append_lines(app: &App, positions: &[i64], mut lines: Vec<u8>) -> Result<Vec<u8>, Error> {
    let mut games = Vec::new();
    for record in app.services.store.records_at(positions).await? {
        games.push((game_of(&app.services.games, &record.settings).await?, record));
    }
    let encode = move || {
        for (game, record) in games {
            serde_json::to_writer(&mut lines, &describe(game, record)?).map_err(|_| unavailable())?;
            lines.push(b'\n');
        }
        Ok(lines)
    };
    tokio::task::spawn_blocking(encode).await.map_err(|_| unavailable())?
}

/// It leaves out the chat, and runs none of a game file's code.
fn describe(game: GameKind, record: Record) -> Result<api::Record, Error> {
    let (id, now) = (record.room, Timestamp::now());
    let (started_at, ended_at) = (record.started_at.rfc3339(), record.ended_at.rfc3339());
    let room = Room::from_record(game, record, now).map_err(|error| {
        tracing::error!(room = %id, %error, "cannot export a stored game");
        unreadable()
    })?;
    Ok(api::Record::new(room.state(None, now), started_at, ended_at))
}
