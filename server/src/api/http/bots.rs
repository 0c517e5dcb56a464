//! An account's hosted bots.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use boardwire_protocol::Error;
use boardwire_protocol::api::{
    BotChange, BotCode, BotGames, BotLog, HostedBot, HostedBots, Hosting, NewBot, QueueBot, TryBot,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use uuid::Uuid;

use super::App;
use super::body::Body;
use super::code_body::CodeBody;
use super::error::{ApiError, ApiResult};
use super::extract::{Owner, Path, Query, given};
use super::records::forbidden_by_turn;
use super::workers::Worker;
use crate::domain::hosted_bot::Program;
use crate::support::errors::no_such_bot;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(languages))
        .routes(routes!(bots, create_bot))
        .routes(routes!(bot, change_bot, delete_bot))
        .routes(routes!(add_version))
        .routes(routes!(version))
        .routes(routes!(try_bot))
        .routes(routes!(queue_bot, unqueue_bot))
        .routes(routes!(enter_ladder, leave_ladder))
        .routes(routes!(logs))
        .routes(routes!(log))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Starters {
    /// The game to give starters for.
    game: Option<String>,
}

/// Says which languages this server runs.
#[utoipa::path(get, path = "/api/bots/languages", params(Starters),
    responses((status = 200, description = "The languages.", body = ref("#/components/schemas/Hosting"))))]
async fn languages(State(app): State<App>, Query(query): Query<Starters>) -> ApiResult<Json<Hosting>> {
    let game = given(&query.game).map(|id| app.services.games.named(id)).transpose()?;
    Ok(Json(app.my_bots.hosting(game).await))
}

/// Lists the caller's bots.
#[utoipa::path(get, path = "/api/bots",
    security(("token" = [])),
    responses((status = 200, description = "The bots.", body = ref("#/components/schemas/HostedBots"))))]
async fn bots(State(app): State<App>, Owner(owner): Owner) -> ApiResult<Json<HostedBots>> {
    Ok(Json(HostedBots::new(app.my_bots.list(owner.id).await?)))
}

/// Makes a bot with its first version.
#[utoipa::path(post, path = "/api/bots",
    security(("token" = [])), request_body = ref("#/components/schemas/NewBot"),
    responses((status = 201, description = "The bot.", body = ref("#/components/schemas/HostedBot"))))]
async fn create_bot(
    State(app): State<App>,
    CodeBody(caller, new, _held): CodeBody<NewBot>,
) -> ApiResult<(StatusCode, Json<HostedBot>)> {
    let bot = app.my_bots.create(&caller.player, new, app.accounts.check_again(&caller)).await?;
    Ok((StatusCode::CREATED, Json(bot)))
}

/// Gets a bot.
#[utoipa::path(get, path = "/api/bots/{id}", params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The bot.", body = ref("#/components/schemas/HostedBot"))))]
async fn bot(State(app): State<App>, Owner(owner): Owner, Path(id): Path<String>) -> ApiResult<Json<HostedBot>> {
    Ok(Json(app.my_bots.get(owner.id, bot_id(&id)?).await?))
}

/// Changes a bot's title or description.
#[utoipa::path(patch, path = "/api/bots/{id}", params(("id" = String, Path)),
    security(("token" = [])), request_body = ref("#/components/schemas/BotChange"),
    responses((status = 200, description = "The bot.", body = ref("#/components/schemas/HostedBot"))))]
async fn change_bot(
    State(app): State<App>,
    Owner(owner): Owner,
    Path(id): Path<String>,
    Body(change): Body<BotChange>,
) -> ApiResult<Json<HostedBot>> {
    Ok(Json(app.my_bots.change(&owner, bot_id(&id)?, change).await?))
}

/// Deletes a bot. Its records stay.
#[utoipa::path(delete, path = "/api/bots/{id}", params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = 204, description = "Deleted.")))]
async fn delete_bot(State(app): State<App>, Owner(owner): Owner, Path(id): Path<String>) -> ApiResult<StatusCode> {
    app.my_bots.delete(owner.id, bot_id(&id)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Saves a new version.
#[utoipa::path(post, path = "/api/bots/{id}/versions", params(("id" = String, Path)),
    security(("token" = [])), request_body = ref("#/components/schemas/BotCode"),
    responses((status = 200, description = "The bot.", body = ref("#/components/schemas/HostedBot"))))]
async fn add_version(
    State(app): State<App>,
    Path(id): Path<String>,
    CodeBody(caller, new, _held): CodeBody<BotCode>,
) -> ApiResult<Json<HostedBot>> {
    let (id, program) = (bot_id(&id)?, Program::decode(new.language, new.code).await?);
    Ok(Json(app.my_bots.add_version(caller.player.id, id, program, app.accounts.check_again(&caller)).await?))
}

/// Gets a version's code.
#[utoipa::path(get, path = "/api/bots/{id}/versions/{version}", params(("id" = String, Path), ("version" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The code.", body = ref("#/components/schemas/BotCode"))))]
async fn version(
    State(app): State<App>,
    Owner(owner): Owner,
    Path((id, version)): Path<(String, u32)>,
    worker: Worker,
) -> ApiResult<Response> {
    let bot = app.services.store.own_bot(owner.id, bot_id(&id)?).await?;
    let program = app.services.store.program(bot.player.id, version).await?;
    let program = program.ok_or_else(|| ApiError::not_found("there is no such version, or it is no longer kept"))?;
    worker.json(|| BotCode::from(program)).await
}

/// Plays a whole game against the built-in bot.
#[utoipa::path(post, path = "/api/bots/{id}/try", params(("id" = String, Path)),
    security(("token" = [])), request_body = ref("#/components/schemas/TryBot"),
    responses((status = 200, description = "The game.", body = ref("#/components/schemas/Trial"))))]
async fn try_bot(
    State(app): State<App>,
    Path(id): Path<String>,
    CodeBody(caller, request, _held): CodeBody<TryBot>,
) -> ApiResult<Response> {
    let played = app.my_bots.try_out(caller.player.id, bot_id(&id)?, request).await?;
    let describe = move || {
        let forbidden = forbidden_by_turn(&played.game.position);
        let mut trial = played.describe();
        trial.forbidden_by_turn = forbidden;
        trial
    };
    app.workers.take(caller.address).await.json(describe).await
}

/// Sends a bot to the queue.
#[utoipa::path(put, path = "/api/bots/{id}/queue", params(("id" = String, Path)),
    security(("token" = [])), request_body = ref("#/components/schemas/QueueBot"),
    responses((status = 200, description = "The bot.", body = ref("#/components/schemas/HostedBot"))))]
async fn queue_bot(
    State(app): State<App>,
    Owner(owner): Owner,
    Path(id): Path<String>,
    Body(request): Body<QueueBot>,
) -> ApiResult<Json<HostedBot>> {
    Ok(Json(app.my_bots.queue(owner.id, bot_id(&id)?, Some(request)).await?))
}

/// Takes a bot out of the queue.
#[utoipa::path(delete, path = "/api/bots/{id}/queue", params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The bot.", body = ref("#/components/schemas/HostedBot"))))]
async fn unqueue_bot(
    State(app): State<App>,
    Owner(owner): Owner,
    Path(id): Path<String>,
) -> ApiResult<Json<HostedBot>> {
    Ok(Json(app.my_bots.queue(owner.id, bot_id(&id)?, None).await?))
}

/// Enters a bot on its game's ladder.
#[utoipa::path(put, path = "/api/bots/{id}/ladder", params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The bot.", body = ref("#/components/schemas/HostedBot"))))]
async fn enter_ladder(
    State(app): State<App>,
    Owner(owner): Owner,
    Path(id): Path<String>,
) -> ApiResult<Json<HostedBot>> {
    let id = bot_id(&id)?;
    app.ladders.enter(owner.id, id).await?;
    Ok(Json(app.my_bots.get(owner.id, id).await?))
}

/// Withdraws a bot from its game's ladder.
#[utoipa::path(delete, path = "/api/bots/{id}/ladder", params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The bot.", body = ref("#/components/schemas/HostedBot"))))]
async fn leave_ladder(
    State(app): State<App>,
    Owner(owner): Owner,
    Path(id): Path<String>,
) -> ApiResult<Json<HostedBot>> {
    let id = bot_id(&id)?;
    app.ladders.withdraw(owner.id, id).await?;
    Ok(Json(app.my_bots.get(owner.id, id).await?))
}

/// Lists the games whose logs are kept.
#[utoipa::path(get, path = "/api/bots/{id}/logs", params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The games.", body = ref("#/components/schemas/BotGames"))))]
async fn logs(State(app): State<App>, Owner(owner): Owner, Path(id): Path<String>) -> ApiResult<Json<BotGames>> {
    let bot = app.services.store.own_bot(owner.id, bot_id(&id)?).await?;
    Ok(Json(BotGames::new(app.services.store.bot_games(bot.player.id).await?)))
}

/// Gets the log of a finished game.
#[utoipa::path(get, path = "/api/bots/{id}/logs/{room}", params(("id" = String, Path), ("room" = String, Path)),
    security(("token" = [])),
    responses((status = 200, description = "The log.", body = ref("#/components/schemas/BotLog"))))]
async fn log(
    State(app): State<App>,
    Owner(owner): Owner,
    Path((id, room)): Path<(String, String)>,
) -> ApiResult<Json<BotLog>> {
    let bot = app.services.store.own_bot(owner.id, bot_id(&id)?).await?;
    let missing = || ApiError::not_found("this bot has no log of that game");
    Ok(Json(
        app.services.store.bot_log(bot.player.id, room.parse().map_err(|_| missing())?).await?.ok_or_else(missing)?,
    ))
}

fn bot_id(text: &str) -> Result<Uuid, Error> {
    text.parse().map_err(|_| no_such_bot())
}
