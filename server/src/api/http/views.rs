//! A finished game file's positions, so that a client can replay it without having its rules.

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use boardwire_games::{GameKind, Seat};
use boardwire_protocol::Error;
use boardwire_protocol::api::Views;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::ApiResult;
use super::extract::{Path, Query, given};
use super::records::find_record;
use crate::catalogue::threads::{Lane, run_rules};
use crate::domain::room::{Record, turn_view};
use crate::rooms::game_of;
use crate::support::errors::{bad_message, unavailable};

/// A page ends with the position that takes it past this size.
const PAGE_BYTES: usize = 512 << 10;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(views))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ViewsQuery {
    /// `0` or `1`. Without it, the views are a spectator's.
    seat: Option<String>,
    /// The number of turns completed in the first position. The default is 0.
    from: Option<String>,
}

/// Gets each position of a finished game from a game file, as one seat or a spectator saw it.
#[utoipa::path(get, path = "/api/records/{room}/views", params(("room" = String, Path), ViewsQuery),
    responses((status = 200, description = "A page of positions.", body = ref("#/components/schemas/Views"))))]
async fn views(State(app): State<App>, Path(id): Path<String>, Query(query): Query<ViewsQuery>) -> ApiResult<Response> {
    let seat = |text: &str| text.parse::<u8>().ok().and_then(|number| Seat::try_from(number).ok());
    let viewer = given(&query.seat).map(|text| seat(text).ok_or_else(|| bad_message("seat: expected 0 or 1")));
    let from = given(&query.from).map(|text| text.parse().map_err(|_| bad_message("from: expected a number of turns")));
    let (viewer, from) = (viewer.transpose()?, from.transpose()?.unwrap_or(0));

    let record = find_record(&app, &id, "there is no finished game with that id").await?;
    if !record.settings.is_of_a_file() {
        return Err(bad_message("only a game file has views; this game is replayed from its history").into());
    }
    let game = game_of(&app.services.games, &record.settings).await?;
    let encode = move || serde_json::to_vec(&page(game, &record, viewer, from)?).map_err(|_| unavailable());
    let encoded = run_rules(game, Lane::Replay, encode).await.ok_or_else(unavailable)??;
    Ok(([(header::CONTENT_TYPE, "application/json")], encoded).into_response())
}

/// The views end early if the file fails as it is replayed.
fn page(game: GameKind, record: &Record, viewer: Option<Seat>, from: u32) -> Result<Views, Error> {
    let (mut position, mut turns) = (record.settings.empty_position(game)?, record.history.iter());
    let (mut views, mut bytes) = (Vec::new(), 0);
    while position.fault().is_none() {
        if bytes > PAGE_BYTES {
            return Ok(Views::new(views, Some(position.turn())));
        }
        if let Some(view) = turn_view(&position, viewer).filter(|view| view.turn >= from) {
            bytes += serde_json::to_vec(&view).map_or(0, |json| json.len());
            views.push(view);
        }
        if turns.next().is_none_or(|&turn| position.play(turn).is_err()) {
            break;
        }
    }
    Ok(Views::new(views, None))
}
