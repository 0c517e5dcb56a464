use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use boardwire_games::{Cell, Family, Position, export};
use boardwire_protocol::api::{self, RecordSummary, Records};
use boardwire_protocol::{Error, ErrorCode};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::ApiResult;
use super::extract::{Bearer, Path, Query, game_filter, given};
use super::paging::Paging;
use super::players::find_player;
use super::workers::Worker;
use crate::catalogue::threads::Lane;
use crate::domain::room::{Occupant, Record};
use crate::net::limits::Address;
use crate::rooms::{replay, room_of_record};
use crate::store::RecordFilter;
use crate::support::errors::bad_message;
use crate::support::time::Timestamp;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(records)).routes(routes!(record)).merge(super::views::routes())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// An account's name, or any player's id.
    player: Option<String>,
    /// Only this game.
    game: Option<String>,
}

/// Lists finished games. Those from private rooms are listed only with one of their players' tokens.
#[utoipa::path(get, path = "/api/records", params(Filter, Paging), security((), ("token" = [])),
    responses((status = 200, description = "A page of records.", body = ref("#/components/schemas/Records"))))]
async fn records(
    State(app): State<App>,
    viewer: Option<Bearer>,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Records>> {
    let (game, page) = (game_filter(&app, &filter.game).await?, paging.page()?);
    let player = match given(&filter.player) {
        Some(name_or_id) => match find_player(&app, name_or_id).await? {
            Some((player, _)) => Some(player.id),
            None => return Ok(Json(Records::new(Vec::new(), None))),
        },
        None => None,
    };
    let filter =
        RecordFilter { player, game, viewer: viewer.map(|Bearer(caller)| caller.player.id), before: page.before };
    let (records, next) = page.cut(app.services.store.records(filter, page.wanted(), summarise).await?);
    Ok(Json(Records::new(records, next)))
}

pub(super) fn summarise(record: Record) -> RecordSummary {
    let (game, clock) = (record.settings.game.to_string(), record.settings.clock);
    let (started_at, ended_at) = (record.started_at.rfc3339(), record.ended_at.rfc3339());
    let players = record.seats.each_ref().map(Occupant::player);
    let mut summary = RecordSummary::new(record.room, game, clock, players, record.outcome, started_at, ended_at);
    summary.rated = record.settings.rated;
    summary.opening_rule = record.settings.opening_rule;
    summary.turn = record.history.len() as u32;
    summary.ratings = record.ratings;
    summary
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FormatQuery {
    /// `json` (the default), or for the gomoku family `sgf` or `psq`.
    format: Option<String>,
}

/// Gets one finished game. Anyone who has its id may.
#[utoipa::path(get, path = "/api/records/{room}", params(("room" = String, Path), FormatQuery),
    responses((status = 200, description = "The whole game.", content(
        (ref("#/components/schemas/GameRecord") = "application/json"),
        (String = "application/x-go-sgf"),
        (String = "text/plain"),
    ))))]
async fn record(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(query): Query<FormatQuery>,
    Extension(client): Extension<Address>,
    mut worker: Worker,
) -> ApiResult<Response> {
    let record = find_record(&app, &id, "there is no finished game with that id").await?;
    let (started_at, ended_at) = (record.started_at.rfc3339(), record.ended_at.rfc3339());
    let computers = record.seats.each_ref().map(|occupant| occupant.bot);
    let (names, outcome) = (record.seats.each_ref().map(Occupant::name_and_version), record.outcome.clone());
    let mut room = room_of_record(&*app.services.store, &app.services.games, record).await?;

    let format = given(&query.format).unwrap_or("json").to_ascii_lowercase();
    let (content_type, file) = match format.as_str() {
        "json" => {
            if room.settings().is_of_a_file() {
                // A slow file must not keep a worker from other requests.
                drop(worker);
                replay(&mut room, Lane::Replay).await;
                worker = app.workers.take(client).await;
            }
            let describe = move || {
                let mut record = api::Record::new(room.state(None, Timestamp::now()), started_at, ended_at);
                record.forbidden_by_turn = forbidden_by_turn(room.position());
                record
            };
            return worker.json(describe).await;
        }
        "sgf" => ("application/x-go-sgf", export::sgf(room.position(), [&names[0], &names[1]], Some(&outcome))),
        "psq" => ("text/plain", export::psq(export::Moves::from(room.position()).with_computers(computers))),
        _ => return Err(bad_message("format: expected json, sgf or psq").into()),
    };
    let headers = [
        (header::CONTENT_TYPE, format!("{content_type}; charset=utf-8")),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{}.{format}\"", room.id())),
    ];
    Ok((headers, file.map_err(|error| bad_message(format!("format: {error}")))?).into_response())
}

pub(super) async fn find_record(app: &App, id: &str, if_missing: &str) -> Result<Record, Error> {
    let missing = || Error::new(ErrorCode::NoSuchRoom, if_missing);
    app.services.store.record(id.parse().map_err(|_| missing())?).await?.ok_or_else(missing)
}

/// The forbidden points at each turn, so that a replay can mark them without knowing the rules. `None` if the game has
/// none.
pub(super) fn forbidden_by_turn(end: &Position) -> Option<Vec<Vec<Cell>>> {
    (end.kind().family() == Family::Gomoku).then_some(())?;
    let mut position = end.rewound(0)?;
    let mut by_turn = vec![position.forbidden()?];
    for turn in end.turns() {
        position.play(turn).ok()?;
        by_turn.push(position.forbidden().unwrap_or_default());
    }
    Some(by_turn)
}
