//! Reading the ladders. Entering one is among the routes of `bots`.

use std::cmp::Ordering;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use axum::{Extension, Json};
use boardwire_games::{GameKind, Seat};
use boardwire_protocol::api::LadderGames;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::{ApiError, ApiResult};
use super::extract::{Bearer, Path, Query, given, parsed};
use super::records::forbidden_by_turn;
use crate::ladders::GameFilter;
use crate::net::limits::Address;
use crate::support::errors::bad_message;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(ladder))
        .routes(routes!(ladder_bot))
        .routes(routes!(ladder_games))
        .routes(routes!(ladder_game))
}

/// Gets a game's ladder.
#[utoipa::path(get, path = "/api/ladders/{game}", params(("game" = String, Path)),
    responses((status = 200, description = "The table.", body = ref("#/components/schemas/Ladder"))))]
async fn ladder(
    State(app): State<App>,
    Path(game): Path<String>,
    Extension(client): Extension<Address>,
) -> ApiResult<Response> {
    let (game, ladders) = (on_offer(&app, &game)?, app.ladders.clone());
    let state = ladders.state(game).await?;
    app.workers.take(client).await.json(move || ladders.table(game, &state)).await
}

/// Gets a bot's versions on a ladder, with how they compare and whom they have met.
#[utoipa::path(get, path = "/api/ladders/{game}/bots/{bot}", params(("game" = String, Path), ("bot" = String, Path)),
    responses((status = 200, description = "The versions.", body = ref("#/components/schemas/LadderBot"))))]
async fn ladder_bot(
    State(app): State<App>,
    Path((game, bot)): Path<(String, String)>,
    Extension(client): Extension<Address>,
) -> ApiResult<Response> {
    let state = app.ladders.state(on_offer(&app, &game)?).await?;
    let bot = bot.parse().map_err(|_| not_on_the_ladder())?;
    let found = app.workers.take(client).await.run(move || state.bot(bot)).await?.ok_or_else(not_on_the_ladder)?;
    app.workers.take(client).await.json(|| found).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Only this version's.
    version: Option<String>,
    /// Only those that it `won`, that were `drawn`, or that it `lost`.
    result: Option<String>,
}

/// Lists the games of a bot that a ladder still keeps.
#[utoipa::path(get, path = "/api/ladders/{game}/bots/{bot}/games",
    params(("game" = String, Path), ("bot" = String, Path), Filter),
    responses((status = 200, description = "The games.", body = ref("#/components/schemas/LadderGames"))))]
async fn ladder_games(
    State(app): State<App>,
    Path((game, bot)): Path<(String, String)>,
    Query(filter): Query<Filter>,
) -> ApiResult<Json<LadderGames>> {
    let game = on_offer(&app, &game)?;
    let result = match given(&filter.result) {
        None => None,
        Some("won") => Some(Ordering::Greater),
        Some("drawn") => Some(Ordering::Equal),
        Some("lost") => Some(Ordering::Less),
        Some(_) => return Err(bad_message("result: expected won, drawn or lost").into()),
    };
    let version = parsed(&filter.version, "version: expected a whole number")?;
    let filter = GameFilter { bot: bot.parse().map_err(|_| not_on_the_ladder())?, version, result };
    Ok(Json(LadderGames::new(app.ladders.games(game, filter).await?.ok_or_else(not_on_the_ladder)?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Viewer {
    /// In a game file: `0` or `1` for that seat's views. By default those of the caller's bot, or else a spectator's.
    seat: Option<String>,
}

/// Gets one of a ladder's games, with the logs of the caller's own bots.
#[utoipa::path(get, path = "/api/ladders/{game}/games/{id}",
    params(("game" = String, Path), ("id" = String, Path), Viewer), security((), ("token" = [])),
    responses((status = 200, description = "The game.", body = ref("#/components/schemas/LadderReplay"))))]
async fn ladder_game(
    State(app): State<App>,
    caller: Option<Bearer>,
    Path((game, id)): Path<(String, String)>,
    Query(viewer): Query<Viewer>,
    Extension(client): Extension<Address>,
) -> ApiResult<Response> {
    const NO_SEAT: &str = "seat: expected 0 or 1";
    let (game, caller) = (on_offer(&app, &game)?, caller.map(|Bearer(caller)| caller.player.id));
    let seat =
        parsed::<u8>(&viewer.seat, NO_SEAT)?.map(Seat::try_from).transpose().map_err(|_| bad_message(NO_SEAT))?;
    let missing = || ApiError::not_found("this ladder has no such game, or no longer keeps it");
    let found = app.ladders.replay(game, id.parse().map_err(|_| missing())?, caller, seat).await?;
    let (mut replay, end) = found.ok_or_else(missing)?;
    let describe = move || {
        replay.forbidden_by_turn = forbidden_by_turn(&end);
        replay
    };
    app.workers.take(client).await.json(describe).await
}

fn on_offer(app: &App, game: &str) -> ApiResult<GameKind> {
    app.services.games.named(game).map_err(|error| ApiError { status: StatusCode::NOT_FOUND, error })
}

fn not_on_the_ladder() -> ApiError {
    ApiError::not_found("this ladder has no such bot or version")
}
