use std::num::NonZero;
use std::str::FromStr;

use boardwire_protocol::Error;
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::parsed;

const DEFAULT_LIMIT: usize = 50;
const MAX_LIMIT: usize = 200;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// Entries to a page: 50 by default, and never more than 200.
    #[param(value_type = Option<u32>, minimum = 1)]
    limit: Option<String>,
    /// The `next` of the previous page.
    before: Option<String>,
}

/// A page to fetch. Fetch `wanted()` entries: the extra one shows whether there is another page.
pub(super) struct Page<Cursor> {
    pub before: Option<Cursor>,
    limit: usize,
}

pub(super) fn page_size(limit: &Option<String>) -> Result<usize, Error> {
    let limit = parsed::<NonZero<usize>>(limit, "limit: expected a whole number from 1")?;
    Ok(limit.map_or(DEFAULT_LIMIT, |limit| limit.get().min(MAX_LIMIT)))
}

impl Paging {
    pub(super) fn page<Cursor: FromStr>(&self) -> Result<Page<Cursor>, Error> {
        let limit = page_size(&self.limit)?;
        let before = parsed(&self.before, "before: expected the `next` of an earlier page")?;
        Ok(Page { before, limit })
    }
}

impl<Cursor: ToString> Page<Cursor> {
    pub(super) fn wanted(&self) -> usize {
        self.limit + 1
    }

    /// The page's entries, and the cursor of the next page if there is one.
    pub(super) fn cut<T>(&self, mut fetched: Vec<(Cursor, T)>) -> (Vec<T>, Option<String>) {
        let next = (fetched.len() > self.limit).then(|| fetched[self.limit - 1].0.to_string());
        fetched.truncate(self.limit);
        (fetched.into_iter().map(|(_, entry)| entry).collect(), next)
    }
}
