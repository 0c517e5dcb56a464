//! The page that `--report` writes: one file, with no script and nothing to fetch.

mod chart;

use html_escape::encode_text;

use super::series::Second;
use super::spread::Spread;
use super::summary::{Measurements, Settings, Summary};
use crate::clock_text;
use crate::listing::local_time;
use chart::{Chart, Line};

pub(super) fn page(summary: &Summary) -> String {
    let Summary { passed, failures, interrupted, thresholds, measured } = summary;
    let verdict = if *passed {
        "passed"
    } else if failures.is_empty() {
        "interrupted"
    } else {
        "failed"
    };
    let settings = &measured.settings;
    let mut about = format!("{} games of {} on {}", settings.games, settings.game, settings.servers.join(", "));
    about += &format!(", ended {}.", local_time(&jiff::Timestamp::now().to_string()));
    if *interrupted {
        about += " It was cut short with Ctrl-C.";
    }
    let failures: String = failures.iter().map(|failure| format!("<li>{}</li>", encode_text(failure))).collect();
    let thresholds = thresholds.iter().map(|checked| {
        vec![checked.threshold.clone(), checked.finding(), if checked.passed { "✓ met" } else { "✗ missed" }.into()]
    });
    let errors = measured.errors_by_code.iter().map(|(code, count)| vec![format!("· {code}"), count.to_string()]);
    let counts = measured.counts().map(|(label, count)| vec![label.into(), count]).chain(errors);
    let timings = measured.timings().map(|(label, spread)| [&[label.into()], &spread.cells()[..]].concat());
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Load test {verdict}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<main>
<header class="{verdict}"><h1>Load test {verdict}</h1><p>{about}</p><ul>{failures}</ul></header>
{thresholds}
{counts}
{timings}
{charts}
{settings}
<details><summary>Every second</summary>{seconds}</details>
</main>
</html>
"#,
        style = include_str!("style.css"),
        about = encode_text(&about),
        thresholds = table("Thresholds", &[], thresholds),
        counts = table("Totals", &[], counts),
        timings = table("Milliseconds", &[&["Timing"], &Spread::HEADINGS[..]].concat(), timings),
        charts = charts(measured).map(|chart| chart.to_string()).join("\n"),
        settings = table("Settings", &[], settings_rows(settings)),
        seconds = seconds_table(&measured.series),
    )
}

fn charts(Measurements { series, duration_s, .. }: &Measurements) -> [Chart; 3] {
    let line = |name, value: &dyn Fn(&Second) -> Option<f64>| Line { name, values: series.iter().map(value).collect() };
    let chart = |title, lines| Chart { title, duration_s: *duration_s, lines };
    // The last second is seldom a whole one.
    let length = |at: &Second| if at.second + 1 == series.len() as u64 { duration_s - at.second as f64 } else { 1.0 };
    let latencies = vec![
        line("max", &|at| at.latency_ms.max),
        line("p99", &|at| at.latency_ms.p99),
        line("p50", &|at| at.latency_ms.p50),
    ];
    [
        chart("Moves a second", vec![line("moves", &|at| (length(at) > 0.0).then(|| at.moves as f64 / length(at)))]),
        chart("Latency from move to opponent, in ms", latencies),
        chart("Errors a second", vec![line("errors", &|at| Some(at.errors as f64))]),
    ]
}

fn settings_rows(settings: &Settings) -> impl Iterator<Item = Vec<String>> {
    let yes_or_no = |is_so| if is_so { "yes" } else { "no" }.into();
    let rows = [
        ("Clock", clock_text::describe(settings.clock)),
        ("Games at once", settings.games.to_string()),
        ("Ramp", format!("{} s", settings.ramp_s)),
        ("Duration", format!("{} s", settings.duration_s)),
        ("Think time", format!("{} ms", settings.think_ms)),
        ("Spectators", settings.spectators.to_string()),
        ("Churn", format!("{} drops a minute", settings.churn)),
        ("Rated", yes_or_no(settings.rated)),
        ("Records verified", yes_or_no(settings.verify_records)),
    ];
    rows.into_iter().map(|(label, value)| vec![label.into(), value])
}

fn seconds_table(series: &[Second]) -> String {
    let rows = series.iter().map(|at| {
        let [p50, p99, _, max] = at.latency_ms.cells();
        vec![at.second.to_string(), at.moves.to_string(), at.errors.to_string(), p50, p99, max]
    });
    table("Counts and milliseconds", &["Second", "Moves", "Errors", "p50", "p99", "max"], rows)
}

/// Nothing if there are no rows. The first cell of a row is its label.
fn table(title: &str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let row = |cells: Vec<String>| {
        let values: String = cells[1..].iter().map(|cell| format!("<td>{}</td>", encode_text(cell))).collect();
        format!("<tr><th scope=row>{}</th>{values}</tr>", encode_text(&cells[0]))
    };
    let rows: String = rows.map(row).collect();
    if rows.is_empty() {
        return rows;
    }
    let headings: String = headings.iter().map(|heading| format!("<th scope=col>{heading}</th>")).collect();
    format!("<section><h2>{title}</h2><table><thead>{headings}</thead><tbody>{rows}</tbody></table></section>")
}
