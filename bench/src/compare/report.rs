//! The figures as Markdown tables, and how they stand against the project's goals.

use super::measure::{Figures, quantile};
use super::server::Kind;
use super::{Comparison, Load, Row};

type Figure = fn(&Figures) -> f64;

const CPU: Figure = |run| run.cpu_us_per_move;
const OPPONENT_WAIT: Figure = |run| run.opponent_p50_ms;
const MOVER_WAIT: Figure = |run| run.mover_p50_ms;
const MEMORY: Figure = |run| run.resident_mib;

/// The most that a figure of one server may be, as a multiple of another's.
struct Goal {
    name: &'static str,
    figure: Figure,
    of: Kind,
    against: Kind,
    paced: f64,
    flat_out: f64,
}

const GOALS: [Goal; 7] = [
    Goal::new("CPU per move, × Bun", CPU, Kind::Bun, 1.0),
    Goal { flat_out: 0.6, ..Goal::new("CPU per move, × Colyseus", CPU, Kind::Colyseus, 0.7) },
    Goal::new("Mover's median wait, × Bun", MOVER_WAIT, Kind::Bun, 1.2),
    Goal::new("Opponent's median wait, × Bun", OPPONENT_WAIT, Kind::Bun, 1.2),
    Goal::new("Memory, × Colyseus", MEMORY, Kind::Colyseus, 1.0 / 3.0),
    Goal { of: Kind::RateLimited, ..Goal::new("CPU per move, × without limits", CPU, Kind::Boardwire, 1.05) },
    Goal { of: Kind::ConnectFour, ..Goal::new("CPU per move, × Colyseus's gomoku", CPU, Kind::Colyseus, 3.0) },
];

pub(super) fn print(comparisons: &[Comparison], games: usize) {
    for comparison in comparisons {
        print_figures(comparison, games);
    }
    print_goals(comparisons);
}

fn print_figures(comparison: &Comparison, games: usize) {
    println!(
        "| {} | CPU per move | × Bun | × Colyseus | To opponent, p50 | p99 | To mover, p50 | Memory at {} sockets \
         | Context switches per move | Moves/s |\n{}|",
        comparison.title(),
        2 * games,
        "| --- ".repeat(10)
    );
    for row in &comparison.rows {
        let [bun, colyseus] = [Kind::Bun, Kind::Colyseus]
            .map(|peer| comparison.row(peer).map(|peer| format!("{:.2}", row.ratio(CPU, peer))).unwrap_or_default());
        println!(
            "| {} | {:.1} µs | {bun} | {colyseus} | {:.2} ms | {:.1} ms | {:.2} ms | {:.1} MiB | {:.2} | {:.0} |",
            row.server.name,
            row.median(CPU),
            row.median(OPPONENT_WAIT),
            row.median(|run| run.opponent_p99_ms),
            row.median(MOVER_WAIT),
            row.median(MEMORY),
            row.median(|run| run.switches_per_move),
            row.median(|run| run.moves_per_s),
        );
    }
    println!();
}

/// Leaves out the goals whose servers were not run.
fn print_goals(comparisons: &[Comparison]) {
    let Some(fullest) = comparisons.iter().max_by_key(|comparison| comparison.rows.len()) else { return };
    let mut lines = Vec::new();
    for Row { server, .. } in &fullest.rows {
        for goal in GOALS.iter().filter(|goal| goal.of == server.kind && fullest.row(goal.against).is_some()) {
            let verdicts = comparisons.iter().map(|comparison| goal.verdict(comparison, &server.name));
            let verdicts: Vec<_> = verdicts.map(Option::unwrap_or_default).collect();
            lines.push(format!("| {} | {} | {} |", server.name, goal.name, verdicts.join(" | ")));
        }
    }
    if !lines.is_empty() {
        let titles: Vec<_> = comparisons.iter().map(Comparison::title).collect();
        println!("| Server | Goal | {} |\n{}|", titles.join(" | "), "| --- ".repeat(2 + titles.len()));
        println!("{}\n", lines.join("\n"));
    }
}

impl Goal {
    const fn new(name: &'static str, figure: Figure, against: Kind, at_most: f64) -> Goal {
        Goal { name, figure, of: Kind::Boardwire, against, paced: at_most, flat_out: at_most }
    }

    fn verdict(&self, comparison: &Comparison, server: &str) -> Option<String> {
        let row = comparison.rows.iter().find(|row| row.server.name == server)?;
        let ratio = row.ratio(self.figure, comparison.row(self.against)?);
        let at_most = if comparison.load == Load::Paced { self.paced } else { self.flat_out };
        Some(format!("{ratio:.2}, {} {at_most:.2}", if ratio <= at_most { "within" } else { "**over**" }))
    }
}

impl Comparison<'_> {
    fn row(&self, kind: Kind) -> Option<&Row<'_>> {
        self.rows.iter().find(|row| row.server.kind == kind)
    }
}

impl Row<'_> {
    fn median(&self, figure: Figure) -> f64 {
        median(self.runs.iter().map(figure))
    }

    /// The median of each run's own ratio, since the machine's speed changes less within a run than between runs.
    fn ratio(&self, figure: Figure, other: &Row) -> f64 {
        median(self.runs.iter().zip(&other.runs).map(|(ours, theirs)| figure(ours) / figure(theirs)))
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    quantile(&mut values.collect::<Vec<_>>(), 0.5)
}
