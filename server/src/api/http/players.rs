//! Rankings and profiles.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use boardwire_games::GameId;
use boardwire_protocol::api::{Players, Profile, Rankings, RatingHistory};
use boardwire_protocol::{ErrorCode, Player};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::{ApiError, ApiResult};
use super::extract::{Bearer, Path, Query};
use super::paging::Paging;
use crate::accounts::{self, name_key};
use crate::support::errors::{bad_message, no_such_player};
use crate::support::time::UnixMs;

const RATING_POINTS: usize = 500;
const PLAYERS_FOUND: usize = 20;
/// If hiding banned players leaves a page short, this many more ranks are read at a time.
const REFILL_RANKS: usize = 200;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(rankings))
        .routes(routes!(search_players))
        .routes(routes!(profile))
        .routes(routes!(rating_history))
}

/// Ranks everyone who has played this game rated.
#[utoipa::path(get, path = "/api/rankings/{game}", params(("game" = String, Path), Paging),
    responses((status = 200, description = "A page of the ranking.", body = ref("#/components/schemas/Rankings"))))]
async fn rankings(
    State(app): State<App>,
    Path(game): Path<String>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Rankings>> {
    let (game, page) = (game_in_path(&app, &game).await?, paging.page()?);
    let (mut listed, mut below, mut asked) = (Vec::new(), page.before, page.wanted());
    while listed.len() < page.wanted() {
        let ranked = app.services.store.rankings(game, below, asked).await?;
        let is_the_end = ranked.len() < asked;
        (below, asked) = (ranked.last().map(|(rank, _)| *rank), REFILL_RANKS);
        listed.extend(ranked.into_iter().filter(|(_, ranking)| !app.limits.sanctions.hides(&ranking.player)));
        if is_the_end {
            break;
        }
    }
    listed.truncate(page.wanted());
    let (rankings, next) = page.cut(listed);
    Ok(Json(Rankings::new(rankings, next)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Part of a name, in any letter case.
    #[param(required = true)]
    search: Option<String>,
}

/// Finds players by part of their name, among those with a game that the caller may list.
#[utoipa::path(get, path = "/api/players", params(Search), security((), ("token" = [])),
    responses((status = 200, description = "Up to 20 of them.", body = ref("#/components/schemas/Players"))))]
async fn search_players(
    State(app): State<App>,
    viewer: Option<Bearer>,
    Query(query): Query<Search>,
) -> ApiResult<Json<Players>> {
    let part = name_key(&query.search.unwrap_or_default());
    if part.is_empty() {
        return Err(bad_message("search: expected part of a name").into());
    }
    let (store, viewer) = (&app.services.store, viewer.map(|Bearer(caller)| caller.player.id));
    let mut found = store.search_accounts(&part, viewer, PLAYERS_FOUND).await?;
    found.extend(store.recent_guests(viewer).await?.into_iter().filter(|guest| name_key(&guest.name).contains(&part)));
    found.retain(|player| !app.limits.sanctions.hides(player));
    found.sort_by_key(|player| player.name.chars().count());
    found.truncate(PLAYERS_FOUND);
    Ok(Json(Players::new(found)))
}

/// Gets a player's ratings and totals.
#[utoipa::path(get, path = "/api/players/{name}",
    params(("name" = String, Path, description = "An account's name, or any player's id.")),
    responses((status = 200, description = "The profile.", body = ref("#/components/schemas/Profile"))))]
async fn profile(State(app): State<App>, Path(name): Path<String>) -> ApiResult<Json<Profile>> {
    let (player, created_at) = player_in_path(&app, &name).await?;
    let totals = app.services.store.totals(player.id).await?;
    Ok(Json(Profile::new(player, created_at.rfc3339(), totals)))
}

/// Gets a player's rating after each of their last 500 rated games.
#[utoipa::path(get, path = "/api/players/{name}/ratings/{game}", params(("name" = String, Path), ("game" = String, Path)),
    responses((status = 200, description = "The ratings.", body = ref("#/components/schemas/RatingHistory"))))]
async fn rating_history(
    State(app): State<App>,
    Path((name, game)): Path<(String, String)>,
) -> ApiResult<Json<RatingHistory>> {
    let (game, (player, _)) = (game_in_path(&app, &game).await?, player_in_path(&app, &name).await?);
    Ok(Json(RatingHistory::new(app.services.store.rating_history(player.id, game, RATING_POINTS).await?)))
}

pub(super) async fn find_player(app: &App, name_or_id: &str) -> ApiResult<Option<(Player, UnixMs)>> {
    Ok(accounts::find_player(&app.services.store, name_or_id).await?)
}

pub(super) async fn player_in_path(app: &App, name_or_id: &str) -> ApiResult<(Player, UnixMs)> {
    find_player(app, name_or_id).await?.ok_or_else(|| no_such_player().into())
}

async fn game_in_path(app: &App, id: &str) -> ApiResult<GameId> {
    app.services.games.known(id).await.map_err(|error| match error.code {
        ErrorCode::UnknownGame => ApiError { status: StatusCode::NOT_FOUND, error },
        _ => error.into(),
    })
}
