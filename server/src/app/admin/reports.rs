//! Reading and closing players' reports.

use anyhow::{Context, Result};

use super::{remark, say};
use crate::net::limits::sanctions::to_the_second;
use crate::store::{Report, Store};

const REPORTS_AT_ONCE: usize = 100;
/// Of each report in the list, so that one flooded room does not bury the other reports.
const LINES_LISTED: usize = 1_000;

pub(super) async fn list(store: &Store) -> Result<()> {
    let mut page = store.reports(0, REPORTS_AT_ONCE).await?;
    if page.is_empty() {
        remark("No report is open.");
    }
    while let Some(last) = page.last() {
        for report in &page {
            print(store, report, Some(LINES_LISTED)).await?;
        }
        page = store.reports(last.id + 1, REPORTS_AT_ONCE).await?;
    }
    Ok(())
}

pub(super) async fn show(store: &Store, number: i64) -> Result<()> {
    print(store, &find(store, number).await?, None).await
}

/// Closes none if one of the numbers is wrong.
pub(super) async fn close(store: &Store, numbers: &[i64]) -> Result<()> {
    let mut reports = Vec::new();
    for &number in numbers {
        reports.push(find(store, number).await?);
    }
    for report in reports {
        store.close_report(&report).await?;
        say(format_args!("Closed report {} about {:?}.", report.id, report.name));
    }
    Ok(())
}

async fn find(store: &Store, number: i64) -> Result<Report> {
    let report = store.reports(number, 1).await?.pop().filter(|report| report.id == number);
    report.with_context(|| format!("there is no open report {number}; `admin reports` lists them"))
}

/// Users' words come last on their line, and names are quoted, so that neither can pass for anything else.
async fn print(store: &Store, report: &Report, most_lines: Option<usize>) -> Result<()> {
    let room = report.room.map(|room| format!(", in room {room}")).unwrap_or_default();
    say(format_args!("Report {}, {}{room}", report.id, to_the_second(report.created_at)));
    say(format_args!("  About:  {:?} ({})", report.name, report.player));
    match &report.reporter_name {
        Some(name) => say(format_args!("  From:   {name:?} ({})", report.reporter)),
        None => say("  From:   a deleted player"),
    }
    say(format_args!("  Reason: {}", report.reason));
    let lines = store.reported_chat(report, most_lines.map(|most| most + 1)).await?;
    for line in lines.iter().take(most_lines.unwrap_or(usize::MAX)) {
        // Guests can share a name.
        let mark = if line.player == report.player { '>' } else { ' ' };
        let time = line.said_at.map_or("earlier".into(), to_the_second);
        say(format_args!("  {mark} {time:20}  {:?}: {}", line.name, line.text));
    }
    if most_lines.is_some_and(|most| lines.len() > most) {
        say(format_args!("  There is more, which `admin reports {}` shows.", report.id));
    }
    say("");
    Ok(())
}
