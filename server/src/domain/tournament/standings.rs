//! Points and tie-breaks, counted in whole halves and quarters so that ties are exact.

use std::cmp::Reverse;

use boardwire_games::Seat;

use super::TournamentState;

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub half_points: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// Whether any of the entrant's games was played, and not forfeited before it began.
    pub has_played: bool,
    /// Indexes into the rounds.
    pub byes: Vec<usize>,
    /// Each finished game's opponent, and the half points taken from them.
    pub taken: Vec<(usize, u32)>,
    /// Games in the first seat less games in the second.
    pub seat_balance: i32,
    pub was_first_last: bool,
}

impl Tally {
    pub(super) fn has_met(&self, opponent: usize) -> bool {
        self.taken.iter().any(|&(other, _)| other == opponent)
    }

    /// Whether the entrant had games, and came to none of them.
    fn never_came(&self) -> bool {
        !self.has_played && self.losses > 0 && self.wins + self.draws == 0
    }
}

pub(super) struct Placing {
    pub entrant: usize,
    pub rank: u32,
    withdrawn: bool,
    pub tally: Tally,
    pub buchholz_halves: Option<u32>,
    pub berger_quarters: u32,
}

impl Placing {
    /// Whatever their points, those who never came rank after the rest, and those who left rank last.
    fn merit(&self) -> impl Ord + use<> {
        let (tally, stayed) = (&self.tally, !self.withdrawn);
        (
            stayed,
            stayed && !tally.never_came(),
            tally.half_points,
            self.buchholz_halves,
            self.berger_quarters,
            tally.wins,
        )
    }

    pub(super) fn is_winner(&self) -> bool {
        self.rank == 1 && !self.withdrawn && self.tally.has_played
    }
}

impl TournamentState {
    pub(super) fn tallies(&self) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); self.entrants.len()];
        let bye_value = if self.rules().is_swiss() { 2 * self.rules().games_per_meeting() as u32 } else { 0 };
        for (round, entrant) in self.rounds.iter().enumerate().filter_map(|(index, it)| Some((index, it.bye?))) {
            tallies[entrant].byes.push(round);
            tallies[entrant].half_points += bye_value;
        }
        for (game, halves) in self.games.iter().filter_map(|game| Some((game, game.verdict?.half_points()?))) {
            for seat in Seat::BOTH {
                let tally = &mut tallies[game.seats[seat]];
                tally.half_points += halves[seat];
                tally.wins += u32::from(halves[seat] == 2);
                tally.draws += u32::from(halves[seat] == 1);
                tally.losses += u32::from(halves[seat] == 0);
                tally.has_played |= game.room.is_some() && halves != [0; 2];
                tally.taken.push((game.seats[seat.other()], halves[seat]));
                tally.was_first_last = seat == Seat::First;
                tally.seat_balance += if tally.was_first_last { 1 } else { -1 };
            }
        }
        tallies
    }

    /// Best first, and otherwise in order of entry.
    pub(super) fn standings(&self) -> Vec<Placing> {
        let tallies = self.tallies();
        let scores: Vec<_> = tallies.iter().map(|tally| tally.half_points).collect();
        let placing = |(entrant, tally): (usize, Tally)| {
            let opponents: u32 = tally.taken.iter().map(|&(opponent, _)| scores[opponent]).sum();
            let buchholz_halves = self.rules().is_swiss().then(|| opponents / self.rules().games_per_meeting() as u32);
            let berger_quarters = tally.taken.iter().map(|&(opponent, halves)| scores[opponent] * halves).sum();
            let withdrawn = self.entrants[entrant].withdrawn;
            Placing { entrant, rank: 0, withdrawn, tally, buchholz_halves, berger_quarters }
        };
        let mut placings: Vec<_> = tallies.into_iter().enumerate().map(placing).collect();
        placings.sort_by_key(|placing| Reverse(placing.merit()));
        for index in 0..placings.len() {
            let merit = placings[index].merit();
            placings[index].rank = 1 + placings.partition_point(|other| other.merit() > merit) as u32;
        }
        placings
    }
}
