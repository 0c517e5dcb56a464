//! One revision of a tournament, encoded and compressed once for all who ask for it.

use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use boardwire_protocol::Error;
use boardwire_protocol::api::Tournament;
use futures::FutureExt;
use futures::future::{BoxFuture, Shared};

use crate::support::errors::unavailable;
use crate::support::gzip;

/// A client more than this many rounds behind gets the whole tournament, so that a revision has only a few encodings.
const RECENT_ROUNDS: usize = 4;

pub(super) struct Snapshot {
    pub view: Arc<Tournament>,
    whole: Encoding,
    /// The encodings that start at the current round, at the one before it, and so on.
    recent: [Encoding; RECENT_ROUNDS],
}

/// Begun by the first to ask, and finished even if they hang up. It is `None` after a panic.
type Encoding = OnceLock<Shared<BoxFuture<'static, Option<Encoded>>>>;

#[derive(Clone)]
pub(crate) struct Encoded {
    pub json: Bytes,
    pub gzipped: Bytes,
}

impl Snapshot {
    pub(super) fn new(view: Tournament) -> Snapshot {
        Snapshot { view: Arc::new(view), whole: Encoding::new(), recent: Default::default() }
    }

    /// A round is paired only when the one before it is over, so someone who has seen `from_round` lacks nothing of the
    /// earlier ones.
    pub(super) async fn encoded(&self, from_round: Option<u32>) -> Result<Encoded, Error> {
        let behind = from_round.and_then(|from| self.view.round.checked_sub(from));
        let (encoding, from_round) = match behind.and_then(|behind| self.recent.get(behind as usize)) {
            Some(encoding) => (encoding, from_round),
            None => (&self.whole, None),
        };
        let begin = || {
            let view = self.view.clone();
            tokio::task::spawn_blocking(move || encode(&view, from_round)).map(Result::ok).boxed().shared()
        };
        encoding.get_or_init(begin).clone().await.ok_or_else(unavailable)
    }
}

fn encode(view: &Tournament, from_round: Option<u32>) -> Encoded {
    let part = from_round.map(|from| {
        let mut part = view.clone();
        part.games.retain(|game| game.round >= from);
        (part.crosstable, part.from_round) = (Vec::new(), from_round);
        part
    });
    let json = serde_json::to_vec(part.as_ref().unwrap_or(view)).expect("a view has only string keys");
    Encoded { gzipped: gzip::compress(&json), json: json.into() }
}
