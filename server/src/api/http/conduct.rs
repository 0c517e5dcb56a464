//! What a player can do about another: block them, or report them to the operator.

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use boardwire_protocol::api::{NewReport, Players, Report};
use boardwire_protocol::{Error, Player, RoomId};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use uuid::Uuid;

use super::App;
use super::body::Body;
use super::error::ApiResult;
use super::extract::{Bearer, Path, given};
use super::players::player_in_path;
use crate::accounts::name_key;
use crate::domain::blocks::MOST_BLOCKS;
use crate::net::connection::Signal;
use crate::net::limits::Address;
use crate::store::{Complaint, Filing, MOST_REPORTS_A_DAY};
use crate::support::errors::{bad_message, limit_reached, no_such_room, one_line, unavailable};
use crate::support::time::UnixMs;

const REASON_CHARS: usize = 500;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(blocks)).routes(routes!(block, unblock)).routes(routes!(report))
}

/// Lists the players whom you have blocked, the latest first.
#[utoipa::path(get, path = "/api/blocks", security(("token" = [])),
    responses((status = 200, description = "All of them.", body = ref("#/components/schemas/Players"))))]
async fn blocks(State(app): State<App>, Bearer(caller): Bearer) -> ApiResult<Json<Players>> {
    Ok(Json(Players::new(app.services.store.players_blocked_by(caller.player.id).await?)))
}

/// Blocks a player. You no longer see their chat, and the two of you cannot challenge each other or be paired.
#[utoipa::path(put, path = "/api/blocks/{player}", security(("token" = [])),
    params(("player" = String, Path, description = "Any player's id, or an account's name.")),
    responses((status = 204, description = "Blocked.")))]
async fn block(State(app): State<App>, Bearer(caller): Bearer, Path(player): Path<String>) -> ApiResult<StatusCode> {
    let (blocker, blocked) = (caller.player.id, someone_else(&app, &caller.player, &player).await?.id);
    let services = app.services.clone();
    let full = || limit_reached(format!("you may block {MOST_BLOCKS} players; unblock one first"));
    let add = async move {
        services.store.block(blocker, blocked, UnixMs::now()).await?.then_some(()).ok_or_else(full)?;
        // A challenge that outlasts a failure here cannot be accepted, and its room closes in time.
        for (invited, invitation) in services.store.invitations_of(&[blocker, blocked]).await.unwrap_or_default() {
            if invitation.challenge && [blocker, blocked].contains(&invitation.opponent.id) {
                let seat = if invited == blocker { invitation.seat } else { invitation.seat.other() };
                services.coordinator.signal(invitation.room, Signal::Blocked(seat)).await.ok();
            }
        }
        Ok(())
    };
    change_blocks(&app, blocker, add).await
}

/// Ends a block, if there is one.
#[utoipa::path(delete, path = "/api/blocks/{player}", security(("token" = [])),
    params(("player" = String, Path, description = "Any player's id, or an account's name.")),
    responses((status = 204, description = "Not blocked.")))]
async fn unblock(State(app): State<App>, Bearer(caller): Bearer, Path(player): Path<String>) -> ApiResult<StatusCode> {
    let (blocker, blocked) = (caller.player.id, player_in_path(&app, &player).await?.0.id);
    let store = app.services.store.clone();
    change_blocks(&app, blocker, async move { Ok(store.unblock(blocker, blocked).await?) }).await
}

/// It is spawned, so that a cancelled request cannot leave the player's connections with the old list.
async fn change_blocks(
    app: &App,
    blocker: Uuid,
    write: impl Future<Output = Result<(), Error>> + Send + 'static,
) -> ApiResult<StatusCode> {
    let coordinator = app.services.coordinator.clone();
    let changing = tokio::spawn(async move {
        write.await?;
        coordinator.note_blocks_changed(blocker).await
    });
    changing.await.map_err(|_| unavailable())??;
    Ok(StatusCode::NO_CONTENT)
}

/// Reports a player to the server's operator, with the room's chat.
#[utoipa::path(post, path = "/api/reports", security(("token" = [])), request_body = ref("#/components/schemas/NewReport"),
    responses((status = 201, description = "The report is stored.", body = ref("#/components/schemas/Report"))))]
async fn report(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    Bearer(caller): Bearer,
    Body(report): Body<NewReport>,
) -> ApiResult<(StatusCode, Json<Report>)> {
    let reason = one_line("reason", &report.reason, REASON_CHARS)?;
    if reason.is_empty() {
        return Err(bad_message("reason is empty; say what happened").into());
    }
    let room = given(&report.room).map(str::parse).transpose().map_err(|_| no_such_room())?;
    let player = match deleted_speaker(&app, room, &report.player).await? {
        Some(deleted) => deleted,
        None => someone_else(&app, &caller.player, &report.player).await?,
    };
    app.limits.reports.take(client)?;
    let complaint = Complaint { reporter: caller.player.id, player, room, reason };
    match app.services.store.file_report(complaint, UnixMs::now()).await? {
        Filing::Filed(id) => Ok((StatusCode::CREATED, Json(Report::new(id)))),
        Filing::NoSuchRoom => Err(no_such_room().into()),
        Filing::TooMany => Err(limit_reached(format!("you may make {MOST_REPORTS_A_DAY} reports a day")).into()),
    }
}

/// It comes before any account that has taken the name since.
async fn deleted_speaker(app: &App, room: Option<RoomId>, name_or_id: &str) -> ApiResult<Option<Player>> {
    let Some(room) = room else { return Ok(None) };
    let is_meant = |it: &Player| name_or_id.parse() == Ok(it.id) || name_key(&it.name) == name_key(name_or_id);
    Ok(app.services.store.deleted_speakers(room).await?.into_iter().find(is_meant))
}

async fn someone_else(app: &App, caller: &Player, name_or_id: &str) -> ApiResult<Player> {
    let (player, _) = player_in_path(app, name_or_id).await?;
    if player.id == caller.id { Err(bad_message("that player is you").into()) } else { Ok(player) }
}
