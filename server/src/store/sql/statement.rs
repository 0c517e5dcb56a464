//! SQL with its values, and how each driver is given them.

use std::borrow::Cow;
use std::fmt::Write;

use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, Postgres};

use super::row::{Row, read_rows};
use super::value::{Bind, Value};

/// One or more steps, separated by `;`, that share the values `$1`, `$2` and so on. `;` and `$` may have no other use.
pub(in crate::store) struct Statement {
    pub text: Cow<'static, str>,
    values: Vec<Value>,
    at_once: bool,
}

/// `text` must not contain outside input, which is always bound.
pub(in crate::store) fn sql(text: impl Into<Cow<'static, str>>) -> Statement {
    Statement { text: text.into(), values: Vec::new(), at_once: false }
}

/// A list such as `$2, $3, $4`, to go with `bind_all`.
pub(in crate::store) fn placeholders(first: usize, count: usize) -> String {
    Vec::from_iter((first..first + count).map(|number| format!("${number}"))).join(", ")
}

impl Statement {
    pub(in crate::store) fn bind<T: Bind>(mut self, value: T) -> Statement {
        self.values.push(T::value(Some(value)));
        self
    }

    pub(in crate::store) fn bind_all<T: Bind + Copy>(self, values: &[T]) -> Statement {
        values.iter().copied().fold(self, Statement::bind)
    }

    /// Sends all the steps to PostgreSQL as one `WITH` query, so none may read what another wrote. There the first
    /// step's `RETURNING` is the table `step0`, and only the last step's rows count as changed.
    pub(in crate::store) fn at_once(self) -> Statement {
        Statement { at_once: true, ..self }
    }

    /// Returns whether any row changed.
    pub(in crate::store) fn execute_on_sqlite(&self, db: &rusqlite::Connection) -> rusqlite::Result<bool> {
        let before = db.total_changes();
        self.rows_on_sqlite(db)?;
        Ok(db.total_changes() > before)
    }

    pub(in crate::store) fn rows_on_sqlite(&self, db: &rusqlite::Connection) -> rusqlite::Result<Vec<Row>> {
        let mut rows = Vec::new();
        for step in self.text.split(';') {
            let mut step = db.prepare_cached(step)?;
            // To SQLite `$2` is a name, and it numbers names in the order that it meets them.
            for index in 1..=step.parameter_count() {
                let number = step.parameter_name(index).and_then(|name| name[1..].parse::<usize>().ok());
                step.raw_bind_parameter(index, &self.values[number.expect("placeholders are numbered") - 1])?;
            }
            for row in read_rows(&mut step) {
                rows.push(row?);
            }
        }
        Ok(rows)
    }

    /// A query for each round trip.
    pub(super) fn for_postgres(&self) -> Vec<Query<'static, Postgres, PgArguments>> {
        let query = |step: &str| {
            let (text, used) = renumber(step);
            used.into_iter().fold(sqlx::query(AssertSqlSafe(text)), |query, number| match &self.values[number - 1] {
                Value::Integer(value) => query.bind(value),
                Value::Real(value) => query.bind(value),
                Value::Text(value) => query.bind(value),
                Value::Blob(value) => query.bind(value),
            })
        };
        match self.text.rsplit_once(';') {
            Some((earlier, last)) if self.at_once => {
                let earlier = earlier.split(';').enumerate().map(|(index, step)| format!("step{index} AS ({step})"));
                vec![query(&format!("WITH {} {last}", Vec::from_iter(earlier).join(", ")))]
            }
            _ => self.text.split(';').map(query).collect(),
        }
    }
}

/// Numbers a step's placeholders from 1, and lists the numbers that they had, so that it is sent only its own values.
fn renumber(step: &str) -> (String, Vec<usize>) {
    let mut pieces = step.split('$');
    let (mut text, mut used) = (String::from(pieces.next().unwrap_or_default()), Vec::new());
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = piece[..piece.len() - rest.len()].parse().expect("a dollar sign begins a placeholder");
        let index = used.iter().position(|&seen| seen == number).unwrap_or_else(|| {
            used.push(number);
            used.len() - 1
        });
        write!(text, "${}{rest}", index + 1).expect("writing to a string cannot fail");
    }
    (text, used)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_keeps_only_the_values_that_it_uses() {
        assert_eq!(renumber("VALUES ($12, -$3, $12)"), ("VALUES ($1, -$2, $1)".into(), vec![12, 3]));
        assert_eq!(renumber("SELECT 1"), ("SELECT 1".into(), vec![]));
    }
}
