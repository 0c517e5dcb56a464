//! Tic-tac-toe in plain text against the perfect bot, for a browser's address bar or bare `curl`.

mod games;

use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use boardwire_games::{Cell, Level, Position, Seat};
use boardwire_protocol::{Error, ErrorCode, RoomId};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(super) use games::PlainGames;

use super::App;
use super::error::{ApiError, ApiResult, plain_text};
use super::extract::{Query, given, parsed};
use crate::net::limits::Address;
use crate::support::errors::{bad_message, unavailable};
use crate::support::time::UnixMs;
use games::empty_board;

const COOKIE: &str = "boardwire_game";
/// Tic-tac-toe is solved in far less.
const BOT_BUDGET: Duration = Duration::from_millis(50);

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(start)).routes(routes!(make_move))
}

/// Starts a game of tic-tac-toe in which you are X and move first.
#[utoipa::path(get, path = "/start", responses((status = 200, description = "The empty board.", body = String)))]
async fn start(State(app): State<App>, Extension(client): Extension<Address>) -> axum::response::Result<Response> {
    app.limits.rooms.take(client).map_err(plain_text)?;
    let id = app.plain_games.add(client, UnixMs::now()).await.map_err(plain_text)?;
    let cookie = format!("{COOKIE}={id}; Path=/move; HttpOnly; SameSite=Lax");
    Ok(([(header::SET_COOKIE, cookie)], describe(&empty_board(), id)).into_response())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct MoveQuery {
    /// From 0 at the top to 2.
    #[param(value_type = u8, maximum = 2)]
    row: Option<String>,
    /// From 0 at the left to 2.
    #[param(value_type = u8, maximum = 2)]
    col: Option<String>,
    /// From the reply to `/start`. Without it the cookie decides, or else the last game started from this address.
    game: Option<String>,
}

/// Plays your move and the bot's reply.
#[utoipa::path(get, path = "/move", params(MoveQuery), responses(
    (status = 200, description = "The board, then whose move it is or who won.", body = String),
    (status = "4XX", description = "Why the move was refused.", body = String)))]
async fn make_move(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    headers: HeaderMap,
    query: ApiResult<Query<MoveQuery>>,
) -> axum::response::Result<String> {
    let Query(query) = query.map_err(plain_text)?;
    Ok(play(&app, query, &headers, client).await.map_err(plain_text)?)
}

async fn play(app: &App, query: MoveQuery, headers: &HeaderMap, client: Address) -> ApiResult<String> {
    let coordinate = |value, name| {
        let complaint = format!("{name} must be 0, 1 or 2, as in /move?row=0&col=0");
        parsed(value, &complaint)?.filter(|index| (0..3).contains(index)).ok_or_else(|| bad_message(complaint))
    };
    let cell = Cell::new(coordinate(&query.row, "row")?, coordinate(&query.col, "col")?);
    let id = match given(&query.game).or_else(|| game_in_cookie(headers)) {
        Some(text) => text.parse().ok(),
        None => app.plain_games.last_started_from(client).await?,
    };
    let missing = || ApiError::not_found("no such game, or it has expired; begin one at /start");
    let id = id.ok_or_else(missing)?;
    // Optimistic concurrency: if another request moved first, this one starts again from the new board.
    loop {
        let before = app.plain_games.get(id, UnixMs::now()).await?.ok_or_else(missing)?;
        let after = play_turn(app, before.clone(), cell).await?;
        if app.plain_games.advance(id, &before, &after, UnixMs::now()).await? {
            return Ok(describe(&after, id));
        }
    }
}

async fn play_turn(app: &App, mut next: Position, cell: Cell) -> Result<Position, Error> {
    next.play_next(cell.into()).map_err(|illegal| {
        let mut error = Error::from(illegal);
        error.message = match error.code {
            ErrorCode::CellTaken => format!("row {}, col {} is already taken", cell.row, cell.col),
            _ => format!("{illegal}; begin another at /start"),
        };
        error
    })?;
    if next.awaits(Seat::Second) {
        let bot_move = app.services.bots.think(next.clone(), Seat::Second, Level::Hard, BOT_BUDGET).await;
        next.play_next(bot_move.chosen.map_err(|_| unavailable())?)?;
    }
    Ok(next)
}

fn game_in_cookie(headers: &HeaderMap) -> Option<&str> {
    let cookies = headers.get_all(header::COOKIE).into_iter().filter_map(|value| value.to_str().ok());
    cookies.flat_map(|list| list.split(';')).find_map(|cookie| cookie.trim().strip_prefix(COOKIE)?.strip_prefix('='))
}

fn describe(position: &Position, id: RoomId) -> String {
    let board = position.board();
    let mark = |row, col| board.stone_at(Cell::new(row, col)).map_or(" ", |seat| ["X", "O"][seat]);
    let rows = [0, 1, 2].map(|row| [0, 1, 2].map(|col| mark(row, col)).join(" | "));
    let status = match position.outcome().map(|outcome| outcome.winner) {
        None => format!("Your move, X: /move?row=ROW&col=COL&game={id}\nRows and columns go from 0 to 2."),
        Some(Some(winner)) => format!("{} wins. Play again at /start", ["X", "O"][winner]),
        Some(None) => "It is a draw. Play again at /start".into(),
    };
    format!("{}\n\n{status}\n", rows.join("\n---------\n"))
}
