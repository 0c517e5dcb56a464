use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use boardwire_games::{Family, Position};
use boardwire_protocol::api::AnalysisRequest;
use boardwire_protocol::{Error, ErrorCode};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::body::Body;
use super::error::ApiResult;
use super::extract::{Bearer, Path, Query};
use super::imports::{ImportQuery, Upload};
use super::records::find_record;
use crate::accounts::Caller;
use crate::net::limits::Address;
use crate::rooms::room_of_record;
use crate::support::errors::bad_message;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(review_record)).routes(routes!(review_file)).routes(routes!(analyse))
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
    if let Some(Bearer(caller)) = caller {
        check_has_no_seat(&app, &caller, "a file cannot be reviewed while you are in a game").await?;
    }
    let position = query.position(&app, file).await?;
    Ok(Json(app.reviews.review(position, client).await?).into_response())
}

/// Finds the best few moves and any forced win in a position of gomoku or renju, in about a second. It waits in the
/// queue of reviews, and is refused to a player who has a seat.
#[utoipa::path(post, path = "/api/analysis", security(("token" = [])),
    request_body = ref("#/components/schemas/AnalysisRequest"),
    responses((status = 200, description = "The analysis.", body = ref("#/components/schemas/Analysis"))))]
async fn analyse(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    Bearer(caller): Bearer,
    Body(request): Body<AnalysisRequest>,
) -> ApiResult<Response> {
    check_has_no_seat(&app, &caller, "a position cannot be analysed while you are in a game, or waiting in a room")
        .await?;
    let game = app.services.games.named(&request.game)?;
    if game.family() != Family::Gomoku {
        return Err(bad_message(format!("only gomoku, gomoku-standard and renju can be analysed, not {game}")).into());
    }
    let start = game.layout(request.size, 0).and_then(|layout| Position::new(game, layout));
    let mut position = start.map_err(|why| bad_message(format!("size: {why}")))?.with_passes();
    for (&chosen, number) in request.moves.iter().zip(1..) {
        position.play_next(chosen).map_err(|why| Error::new(Error::from(why).code, format!("move {number}: {why}")))?;
    }
    Ok(Json(app.reviews.analyse(position, client).await?).into_response())
}

/// What they ask about could be the game that they are playing, mirrored or with a move added.
async fn check_has_no_seat(app: &App, caller: &Caller, refusal: &str) -> Result<(), Error> {
    let rooms = app.services.rooms_of(caller.player.id).await?;
    rooms.is_empty().then_some(()).ok_or_else(|| Error::new(ErrorCode::AlreadyPlaying, refusal))
}
