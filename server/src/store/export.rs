//! Reading all the public records that match a filter, in steps whose cost does not grow with the table.

use boardwire_games::GameId;
use uuid::Uuid;

use super::records::{SELECT_RECORDS, read_record};
use super::sql::{Row, placeholders, sql};
use super::{PAGE, Result, Store};
use crate::domain::room::Record;
use crate::support::time::UnixMs;

const BATCH_RECORDS: usize = 50;
/// A batch ends with the game whose moves take it past this size.
const BATCH_BYTES: usize = 16 << 10;

#[derive(Clone, Copy)]
pub(crate) struct ExportFilter {
    pub game: Option<GameId>,
    pub player: Option<Uuid>,
    /// The games that ended at or after `since`, and before `until`.
    pub since: Option<UnixMs>,
    pub until: Option<UnixMs>,
}

impl Store {
    /// Looks at the next records after a position, up to `last`. Returns the positions of those that match, in batches
    /// for [`Store::records_at`], and the position to go on from unless there are no more.
    pub(crate) async fn scan_records(
        &self,
        filter: ExportFilter,
        after: i64,
        last: i64,
    ) -> Result<(Vec<Vec<i64>>, Option<i64>)> {
        let range = match filter.player {
            Some(_) => {
                "id IN (SELECT record FROM appearances WHERE player = $4 AND public = 1 AND record > $1 AND record <= $2
                        ORDER BY record LIMIT $3)"
            }
            None => "id > $1 AND id <= $2",
        };
        let scan = sql(format!(
            "SELECT id, CASE WHEN public = 1 AND game = coalesce($5, game) AND ended_at >= coalesce($6, ended_at)
                                 AND ($7 IS NULL OR ended_at < $7) THEN CAST(octet_length(history) AS bigint) END
             FROM records WHERE {range} ORDER BY id LIMIT $3"
        ));
        let scan = scan.bind(after).bind(last).bind(PAGE).bind(filter.player).bind(filter.game);
        let read = |row: &Row| Ok((row.get(0)?, row.get(1)?));
        let scanned: Vec<(i64, Option<usize>)> = self.all(scan.bind(filter.since).bind(filter.until), read).await?;
        let next = scanned.get(PAGE - 1).map(|&(position, _)| position);
        Ok((in_batches(scanned.into_iter().filter_map(|(position, bytes)| Some((position, bytes?)))), next))
    }

    /// Leaves out any that have been removed since the scan.
    pub(crate) async fn records_at(&self, positions: &[i64]) -> Result<Vec<Record>> {
        // Padded, so that the database prepares one statement and not one for each length.
        let mut padded = [0; BATCH_RECORDS];
        padded[..positions.len()].copy_from_slice(positions);
        let records = sql(format!("{SELECT_RECORDS} WHERE r.id IN ({}) ORDER BY r.id", placeholders(1, BATCH_RECORDS)));
        self.all(records.bind_all(&padded), read_record).await
    }
}

fn in_batches(sizes: impl Iterator<Item = (i64, usize)>) -> Vec<Vec<i64>> {
    let (mut batches, mut bytes) = (Vec::<Vec<i64>>::new(), 0);
    for (position, size) in sizes {
        match batches.last_mut().filter(|batch| batch.len() < BATCH_RECORDS && bytes < BATCH_BYTES) {
            Some(batch) => batch.push(position),
            None => {
                batches.push(vec![position]);
                bytes = 0;
            }
        }
        bytes += size;
    }
    batches
}
