//! `boardwire analyze`: the engine's review of a played game, worked out on this machine.

mod chart;

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use boardwire_bot::{Fault, Severity, TurnReview};
use boardwire_games::{Rows, Seat, Turn};
use serde_json::{Value, json};

use crate::args::{AnalyzeArgs, Options};
use crate::listing::{Align, lay_out, print_json};
use crate::plain::{print_line, warn};
use crate::record::Record;
use crate::view::Game;
use crate::wording::MARKS;
use crate::{progress, wording};
use chart::Column;

const DEFAULT_WIDTH: u16 = 80;

pub(crate) async fn run(args: AnalyzeArgs, options: &Options) -> Result<()> {
    let is_for_a_person = io::stdout().is_terminal() && !options.plain && !args.json;
    let rows = options.rows.unwrap_or(if is_for_a_person { Rows::Bottom } else { Rows::Top });
    let record = Record::find(&args.record, options, rows).await?;
    ensure!(record.position.turn() > 0, "that game has no moves");
    let rows = record.rows_read.unwrap_or(rows);
    record.notes(rows).iter().for_each(|note| warn(note));
    let review = boardwire_bot::review(&record.position, args.move_time);
    let review = if record.forbidden_move.is_some() { review.then_foul() } else { review };
    let turns: Vec<TurnReview> = progress::bar(review.len() as u64, "moves").wrap_iter(review).collect();
    if args.json { print_json(&as_json(&record, &turns)) } else { print_line(&as_text(&record, &turns, rows)?) }
}

/// `chances` and `faults` are as in a server's review.
fn as_json(record: &Record, turns: &[TurnReview]) -> Value {
    let rounded = |chance: f32| (f64::from(chance) * 1000.0).round() / 1000.0;
    let start = turns.first().map(|first| first.chance_before);
    let chances: Vec<f64> = start.into_iter().chain(turns.iter().map(|turn| turn.chance_after)).map(rounded).collect();
    let fault = |(turn, seat, fault): (u32, Seat, Fault)| json!({"turn": turn, "seat": seat, "severity": name(fault), "better": fault.better, "cost": rounded(fault.cost)});
    json!({
        "game": record.position.kind(),
        "names": record.names(),
        "history": history(record),
        "result": record.result(),
        "chances": chances,
        "faults": faults(turns).map(fault).collect::<Vec<_>>(),
    })
}

/// With any forbidden move that ended the game.
fn history(record: &Record) -> Vec<Turn> {
    let foul = record.forbidden_move.map(|cell| [Some(cell.into()), None]);
    record.position.history().iter().copied().chain(foul).collect()
}

fn faults(turns: &[TurnReview]) -> impl Iterator<Item = (u32, Seat, Fault)> {
    turns.iter().flat_map(|turn| Seat::BOTH.map(|seat| Some((turn.turn, seat, turn.faults[seat]?)))).flatten()
}

fn as_text(record: &Record, turns: &[TurnReview], rows: Rows) -> Result<String> {
    let (ended, [x, o]) = (record.after(record.position.turn())?.with_rows(rows), record.names());
    let heading = format!("{}. X is {x}. O is {o}.\n{}", ended.name, wording::conclusion(&ended));
    let columns: Vec<Column> =
        turns.iter().map(|turn| Column { chance: turn.chance_after, mark: mark(turn) }).collect();
    let terminal = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    let chart = chart::draw(&columns, terminal.map_or(DEFAULT_WIDTH, |(width, _)| width).into());
    let caption = "X's chance of winning after each move. B marks a blunder and m a mistake.";
    let numbering =
        if ended.rows == Rows::Bottom { "\nRow 1 is at the bottom; --rows top counts from the top." } else { "" };
    Ok(format!("{heading}{numbering}\n\n{caption}\n{chart}\n\n{}", fault_table(record, &ended, turns)))
}

fn mark(turn: &TurnReview) -> char {
    let has = |severity| turn.faults.iter().flatten().any(|fault| fault.severity == severity);
    let marks = [(Severity::Blunder, 'B'), (Severity::Mistake, 'm')];
    marks.into_iter().find(|&(severity, _)| has(severity)).map_or('─', |(_, mark)| mark)
}

fn fault_table(record: &Record, ended: &Game, turns: &[TurnReview]) -> String {
    let history = history(record);
    let row = |(turn, seat, fault): (u32, Seat, Fault)| {
        let played = history[turn as usize][seat]?;
        Some([
            (turn + 1).to_string(),
            format!("{} ({})", record.names()[seat], MARKS[seat]),
            ended.move_name(played).to_string(),
            name(fault).into(),
            format!("{:.0}%", fault.cost * 100.0),
            ended.move_name(fault.better).to_string(),
        ])
    };
    let rows: Vec<_> = faults(turns).filter_map(row).collect();
    if rows.is_empty() {
        return "No blunders or mistakes were found.".into();
    }
    let (left, right) = (Align::Left, Align::Right);
    let columns =
        [("Move", right), ("Player", left), ("Played", left), ("Verdict", left), ("Cost", right), ("Better", left)];
    lay_out(columns, rows.into_iter())
}

fn name(fault: Fault) -> &'static str {
    if fault.severity == Severity::Blunder { "blunder" } else { "mistake" }
}
