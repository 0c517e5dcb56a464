use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use boardwire_protocol::{Error, ErrorCode};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::ApiResult;
use super::extract::{Bearer, Path, Query};
use super::imports::{ImportQuery, Upload};
use super::records::find_record;
use crate::net::limits::Address;
use crate::rooms::room_of_record;
use crate::support::errors::bad_message;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(review_record)).routes(routes!(review_file))
}

/// Reviews a finished game. The answer waits its turn in a short queue, which can take most of a minute.
#[utoipa::path(get, path = "/api/records/{room}/review", params(("room" = String, Path)),
    responses((status = 200, description = "The review.", body = ref("#/components/schemas/Review"))))]
async fn review_record(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    Path(id): Path<String>,
) -> ApiResult<Response> {
    let missing = "there is no finished game with that id, and a game in progress cannot be reviewed";
    let permit = app.reads.take(client).await?;
    let record = find_record(&app, &id, missing).await?;
    if record.settings.is_of_a_file() {
        return Err(bad_message("only built-in games can be reviewed, and this one is from a game file").into());
    }
    let room = room_of_record(&*app.services.store, &app.services.games, record).await?;
    drop(permit);
    Ok(Json(app.reviews.review(room.position().clone(), client).await?).into_response())
}

/// Reviews the game in a record file, read as by /api/imports. Refused with the token of a player who has a seat.
#[utoipa::path(post, path = "/api/reviews", params(ImportQuery), security((), ("token" = [])),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, description = "The review.", body = ref("#/components/schemas/Review"))))]
async fn review_file(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    caller: Option<Bearer>,
    Query(query): Query<ImportQuery>,
    file: Upload,
) -> ApiResult<Response> {
    // The file could be the game that they are playing, mirrored or with a move added.
    if let Some(Bearer(caller)) = caller
        && !app.services.rooms_of(caller.player.id).await?.is_empty()
    {
        return Err(Error::new(ErrorCode::AlreadyPlaying, "a file cannot be reviewed while you are in a game").into());
    }
    let position = query.position(&app, file).await?;
    Ok(Json(app.reviews.review(position, client).await?).into_response())
}
