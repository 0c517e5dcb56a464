//! Record files that people upload, with bounds on the memory that they hold. Nothing of them is stored.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequest, Request, State};
use axum::response::{IntoResponse, Response};
use boardwire_games::import::{self, Imported, Options};
use boardwire_games::{Position, Rows};
use boardwire_protocol::api::{FileRefusal, ImportedGame};
use serde::Deserialize;
use tokio::sync::Mutex;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::error::{ApiError, ApiResult};
use super::extract::{Query, client, given, parsed};
use super::records::forbidden_by_turn;
use super::{App, body};
use crate::net::limits::{Limits, Slot, Slots};
use crate::support::errors::{bad_message, unavailable};

const MAX_MIB: usize = 1;
const FILES_AT_ONCE: usize = 128;
const FILES_PER_ADDRESS: usize = 48;
const RETRY_MS: u32 = 1_000;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(import_game))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ImportQuery {
    /// The rules to read the moves by. By default the file's, or else a guess.
    game: Option<String>,
    /// The board's size, for a file that gives none.
    size: Option<String>,
    /// Which of the file's games, from 0.
    index: Option<String>,
    /// Where row 1 is in a position string, and in the names that a refusal gives to cells: `top`, the default, or `bottom`.
    rows: Option<String>,
}

/// Reads a game of the gomoku family from SGF, a .psq, .rif, .rec or PlayOK record or a position string, or any game
/// from a record's JSON. The file may have up to 1 MiB.
#[utoipa::path(post, path = "/api/imports", params(ImportQuery),
    request_body(content = String, content_type = "application/octet-stream"),
    responses(
        (status = 200, description = "The game.", body = ref("#/components/schemas/ImportedGame")),
        (status = 400, description = "A refusal, which is a FileRefusal if the file itself is at fault.",
            body = ref("#/components/schemas/Refusal")),
    ))]
async fn import_game(State(app): State<App>, Query(query): Query<ImportQuery>, file: Upload) -> ApiResult<Response> {
    let options = query.options(&app)?;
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
    game.opening_rule = position.opening_rule();
    game.opening_steps = game.opening_rule.map(|_| position.opening_steps().into());
    game.rows = imported.rows;
    game.rules_are_guessed = imported.rules_are_guessed;
    game.names = imported.players;
    game.result = imported.outcome;
    game.forbidden_move = imported.forbidden_move;
    game.left_out = imported.left_out;
    game
}

impl ImportQuery {
    pub(super) async fn position(&self, app: &App, file: Upload) -> ApiResult<Position> {
        let options = self.options(app)?;
        let read = file.read(move |bytes| import::game(bytes, &options)).await?;
        Ok(read.map_err(|error| bad_message(error.to_string()))?.position)
    }

    fn options(&self, app: &App) -> ApiResult<Options> {
        let named = given(&self.game).and_then(|id| app.services.games.named(id).ok());
        if let Some(game) = named.filter(|game| game.version().is_some()) {
            let why = format!("game: only built-in games can be imported or reviewed, and {game} is from a game file");
            return Err(bad_message(why).into());
        }
        let mut options = Options::default();
        options.game = given(&self.game).map(str::parse).transpose()?;
        options.size = parsed(&self.size, "size: expected a whole number")?;
        options.index = parsed(&self.index, "index: expected a whole number from 0")?.unwrap_or(0);
        options.rows = match given(&self.rows) {
            None | Some("top") => Rows::Top,
            Some("bottom") => Rows::Bottom,
            Some(_) => return Err(bad_message("rows: expected top or bottom").into()),
        };
        Ok(options)
    }
}

pub(super) struct Uploads {
    slots: Arc<Slots>,
    /// Held while a file is read.
    reader: Arc<Mutex<()>>,
}

impl Uploads {
    pub(super) fn new(limits: &Limits) -> Uploads {
        Uploads { slots: limits.slots(FILES_AT_ONCE, FILES_PER_ADDRESS), reader: Arc::default() }
    }
}

/// A file of any type as the whole body.
pub(super) struct Upload {
    bytes: Vec<u8>,
    reader: Arc<Mutex<()>>,
    slot: Slot,
}

impl Upload {
    /// Runs `read` off the runtime, and on one file at a time, since a large one takes a while.
    async fn read<T: Send + 'static>(self, read: impl FnOnce(&[u8]) -> T + Send + 'static) -> ApiResult<T> {
        let guard = self.reader.lock_owned().await;
        let parsing = tokio::task::spawn_blocking(move || {
            let _held = (guard, self.slot);
            read(&self.bytes)
        });
        Ok(parsing.await.map_err(|_| unavailable())?)
    }
}

impl FromRequest<App> for Upload {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<Upload> {
        let slot = app.uploads.slots.take(client(request.extensions())?).map_err(|full| {
            full.error("uploads", "too many files are being read", "files at once from your address", RETRY_MS)
        })?;
        let too_large = || format!("the file is larger than {MAX_MIB} MiB");
        let bytes = body::read(request, app, MAX_MIB << 20, app.limits.settings.times.body_timeout, too_large).await?;
        Ok(Upload { bytes, reader: app.uploads.reader.clone(), slot })
    }
}
