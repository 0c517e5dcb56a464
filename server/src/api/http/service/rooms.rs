use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use boardwire_games::Seat;
use boardwire_protocol::api::{NewServiceRoom, ServiceRoom};
use boardwire_protocol::request::Create;
use boardwire_protocol::{Error, ErrorCode, RoomId};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::http::App;
use crate::api::http::body::Body;
use crate::api::http::error::ApiResult;
use crate::domain::room::{Occupant, Origin, RoomKey, Settings};
use crate::support::errors::{account_required, bad_message, check_identifier, upgrade_under_way};

const REFERENCE_CHARS: usize = 128;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(open_service_room))
}

/// Arranges a game. Both players are invited, and it starts when both have joined.
#[utoipa::path(post, path = "/api/service/rooms", security(("service_key" = [])),
    request_body = ref("#/components/schemas/NewServiceRoom"),
    responses((status = 201, description = "The new room, or the one that already has this `reference`.",
        body = ref("#/components/schemas/ServiceRoom"))))]
async fn open_service_room(
    State(app): State<App>,
    Body(new): Body<NewServiceRoom>,
) -> ApiResult<(StatusCode, Json<ServiceRoom>)> {
    let room = match new.reference.clone() {
        Some(reference) => open_once(&app, new, RoomKey::reference(reference)).await?,
        None => open(&app, new, None).await?,
    };
    Ok((StatusCode::CREATED, Json(ServiceRoom::new(room))))
}

async fn open_once(app: &App, new: NewServiceRoom, key: RoomKey) -> Result<RoomId, Error> {
    check_identifier("reference", &key.text, REFERENCE_CHARS)?;
    let store = &app.services.store;
    if let Some(room) = store.room_with_key(&key).await? {
        return Ok(room);
    }
    match open(app, new, Some(key.clone())).await {
        // The store refuses the room if another call has used the reference meanwhile.
        Err(error) => store.room_with_key(&key).await?.ok_or(error),
        opened => opened,
    }
}

async fn open(app: &App, new: NewServiceRoom, key: Option<RoomKey>) -> Result<RoomId, Error> {
    let mut create = Create::new(new.game.clone());
    (create.clock, create.rated, create.public) = (new.clock, new.rated, new.public);
    create.opening_rule = new.opening_rule;
    let settings = Settings::for_invite(app.services.games.named(&new.game)?, &create, Seat::First, rand::random())?;
    let settings = Settings { origin: Origin::Service, key: key.map(Box::new), ..settings };
    if new.players[0] == new.players[1] {
        return Err(bad_message("players: expected two different players"));
    }
    let players = [invitee(app, &new, Seat::First).await?, invitee(app, &new, Seat::Second).await?];
    let is_upgraded = app.services.store.keep_out_old_nodes().await?;
    is_upgraded.then_some(()).ok_or_else(|| upgrade_under_way("arranged games"))?;
    app.services.coordinator.open_reserved(settings, players).await
}

async fn invitee(app: &App, new: &NewServiceRoom, seat: Seat) -> Result<Occupant, Error> {
    let (id, index) = (new.players[seat], seat.index());
    let unknown = || Error::new(ErrorCode::NotFound, format!("players[{index}]: there is no player with the id {id}"));
    let (player, _) = app.services.store.find_player(Some(id), "").await?.ok_or_else(unknown)?;
    app.accounts.check_not_banned(&player).await?;
    let invitee = Occupant::new(&player, None);
    if invitee.is_server_bot() {
        return Err(bad_message(format!("players[{index}]: {} is run by the server, and cannot join", player.name)));
    } else if new.rated == Some(true) && player.guest {
        return Err(account_required());
    }
    Ok(invitee)
}
