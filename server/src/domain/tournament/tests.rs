//! Whole tournaments on simulated time, with results and withdrawals drawn from a seed.

use std::collections::HashMap;

use boardwire_protocol::api::{NewTournament, TournamentFormat};
use boardwire_protocol::message::TournamentEvent;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::support::time::Timestamp;

fn new_tournament(format: TournamentFormat, entrants: usize, rounds: Option<u32>, openings: bool) -> TournamentState {
    let player = |number| Player::new(Uuid::from_u128(number), format!("Player {number}"), false, false);
    let mut request = NewTournament::new("Cup".into(), "gomoku".into(), format);
    (request.rounds, request.openings) = (rounds, Some(openings));
    let header = Header {
        id: RoomId::from_bits(1),
        organiser: player(1_000),
        rules: Rules::new(boardwire_games::GameKind::GOMOKU, &request).unwrap(),
        stage: Stage::Running,
        edits: 0,
        created_at: UnixMs(0),
        started_at: None,
        ended_at: None,
    };
    let entrants = (0..entrants as u128).map(|number| Entrant { player: player(number), withdrawn: false }).collect();
    TournamentState { header, entrants, rounds: Vec::new(), games: Vec::new(), removed: Vec::new(), delays: Vec::new() }
}

fn pair(state: &mut TournamentState) -> bool {
    let Some(Pairing { games, bye }) = state.pair_next_round() else { return false };
    state.rounds.push(Round { bye, opening: Vec::new() });
    state.games.extend(games);
    true
}

fn played(winner: Option<Seat>) -> Option<Verdict> {
    Some(Verdict { winner, reason: if winner.is_some() { Reason::Line } else { Reason::BoardFull }, cause: None })
}

/// `inspect` sees the tournament each time that a round is about to be paired.
fn play_out(state: &mut TournamentState, seed: u64, withdrawals: f64, mut inspect: impl FnMut(&TournamentState)) {
    let (mut random, mut revision) = (StdRng::seed_from_u64(seed), 0);
    loop {
        let steps = state.steps(&mut Waits::default(), Timestamp::default(), 1, |_| Attendance::Ready);
        for step in steps {
            match step {
                Step::NextRound => {
                    inspect(state);
                    if !pair(state) {
                        return;
                    }
                }
                Step::Open(game) => {
                    assert!(state.games[game].seats.iter().all(|&it| !state.entrants[it].withdrawn));
                    let winner = Seat::BOTH.get(random.random_range(0..3)).copied();
                    assert_eq!(std::mem::replace(&mut state.games[game].verdict, played(winner)), None);
                }
                Step::Settle(game, verdict) => assert_eq!(state.games[game].verdict.replace(verdict), None),
                other => panic!("no room is open, yet {other:?}"),
            }
        }
        assert!(state.revision() > std::mem::replace(&mut revision, state.revision()), "it has stalled");
        if random.random_bool(withdrawals) {
            let leaver = random.random_range(0..state.entrants.len());
            state.entrants[leaver].withdrawn = true;
        }
    }
}

fn count_by_seats(state: &TournamentState) -> HashMap<[usize; 2], usize> {
    let mut counts = HashMap::new();
    state.games.iter().for_each(|game| *counts.entry(game.seats).or_default() += 1);
    counts
}

#[test]
fn in_a_round_robin_all_meet_all_with_even_seats() {
    for (entrants, withdrawals) in (2..=33).flat_map(|entrants| [(entrants, 0.0), (entrants, 0.1)]) {
        for (format, cycles) in [(TournamentFormat::RoundRobin, 1), (TournamentFormat::DoubleRoundRobin, 2)] {
            let mut state = new_tournament(format, entrants, None, false);
            play_out(&mut state, entrants as u64, withdrawals, |_| {});
            assert!(count_by_seats(&state).values().all(|&count| count == 1));
            for (entrant, tally) in state.tallies().iter().enumerate().filter(|it| !state.entrants[it.0].withdrawn) {
                let mut met: Vec<_> = tally.taken.iter().map(|&(opponent, _)| opponent).collect();
                met.sort_unstable();
                let others = (0..entrants).filter(|&other| other != entrant);
                assert_eq!(met, others.flat_map(|other| vec![other; cycles]).collect::<Vec<_>>());
                assert!(tally.seat_balance.abs() <= i32::from(cycles == 1));
                assert_eq!(tally.byes.len(), cycles * (entrants % 2));
            }
        }
    }
}

/// By search, to check the matching against.
fn can_pair(players: &[usize], state: &TournamentState) -> bool {
    let Some((&one, rest)) = players.split_first() else { return true };
    let unmet = |other: &&usize| !state.games.iter().any(|it| it.seats.contains(&one) && it.seats.contains(other));
    rest.iter().filter(unmet).any(|other| can_pair(&without(rest, *other), state))
}

fn without(players: &[usize], left_out: usize) -> Vec<usize> {
    players.iter().copied().filter(|&player| player != left_out).collect()
}

#[test]
fn a_swiss_has_no_repeat_and_no_avoidable_second_bye_and_ends_early_only_if_it_must() {
    for (entrants, seed) in
        (2..=33).flat_map(|entrants| (0..if entrants <= 12 { 12 } else { 2 }).map(move |seed| (entrants, seed)))
    {
        let mut state = new_tournament(TournamentFormat::Swiss, entrants, Some(9), seed % 4 == 3);
        play_out(&mut state, seed, if seed % 2 == 0 { 0.0 } else { 0.2 }, |state| {
            let active: Vec<_> = (0..entrants).filter(|&it| !state.entrants[it].withdrawn).collect();
            let byes = |entrant| state.rounds.iter().filter(|round| round.bye == Some(entrant)).count();
            let may_rest = |entrant: &usize| can_pair(&without(&active, *entrant), state);
            match state.pair_next_round() {
                Some(Pairing { games, bye }) => {
                    let mut paired: Vec<_> = games.iter().flat_map(|game| game.seats).chain(bye).collect();
                    paired.sort_unstable();
                    paired.dedup();
                    assert_eq!(paired, active);
                    assert!(!active.iter().filter(|&&it| byes(it) < bye.map_or(0, byes)).any(may_rest));
                }
                None if active.len() < 2 || state.rounds.len() == state.rules().rounds(entrants) => {}
                None => assert!(!can_pair(&active, state) && (active.len() % 2 == 0 || !active.iter().any(may_rest))),
            }
        });
        let counts = count_by_seats(&state);
        for (&[one, other], &count) in &counts {
            assert_eq!((count, counts.contains_key(&[other, one])), (1, state.rules().openings));
        }
    }
}

#[test]
fn a_swiss_of_the_usual_length_keeps_seats_within_two_and_matches_the_leaders() {
    for entrants in 2..=33 {
        let mut state = new_tournament(TournamentFormat::Swiss, entrants, None, false);
        play_out(&mut state, entrants as u64, 0.1, |state| {
            assert!(state.tallies().iter().all(|tally| tally.seat_balance.abs() <= 2));
        });
    }
    let mut state = new_tournament(TournamentFormat::Swiss, 16, None, false);
    while pair(&mut state) {
        for game in &mut state.games {
            game.verdict = played(Some(Seat::BOTH[usize::from(game.seats[1] < game.seats[0])]));
        }
    }
    let points: Vec<_> = state.view(1).standings.iter().map(|entrant| entrant.points).collect();
    assert_eq!(points[..6], [4.0, 3.0, 3.0, 3.0, 3.0, 2.0]);
}

#[test]
fn ties_are_broken_by_the_strength_of_those_beaten() {
    let mut state = new_tournament(TournamentFormat::RoundRobin, 4, None, false);
    let win = |seats| Game { round: 0, seats, room: None, verdict: played(Some(Seat::First)) };
    state.games = [[1, 0], [0, 2], [0, 3], [1, 2], [3, 1], [2, 3]].map(win).into();
    let view = state.view(1);
    let table: Vec<_> = view.standings.iter().map(|it| (it.rank, it.number, it.points, it.sonneborn_berger)).collect();
    assert_eq!(table, [(1, 2, 2.0, 3.0), (2, 1, 2.0, 2.0), (3, 4, 1.0, 2.0), (4, 3, 1.0, 1.0)]);
    assert_eq!(view.crosstable[0], [None, Some(1.0), Some(0.0), Some(1.0)]);
}

#[test]
fn an_entrant_is_waited_for_only_so_long() {
    for (missing, cause, second_wait_ms) in
        [(Attendance::Away, Cause::NoShow, 2_000), (Attendance::Busy, Cause::Busy, 60_000)]
    {
        let (mut state, mut waits) = (new_tournament(TournamentFormat::RoundRobin, 2, None, true), Waits::default());
        pair(&mut state);
        let mut now = Timestamp::default();
        for (game, wait_ms) in [(0, 60_000), (1, second_wait_ms)] {
            let attendance = |player: &Player| if player.id.is_nil() { missing } else { Attendance::Ready };
            let mut steps_after = |ms| state.steps(&mut waits, now + ms, 1, attendance);
            assert_eq!((steps_after(0), steps_after(wait_ms - 1)), (vec![], vec![]));
            let verdict = Verdict { winner: Some(Seat::BOTH[1 - game]), reason: Reason::Forfeit, cause: Some(cause) };
            assert_eq!(steps_after(wait_ms), [Step::Settle(game, verdict)]);
            (state.games[game].verdict, now) = (Some(verdict), now + wait_ms);
        }
    }
}

/// Plays it to the end on simulated time. Of two who come, the earlier entrant wins.
fn finish(state: &mut TournamentState, away: &[u128]) -> (Vec<(u32, u32, f32)>, Vec<u32>) {
    let attendance = |it: &Player| if away.contains(&it.id.as_u128()) { Attendance::Away } else { Attendance::Ready };
    let (mut waits, mut now) = (Waits::default(), Timestamp::default());
    while state.header.stage == Stage::Running {
        now = now + 1_000;
        for step in state.steps(&mut waits, now, 1, attendance) {
            match step {
                Step::NextRound if pair(state) => {}
                Step::Open(index) => {
                    let game = &mut state.games[index];
                    game.room = Some(RoomId::from_bits(index as u64));
                    game.verdict = played(Some(Seat::BOTH[usize::from(game.seats[1] < game.seats[0])]));
                }
                Step::Settle(index, verdict) => state.games[index].verdict = Some(verdict),
                _ => state.header.stage = Stage::Finished,
            }
        }
    }
    results(state)
}

/// Each entrant's rank, number and points, and the winners.
fn results(state: &TournamentState) -> (Vec<(u32, u32, f32)>, Vec<u32>) {
    let view = state.view(1);
    (view.standings.iter().map(|it| (it.rank, it.number, it.points)).collect(), view.winners.unwrap())
}

#[test]
fn a_leader_who_is_removed_ranks_last_and_does_not_win() {
    let mut state = new_tournament(TournamentFormat::RoundRobin, 3, None, false);
    assert_eq!(finish(&mut state, &[]), (vec![(1, 1, 2.0), (2, 2, 1.0), (3, 3, 0.0)], vec![1]));
    state.entrants[0].withdrawn = true;
    assert_eq!(results(&state), (vec![(1, 2, 1.0), (2, 3, 0.0), (3, 1, 2.0)], vec![2]));
    state.entrants.iter_mut().for_each(|entrant| entrant.withdrawn = true);
    assert_eq!(results(&state).1, [0; 0]);
}

#[test]
fn no_one_wins_who_played_no_game() {
    for format in [TournamentFormat::RoundRobin, TournamentFormat::Swiss] {
        for away in [&[0, 1, 2][..], &[0, 1]] {
            assert_eq!(finish(&mut new_tournament(format, 3, None, false), away).1, [0; 0]);
        }
    }
    let (table, winners) = finish(&mut new_tournament(TournamentFormat::Swiss, 3, Some(3), false), &[0]);
    assert_eq!((table, winners), (vec![(1, 2, 3.0), (2, 3, 2.0), (3, 1, 1.0)], vec![2]));
}

#[test]
fn the_point_of_an_entrant_who_withdrew_goes_only_to_one_who_came() {
    for (away, points) in [(&[][..], 1.0), (&[0], 1.0), (&[1], 0.0)] {
        let mut state = new_tournament(TournamentFormat::RoundRobin, 2, None, false);
        state.entrants[0].withdrawn = true;
        assert_eq!(finish(&mut state, away), (vec![(1, 2, points), (2, 1, 0.0)], vec![]));
    }
}

#[test]
fn an_entrant_who_is_back_gets_the_whole_wait_even_if_their_page_reloads() {
    let (mut state, mut waits) = (new_tournament(TournamentFormat::RoundRobin, 2, None, true), Waits::default());
    pair(&mut state);
    state.games[0].verdict = Some(Verdict { winner: None, reason: Reason::Forfeit, cause: Some(Cause::NoShow) });
    let now = Timestamp::default();
    for (ms, attendance) in [(0, Attendance::Busy), (30_000, Attendance::Away), (59_000, Attendance::Busy)] {
        assert_eq!(state.steps(&mut waits, now + ms, 1, |_| attendance), []);
    }
    let reminders = state.reminders(&waits, now + 59_000);
    let reminders: Vec<_> = reminders.iter().map(|news| (news.event, news.forfeit_in_ms)).collect();
    assert_eq!(reminders, [(TournamentEvent::Due, Some(1_000)); 2]);
    let [Step::Settle(game, verdict)] = state.steps(&mut waits, now + 60_000, 1, |_| Attendance::Busy)[..] else {
        panic!("the minute is over");
    };
    let events: Vec<_> = state.news_of_forfeit(game, verdict).iter().map(|news| news.event).collect();
    assert_eq!(events, [TournamentEvent::Forfeited; 2]);
}
