//! Who meets whom in the next round, and in which seats.

use integer_blossom::max_weight_matching;

use super::standings::Tally;
use super::{Game, TournamentState};

/// The costs of what a Swiss pairing avoids, worst first. Each outweighs a whole round's worth of those after it.
const ANOTHER_BYE: i128 = 1 << 80;
const THIRD_IN_ONE_SEAT: i128 = 1 << 60;
const BYE_PER_HALF_POINT: i128 = 1 << 40;
const GAP_SQUARED: i128 = 1 << 10;
const SAME_SEAT_DUE: i128 = 1;
/// The weight of a pair with no cost. It is so large that one more pair outweighs all the costs.
const BASE_WEIGHT: i128 = 1 << 100;

pub(crate) struct Pairing {
    pub games: Vec<Game>,
    pub bye: Option<usize>,
}

type Meetings = (Vec<[usize; 2]>, Option<usize>);

impl TournamentState {
    /// `None` if the tournament is over. A large Swiss is slow, so call this off the async runtime.
    pub(crate) fn pair_next_round(&self) -> Option<Pairing> {
        let (rules, round) = (self.rules(), self.rounds.len());
        let active: Vec<_> = (0..self.entrants.len()).filter(|&entrant| !self.entrants[entrant].withdrawn).collect();
        // A round robin goes on for its last entrant, who is owed the forfeits that the others would have had.
        if round >= rules.rounds(self.entrants.len()) || active.len() <= usize::from(rules.is_swiss()) {
            return None;
        }
        let (meetings, bye) =
            if rules.is_swiss() { swiss(&active, &self.tallies(), round)? } else { circle(self.entrants.len(), round) };
        let legs = |[one, other]: [usize; 2]| [[one, other], [other, one]].into_iter().take(rules.games_per_meeting());
        let games = meetings.into_iter().flat_map(legs).map(|seats| Game { round, seats, room: None, verdict: None });
        Some(Pairing { games: games.collect(), bye })
    }
}

/// The circle method: one entrant stays in the centre while the rest rotate. A second cycle swaps the seats.
fn circle(entrants: usize, round: usize) -> Meetings {
    let rotating = entrants.next_multiple_of(2) - 1;
    let (cycle, turn) = (round / rotating, round % rotating);
    let seated = |one, other, swap: usize| if (swap + cycle).is_multiple_of(2) { [one, other] } else { [other, one] };
    let across =
        (1..=rotating / 2).map(|step| seated((turn + step) % rotating, (turn + rotating - step) % rotating, step));
    let has_centre = rotating < entrants;
    let centre = has_centre.then(|| seated(turn, rotating, turn));
    (centre.into_iter().chain(across).collect(), (!has_centre).then_some(turn))
}

/// The best pairing in which no two meet again, or `None` if there is no such pairing.
fn swiss(active: &[usize], tallies: &[Tally], round: usize) -> Option<Meetings> {
    // With an odd number, the extra node is the bye.
    let nodes = active.len().next_multiple_of(2);
    let mut weights = vec![0; nodes * nodes];
    for (one, other) in (0..nodes).flat_map(|other| (0..other).map(move |one| (one, other))) {
        let tally = &tallies[active[one]];
        let cost = match active.get(other) {
            Some(&opponent) if tally.has_met(opponent) => continue,
            Some(&opponent) => meeting_cost(tally, &tallies[opponent]),
            None => ANOTHER_BYE * tally.byes.len() as i128 + BYE_PER_HALF_POINT * i128::from(tally.half_points),
        };
        weights[one * nodes + other] = BASE_WEIGHT - cost;
    }
    let partners = max_weight_matching(&weights, nodes).into_iter().collect::<Option<Vec<_>>>()?;

    let (mut meetings, mut bye) = (Vec::new(), None);
    for (one, other) in partners.into_iter().enumerate().filter(|(one, other)| one < other) {
        let Some(&other) = active.get(other) else {
            bye = Some(active[one]);
            continue;
        };
        let mut seats = if round.is_multiple_of(2) { [active[one], other] } else { [other, active[one]] };
        seats.sort_by_key(|&entrant| (tallies[entrant].seat_balance, tallies[entrant].was_first_last));
        meetings.push(seats);
    }
    Some((meetings, bye))
}

fn meeting_cost(one: &Tally, other: &Tally) -> i128 {
    let gap = i128::from(one.half_points.abs_diff(other.half_points));
    // If both have had the same seat more often, the one with the smaller imbalance must take it again.
    let same_way = one.seat_balance.signum() == other.seat_balance.signum();
    let seats = match one.seat_balance.abs().min(other.seat_balance.abs()) {
        imbalance if imbalance == 0 || !same_way => 0,
        1 => SAME_SEAT_DUE,
        _ => THIRD_IN_ONE_SEAT,
    };
    GAP_SQUARED * gap * gap + seats
}
