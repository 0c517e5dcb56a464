//! What there is to play and to watch: the server's settings, its games, its public rooms and queues, and the
//! caller's invitations.

use axum::Json;
use axum::extract::State;
use boardwire_protocol::api::{GameInfo, Games, Invitations, QueueSummary, Rooms, ServerInfo};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::ApiResult;
use super::extract::{Bearer, Query, game_filter};
use super::paging::Paging;

/// Each time control has its own queue, so there can be as many queues as players.
const MAX_QUEUES_LISTED: usize = 200;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(server))
        .routes(routes!(games))
        .routes(routes!(rooms))
        .routes(routes!(invitations))
}

/// Says how this server is set up.
#[utoipa::path(get, path = "/api/server",
    responses((status = 200, description = "Its settings.", body = ref("#/components/schemas/ServerInfo"))))]
async fn server(State(app): State<App>) -> Json<ServerInfo> {
    let chat_length = app.limits.settings.max_chat_length as u32;
    let mut info =
        ServerInfo::new(env!("CARGO_PKG_VERSION").into(), app.accounts.registration_policy.mode, chat_length);
    info.chat = app.limits.settings.chat;
    Json(info)
}

/// Lists the games.
#[utoipa::path(get, path = "/api/games",
    responses((status = 200, description = "Every game.", body = ref("#/components/schemas/Games"))))]
async fn games(State(app): State<App>) -> Json<Games> {
    Json(Games::new(app.services.games.list().iter().copied().map(GameInfo::from).collect()))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct RoomFilter {
    /// Only this game.
    game: Option<String>,
}

/// Lists the seats that are reserved for you. A socket is also told of them, but not when it has heard them all.
#[utoipa::path(get, path = "/api/invitations", security(("token" = [])),
    responses((status = 200, description = "Those that still hold.", body = ref("#/components/schemas/Invitations"))))]
async fn invitations(State(app): State<App>, Bearer(caller): Bearer) -> ApiResult<Json<Invitations>> {
    let open = app.services.store.invitations_of(&[caller.player.id]).await?;
    Ok(Json(Invitations::new(open.into_iter().map(|(_, invitation)| invitation).collect())))
}

/// Lists public rooms, and how many are queueing for what.
#[utoipa::path(get, path = "/api/rooms", params(RoomFilter, Paging),
    responses((status = 200, description = "A page of rooms.", body = ref("#/components/schemas/Rooms"))))]
async fn rooms(
    State(app): State<App>,
    Query(filter): Query<RoomFilter>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Rooms>> {
    let (game, page) = (game_filter(&app, &filter.game).await?, paging.page()?);
    let (mut rooms, next) = page.cut(app.services.coordinator.public_rooms(game, page.before, page.wanted()).await?);
    rooms.retain(|room| !room.players.iter().flatten().any(|player| app.limits.sanctions.hides(player)));

    let mut queues = app.services.coordinator.queue_lengths().await?;
    queues.retain(|(seek, _)| game.is_none_or(|game| game == seek.game));
    queues.sort_unstable_by_key(|&(seek, waiting)| (std::cmp::Reverse(waiting), seek));
    let queues = queues.into_iter().take(MAX_QUEUES_LISTED).map(|(seek, waiting)| {
        let mut queue = QueueSummary::new(seek.game.to_string(), seek.clock, seek.rated, waiting as u32);
        queue.opening_rule = seek.opening_rule;
        queue
    });
    Ok(Json(Rooms::new(rooms, queues.collect(), next)))
}
