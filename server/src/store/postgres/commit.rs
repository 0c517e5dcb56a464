//! Waiting for a commit, and knowing when it is in doubt.
//!
//! If its wait for a synchronous standby is cancelled, as by `pg_cancel_backend`, PostgreSQL reports success with a
//! warning, though a failover could still undo it. sqlx passes warnings on only as tracing events. Their words depend on
//! the server's language, so any warning counts.

use std::cell::Cell;
use std::fmt::Debug;
use std::sync::LazyLock;

use tokio::time::Instant;
use tracing::field::Field;
use tracing::instrument::WithSubscriber;
use tracing::{Dispatch, Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use super::pool::with_deadline;
use crate::store::error::Failure;
use crate::store::{Result, StoreError};

tokio::task_local! {
    static WARNING: Cell<Option<String>>;
}

static WARNINGS: LazyLock<Dispatch> = LazyLock::new(|| {
    let only_warnings = Targets::new().with_target("sqlx::postgres::notice", Level::WARN);
    tracing_subscriber::registry().with(KeepWarning).with(only_warnings).into()
});

struct KeepWarning;

impl<S: Subscriber> Layer<S> for KeepWarning {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        event.record(&mut |_: &Field, text: &dyn Debug| WARNING.with(|kept| kept.set(Some(format!("{text:?}")))));
    }
}

/// Awaits a statement that commits.
pub(super) async fn commit_by<T>(deadline: Instant, commit: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    let began = Instant::now();
    let commit =
        async { Ok::<_, sqlx::Error>((commit.with_subscriber(WARNINGS.clone()).await?, WARNING.with(Cell::take))) };
    let (output, warning) =
        with_deadline(deadline, WARNING.scope(Cell::new(None), commit)).await.map_err(StoreError::while_committing)?;
    if let Some(warning) = warning {
        return Err(StoreError::new(Failure::InDoubt, format!("PostgreSQL committed with the warning {warning}")));
    }
    crate::support::metrics::time_commit(began.elapsed());
    Ok(output)
}
