use std::time::Duration;

use axum::Json;
use axum::extract::State;
use boardwire_games::Seat;
use boardwire_protocol::Error;
use boardwire_protocol::api::{ServiceResult, ServiceResults};
use serde::Deserialize;
use tokio::time::{Instant, sleep};
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::http::App;
use crate::api::http::error::ApiResult;
use crate::api::http::extract::{Query, parsed};
use crate::api::http::paging::page_size;
use crate::api::http::records::summarise;
use crate::domain::room::Record;
use crate::store::SiteIds;
use crate::support::errors::bad_message;

const LONGEST_WAIT_S: f64 = 25.0;
/// A reader that waits asks the database, so that the end of a game has no one to notify, on any node.
const LOOK_EVERY: Duration = Duration::from_millis(100);
const BAD_CURSOR: &str = "after: expected the `next` of an earlier answer from this database";

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(service_results))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ResultsQuery {
    /// The `next` of the previous answer. Without it, the results begin with the first game.
    after: Option<String>,
    /// The most results to return: 50 by default, and never more than 200.
    #[param(value_type = Option<u32>, minimum = 1)]
    limit: Option<String>,
    /// Seconds to wait if there is nothing new: 0 by default, and never more than 25.
    #[param(value_type = Option<f64>, minimum = 0)]
    wait: Option<String>,
}

impl ResultsQuery {
    fn after(&self) -> Result<i64, Error> {
        parsed::<u64>(&self.after, BAD_CURSOR)?.unwrap_or(0).try_into().map_err(|_| bad_message(BAD_CURSOR))
    }

    fn wait(&self) -> Result<Duration, Error> {
        let complaint = "wait: expected a number of seconds from 0";
        let seconds = parsed::<f64>(&self.wait, complaint)?.unwrap_or(0.0);
        let is_valid = seconds.is_finite() && seconds >= 0.0;
        is_valid.then(|| Duration::from_secs_f64(seconds.min(LONGEST_WAIT_S))).ok_or_else(|| bad_message(complaint))
    }
}

/// Lists every finished game, private ones too. A reader that keeps its cursor sees each exactly once.
#[utoipa::path(get, path = "/api/service/results", params(ResultsQuery), security(("service_key" = [])),
    responses((status = 200, description = "The next results.", body = ref("#/components/schemas/ServiceResults"))))]
async fn service_results(State(app): State<App>, Query(query): Query<ResultsQuery>) -> ApiResult<Json<ServiceResults>> {
    let (after, limit, deadline) = (query.after()?, page_size(&query.limit)?, Instant::now() + query.wait()?);
    let store = &app.services.store;
    // Such a cursor is from another database, or from before a backup was restored, and would pass over new games.
    if after > store.highest_position().await? {
        return Err(bad_message(BAD_CURSOR).into());
    }
    let mut results = store.results(after, limit, describe).await?;
    while results.is_empty() && Instant::now() < deadline {
        sleep(LOOK_EVERY.min(deadline - Instant::now())).await;
        results = store.results(after, limit, describe).await?;
    }
    let next = results.last().map_or(after, |&(position, _)| position);
    Ok(Json(ServiceResults::new(results.into_iter().map(|(_, result)| result).collect(), next.to_string())))
}

fn describe(record: Record, SiteIds { reference, external_ids }: SiteIds) -> ServiceResult {
    let (forfeit_code, called_off_by) = (record.forfeit_cause, record.called_off_by);
    let mut result = ServiceResult::new(summarise(record), reference, external_ids);
    result.forfeit_code = forfeit_code;
    result.called_off_by = called_off_by.map(|by| Seat::BOTH.into_iter().filter(|&seat| by[seat]).collect());
    result
}
