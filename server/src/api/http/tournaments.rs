use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use boardwire_protocol::api::{BotCode, Estimate, NewEntry, NewTournament, Tournaments};
use boardwire_protocol::{Error, RoomId};
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use uuid::Uuid;

use super::App;
use super::body::{Body, parse_object};
use super::error::ApiResult;
use super::extract::{Bearer, Owner, Path, Query, given, parsed};
use super::paging::Paging;
use super::workers::Worker;
use crate::support::errors::{bad_message, no_such_tournament, unavailable};
use crate::support::gzip;
use crate::tournaments::{Encoded, games_csv, standings_csv};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(tournaments, create_tournament))
        .routes(routes!(estimate))
        .routes(routes!(tournament))
        .routes(routes!(enter))
        .routes(routes!(withdraw))
        .routes(routes!(readmit))
        .routes(routes!(start_tournament))
        .routes(routes!(cancel_tournament))
        .routes(routes!(shared_code))
        .routes(routes!(results_csv))
}

/// Lists public tournaments, and with a token those that its owner has a part in.
#[utoipa::path(get, path = "/api/tournaments", params(Paging),
    security((), ("token" = [])),
    responses((status = 200, description = "A page of them.", body = ref("#/components/schemas/Tournaments"))))]
async fn tournaments(
    State(app): State<App>,
    viewer: Option<Bearer>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Tournaments>> {
    let (viewer, page) = (viewer.map(|Bearer(caller)| caller.player.id), paging.page()?);
    let (tournaments, next) = page.cut(app.services.store.tournaments(viewer, page.before, page.wanted()).await?);
    Ok(Json(Tournaments::new(tournaments, next)))
}

/// Makes a tournament, open for entries.
#[utoipa::path(post, path = "/api/tournaments",
    security(("token" = [])), request_body = ref("#/components/schemas/NewTournament"),
    responses((status = 201, description = "The tournament.", body = ref("#/components/schemas/Tournament"))))]
async fn create_tournament(
    State(app): State<App>,
    Owner(caller): Owner,
    Body(new): Body<NewTournament>,
) -> ApiResult<(StatusCode, Response)> {
    Ok((StatusCode::CREATED, json(app.tournaments.create(caller.id, &new).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct EntrantCounts {
    /// How many hosted bots.
    #[param(value_type = Option<u32>)]
    bots: Option<String>,
    /// How many other entrants.
    #[param(value_type = Option<u32>)]
    people: Option<String>,
}

/// Says how long such a tournament would take.
#[utoipa::path(post, path = "/api/tournaments/estimate", params(EntrantCounts),
    request_body = ref("#/components/schemas/NewTournament"),
    responses((status = 200, description = "The estimate.", body = ref("#/components/schemas/Estimate"))))]
async fn estimate(
    State(app): State<App>,
    Query(counts): Query<EntrantCounts>,
    Body(mut new): Body<BTreeMap<String, Box<RawValue>>>,
) -> ApiResult<Json<Estimate>> {
    let bots = parsed(&counts.bots, "bots: expected a whole number")?.unwrap_or(0);
    let people = parsed(&counts.people, "people: expected a whole number")?.unwrap_or(0);
    // The site's form asks for an estimate before the title is filled in.
    new.insert("title".into(), serde_json::value::to_raw_value("Estimate").map_err(|_| unavailable())?);
    let titled = serde_json::to_vec(&new).map_err(|_| unavailable())?;
    let new = parse_object(&titled, app.limits.settings.max_json_depth)?;
    Ok(Json(app.tournaments.estimate(&new, bots, people)?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PollQuery {
    /// Waits up to 25 s for another revision than this.
    #[param(value_type = Option<u32>)]
    after: Option<String>,
    /// The `round` of the copy that the caller has. The answer may then leave out the crosstable and earlier rounds' games.
    #[param(value_type = Option<u32>)]
    from_round: Option<String>,
}

/// Gets a tournament with its standings and games. Anyone who has its id may.
#[utoipa::path(get, path = "/api/tournaments/{id}", params(("id" = String, Path), PollQuery),
    responses((status = 200, description = "The tournament.", body = ref("#/components/schemas/Tournament"))))]
async fn tournament(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(query): Query<PollQuery>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    let after = parsed(&query.after, "after: expected a `revision`")?;
    let from_round = parsed(&query.from_round, "from_round: expected a `round`")?;
    let Encoded { json, gzipped } = app.tournaments.encoded(parse_id(&id)?, after, from_round).await?;
    let (body, encoding) =
        if gzip::is_accepted(&headers) { (gzipped, Some((header::CONTENT_ENCODING, "gzip"))) } else { (json, None) };
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::VARY, "accept-encoding")];
    Ok((headers, AppendHeaders(encoding), body).into_response())
}

/// Enters the caller or one of their bots.
#[utoipa::path(post, path = "/api/tournaments/{id}/entrants", params(("id" = String, Path)),
    security(("token" = [])), request_body = ref("#/components/schemas/NewEntry"),
    responses((status = 200, description = "The tournament.", body = ref("#/components/schemas/Tournament"))))]
async fn enter(
    State(app): State<App>,
    Owner(caller): Owner,
    Path(id): Path<String>,
    Body(entry): Body<NewEntry>,
) -> ApiResult<Response> {
    Ok(json(app.tournaments.enter(parse_id(&id)?, caller, entry.bot).await?))
}

/// Withdraws or removes an entrant. An account whose entry the organiser removes before the start may not enter again.
#[utoipa::path(delete, path = "/api/tournaments/{id}/entrants/{player}", params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The tournament.", body = ref("#/components/schemas/Tournament"))))]
async fn withdraw(
    State(app): State<App>,
    Owner(caller): Owner,
    Path((id, player)): Path<(String, Uuid)>,
) -> ApiResult<Response> {
    Ok(json(app.tournaments.withdraw(parse_id(&id)?, caller.id, player).await?))
}

/// Lets an account that was removed enter again.
#[utoipa::path(delete, path = "/api/tournaments/{id}/removed/{player}", params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The tournament.", body = ref("#/components/schemas/Tournament"))))]
async fn readmit(
    State(app): State<App>,
    Owner(caller): Owner,
    Path((id, account)): Path<(String, Uuid)>,
) -> ApiResult<Response> {
    Ok(json(app.tournaments.readmit(parse_id(&id)?, caller.id, account).await?))
}

/// Starts the tournament.
#[utoipa::path(post, path = "/api/tournaments/{id}/start", params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The tournament.", body = ref("#/components/schemas/Tournament"))))]
async fn start_tournament(State(app): State<App>, Owner(caller): Owner, Path(id): Path<String>) -> ApiResult<Response> {
    Ok(json(app.tournaments.start(parse_id(&id)?, caller.id).await?))
}

/// Cancels the tournament.
#[utoipa::path(post, path = "/api/tournaments/{id}/cancel", params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The tournament.", body = ref("#/components/schemas/Tournament"))))]
async fn cancel_tournament(
    State(app): State<App>,
    Owner(caller): Owner,
    Path(id): Path<String>,
) -> ApiResult<Response> {
    Ok(json(app.tournaments.cancel(parse_id(&id)?, caller.id).await?))
}

/// Gets an entered bot's code, for the organiser of a tournament that shares it.
#[utoipa::path(get, path = "/api/tournaments/{id}/entrants/{player}/code", params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The code.", body = ref("#/components/schemas/BotCode"))))]
async fn shared_code(
    State(app): State<App>,
    Owner(caller): Owner,
    Path((id, player)): Path<(String, Uuid)>,
    worker: Worker,
) -> ApiResult<Response> {
    let program = app.tournaments.shared_code(parse_id(&id)?, caller.id, player).await?;
    worker.json(|| BotCode::from(program)).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TableQuery {
    /// `standings` (the default) or `games`.
    table: Option<String>,
}

/// Exports the results.
#[utoipa::path(get, path = "/api/tournaments/{id}/csv", params(("id" = String, Path), TableQuery),
    responses((status = 200, description = "The table.", body = String, content_type = "text/csv")))]
async fn results_csv(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(query): Query<TableQuery>,
    worker: Worker,
) -> ApiResult<Response> {
    let (id, table) = (parse_id(&id)?, given(&query.table).unwrap_or("standings"));
    let write = match table {
        "standings" => standings_csv,
        "games" => games_csv,
        _ => return Err(bad_message("table: expected standings or games").into()),
    };
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{id}-{table}.csv\"")),
    ];
    let tournament = app.tournaments.view(id).await?;
    Ok((headers, worker.run(move || write(&tournament)).await?).into_response())
}

fn parse_id(text: &str) -> Result<RoomId, Error> {
    text.parse().map_err(|_| no_such_tournament())
}

fn json(encoded: Encoded) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], encoded.json).into_response()
}
