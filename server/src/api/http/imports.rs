//! Record files that people upload. Nothing of them is stored.

use axum::Json;
use axum::response::{IntoResponse, Response};
use boardwire_games::Position;
use boardwire_games::import::{self, Imported, Options};
use boardwire_protocol::api::{FileRefusal, ImportedGame};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::error::{ApiError, ApiResult};
use super::extract::{Query, given, parsed};
use super::records::forbidden_by_turn;
use super::upload::Upload;
use crate::support::errors::bad_message;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(import_game))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Reading {
    /// The rules to read the moves by. By default the file's, or else a guess.
    game: Option<String>,
    /// The board's size, for a file that gives none.
    size: Option<String>,
    /// Which of the file's games, from 0.
    index: Option<String>,
}

/// Reads a game of the gomoku family from SGF, a .psq or a position string, or any game from a record's JSON.
/// The file may have up to 1 MiB.
#[utoipa::path(post, path = "/api/imports", params(Reading),
    request_body(content = String, content_type = "application/octet-stream"),
    responses(
        (status = 200, description = "The game.", body = ref("#/components/schemas/ImportedGame")),
        (status = 400, description = "A refusal, which is a FileRefusal if the file itself is at fault.",
            body = ref("#/components/schemas/Refusal")),
    ))]
async fn import_game(Query(reading): Query<Reading>, file: Upload) -> ApiResult<Response> {
    let options = reading.options()?;
    let read = file.read(move |bytes| import::game(bytes, &options).map(describe)).await?;
    Ok(match read.map_err(FileRefusal::from) {
        Ok(game) => Json(game).into_response(),
        Err(details) => ApiError::from(details.refusal.clone()).respond_with(Json(details)),
    })
}

fn describe(imported: Imported) -> ImportedGame {
    let position = &imported.position;
    let (id, games) = (position.kind().id().into(), imported.games_in_file as u32);
    let mut game = ImportedGame::new(id, position.board(), position.history().to_vec(), games);
    game.forbidden_by_turn = forbidden_by_turn(position);
    game.rules_are_guessed = imported.rules_are_guessed;
    game.names = imported.players;
    game.result = imported.outcome;
    game.forbidden_move = imported.forbidden_move;
    game.left_out = imported.left_out;
    game
}

impl Reading {
    pub(super) async fn position(&self, file: Upload) -> ApiResult<Position> {
        let options = self.options()?;
        let read = file.read(move |bytes| import::game(bytes, &options)).await?;
        Ok(read.map_err(|error| bad_message(error.to_string()))?.position)
    }

    fn options(&self) -> ApiResult<Options> {
        let mut options = Options::default();
        options.game = given(&self.game).map(str::parse).transpose()?;
        options.size = parsed(&self.size, "size: expected a whole number")?;
        options.index = parsed(&self.index, "index: expected a whole number from 0")?.unwrap_or(0);
        Ok(options)
    }
}
