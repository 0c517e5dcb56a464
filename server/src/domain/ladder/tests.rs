//! Seeded simulations of ladders whose entries have known strengths.

use std::collections::BTreeMap;
use std::time::Duration;

use boardwire_protocol::api::{EntryStatus, Ladder, LadderStatus, VersionVerdict};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::support::time::Timestamp;

#[derive(Clone, Copy, PartialEq)]
enum Games {
    Independent,
    /// The start decides the winner, whatever the seats, so a pair says no more than one game.
    DecidedByTheStart,
    /// The stronger always wins, with the same moves.
    AlwaysTheSame,
}

struct Simulation {
    entries: Vec<Entry>,
    true_ratings: Vec<f64>,
    matchups: BTreeMap<[EntryId; 2], Matchup>,
    games: Games,
    random: StdRng,
    fit: Option<Arc<Fit>>,
}

impl Simulation {
    fn new(seed: u64, games: Games) -> Simulation {
        let (entries, true_ratings) = (Entry::levels(Level::ALL).collect(), vec![1_000.0, 1_300.0, 1_600.0]);
        Simulation {
            entries,
            true_ratings,
            matchups: BTreeMap::new(),
            games,
            random: StdRng::seed_from_u64(seed),
            fit: None,
        }
    }

    /// Adds the next version of this bot, which is also its owner's number.
    fn enter(&mut self, bot: u128, rating: f64) {
        let mut player = Player::new(Uuid::from_u128(bot), bot.to_string(), false, true);
        player.owner = Some(player.id);
        player.version = Some(1 + self.entries.iter().filter(|it| it.player.id == player.id).count() as u32);
        self.entries.push(Entry { id: self.entries.len() as EntryId, player, is_listed: true, problem: None });
        self.true_ratings.push(rating);
    }

    fn state(&mut self) -> LadderState {
        let fit = Arc::new(Fit::new(&self.entries, &Vec::from_iter(self.matchups.clone()), self.fit.as_deref()));
        LadderState::new(self.entries.clone(), self.fit.insert(fit).clone())
    }

    fn play(&mut self, pairing: &Pairing) {
        let [a, b] = [pairing.entry.min(pairing.opponent), pairing.entry.max(pairing.opponent)];
        let chance = 1.0 / (1.0 + 10_f64.powf((self.true_ratings[b] - self.true_ratings[a]) / 400.0));
        let [first, second] = [(); 2].map(|()| u32::from(self.random.random_bool(chance)));
        let (wins, fingerprint) = match self.games {
            Games::Independent => (first + second, self.random.random()),
            Games::DecidedByTheStart => (2 * first, self.random.random()),
            Games::AlwaysTheSame => (1 + u32::from(chance > 0.5) - u32::from(chance < 0.5), 0),
        };
        let result = PairResult { wins: [wins, 2 - wins], fingerprint, ..PairResult::default() };
        self.matchups.entry([a, b].map(|index| self.entries[index].id)).or_default().add(result);
    }

    fn settle(&mut self) -> LadderState {
        for _ in 0..2_000 {
            let state = self.state();
            if state.pairings.is_empty() {
                return state;
            }
            state.pairings.iter().for_each(|pairing| self.play(pairing));
        }
        panic!("the ladder does not go quiet");
    }
}

fn table(state: &LadderState) -> Ladder {
    state.table("gomoku".parse().unwrap(), 1_000)
}

fn hosted_names(state: &LadderState) -> Vec<u128> {
    table(state).entries.iter().filter_map(|entry| entry.name.parse().ok()).collect()
}

#[test]
fn the_levels_alone_are_in_order_and_play_nothing() {
    let ladder = table(&Simulation::new(0, Games::Independent).state());
    let levels = Vec::from_iter(ladder.entries.iter().map(|entry| (entry.level.unwrap(), entry.rating)));
    assert_eq!(levels, [(Level::Hard, 1_800), (Level::Medium, 1_400), (Level::Easy, 1_000)]);
    assert_eq!((ladder.status, ladder.games), (LadderStatus::Settled, 0));

    let only_easy = Vec::from_iter(Entry::levels(&[Level::Easy]));
    let fit = Arc::new(Fit::new(&only_easy, &Vec::new(), None));
    let easy = table(&LadderState::new(only_easy, fit)).entries.remove(0);
    assert_eq!([easy.low, easy.rating, easy.high], [-500, 1_000, 2_500]);
}

#[test]
fn thirty_bots_end_in_their_true_order_and_on_the_true_scale() {
    for (seed, games) in [(1, Games::Independent), (2, Games::AlwaysTheSame)] {
        let mut ladder = Simulation::new(seed, games);
        (0..30).map(|index| index * 7 % 30).for_each(|bot| ladder.enter(bot + 1, 550.0 + 120.0 * bot as f64));
        let end = ladder.settle();
        assert_eq!(hosted_names(&end), Vec::from_iter((1..=30).rev()));
        assert!(table(&end).games < 8_000, "{}", table(&end).games);
        let span = end.fit.rating(end.order[0]) - end.fit.rating(end.order[32]);
        assert!(games != Games::Independent || (span / (29.0 * 120.0) - 1.0).abs() < 0.15, "{span}");
    }
}

#[test]
fn the_same_code_twice_ends_within_its_interval_even_if_pairs_are_correlated() {
    const RUNS: u64 = 60;
    for games in [Games::Independent, Games::DecidedByTheStart] {
        let (mut within, mut unclear, mut width) = (0, 0, 0);
        for seed in 0..RUNS {
            let mut ladder = Simulation::new(seed, games);
            (0..2).for_each(|_| ladder.enter(1, 1_250.0));
            let versions = ladder.settle().bot(Uuid::from_u128(1)).unwrap().versions;
            let (newer, older) = (&versions[0].entry, &versions[1].entry);
            within += u64::from((older.low..=older.high).contains(&newer.rating));
            unclear += u64::from(versions[0].comparisons[0].verdict == VersionVerdict::Unclear);
            width += (newer.high - newer.low) as u64;
        }
        assert!(within >= RUNS * 9 / 10 && unclear >= RUNS * 17 / 20, "{within} and {unclear} of {RUNS}");
        assert!(width / RUNS < 150, "the intervals are {} wide", width / RUNS);
    }
}

#[test]
fn a_better_version_is_found_better_and_a_worse_one_worse() {
    let mut ladder = Simulation::new(3, Games::Independent);
    for rating in [1_200.0, 1_500.0, 1_350.0] {
        ladder.enter(1, rating);
        ladder.settle();
    }
    let newest = ladder.state().bot(Uuid::from_u128(1)).unwrap().versions.remove(0);
    let verdicts = Vec::from_iter(newest.comparisons.iter().map(|it| (it.version, it.verdict)));
    assert_eq!(verdicts, [(2, VersionVerdict::Worse), (1, VersionVerdict::Better)]);
    assert_eq!([0.0, 1.0, -1.96, 9.0].map(view::normal_share_below), [0.5, 0.841, 0.025, 1.0]);
}

#[test]
fn perfect_scores_have_finite_ratings_and_need_few_games() {
    let mut ladder = Simulation::new(4, Games::Independent);
    ladder.enter(1, 9_000.0);
    ladder.enter(2, -9_000.0);
    let entries = table(&ladder.settle()).entries;
    let (best, worst) = (&entries[0], &entries[4]);
    assert_eq!((best.wins, worst.losses), (best.games, worst.games));
    assert!(best.games <= 40 && best.rating < 2_600 && worst.rating > 0, "{entries:?}");
}

#[test]
fn a_version_that_wins_every_game_is_found_better_than_one_that_wins_most() {
    for seed in 0..20 {
        let mut ladder = Simulation::new(seed, Games::Independent);
        for rating in [1_900.0, 9_000.0] {
            ladder.enter(1, rating);
            ladder.settle();
        }
        let newest = ladder.state().bot(Uuid::from_u128(1)).unwrap().versions.remove(0);
        assert_eq!(newest.comparisons[0].verdict, VersionVerdict::Better, "{newest:?}");
    }
}

#[test]
fn a_repeated_pair_counts_once_and_is_soon_given_up() {
    let mut ladder = Simulation::new(5, Games::AlwaysTheSame);
    (1..=2).for_each(|bot| ladder.enter(bot, 1_100.0));
    let version = ladder.settle().bot(Uuid::from_u128(1)).unwrap().versions.remove(0);
    assert!(version.entry.games <= 40 && version.entry.high - version.entry.low > 600, "{version:?}");
    assert!(version.opponents.iter().any(|it| it.opponent.name == "2" && it.repeated), "{version:?}");
}

#[test]
fn withdrawn_and_blocked_entries_are_no_ones_opponent() {
    let mut ladder = Simulation::new(6, Games::Independent);
    (1..=3).for_each(|bot| ladder.enter(bot, 1_300.0));
    ladder.entries[3].is_listed = false;
    ladder.entries[4].problem = Some("no interpreter".into());
    for _ in 0..20 {
        let state = ladder.state();
        assert!(state.pairings.iter().all(|it| it.entry != 3 && ![3, 4].contains(&it.opponent)));
        state.pairings.iter().filter(|it| it.entry != 4).for_each(|pairing| ladder.play(pairing));
    }
    let state = ladder.state();
    assert_eq!(state.bot(Uuid::from_u128(1)), None);
    assert_eq!(state.bot(Uuid::from_u128(2)).unwrap().versions[0].entry.status, EntryStatus::Blocked);
}

#[test]
fn an_account_with_many_versions_gets_no_more_time_than_one_with_one() {
    let (mut ladder, mut usage, mut now) =
        (Simulation::new(7, Games::Independent), Usage::default(), Timestamp::default());
    (0..20).for_each(|_| ladder.enter(1, 1_300.0));
    ladder.enter(2, 1_300.0);
    for _ in 0..14 {
        let state = ladder.state();
        let rank = |pairing: &Pairing| usage.rank(pairing.demand.account, pairing.patience, now);
        let next = state.pairings.iter().min_by(|a, b| rank(a).total_cmp(&rank(b))).unwrap();
        now = now + 1_000;
        usage.charge(next.demand.account, Duration::from_secs(1), now);
        ladder.play(next);
    }
    assert!(!ladder.state().is_placing[23]);
}

#[test]
fn placement_waits_for_no_other_games_and_an_account_that_has_had_more_time_gets_no_extra_pair() {
    let (mut usage, now) = (Usage::default(), Timestamp::default());
    let [ada, eve] =
        [1, 2].map(|account| Demand { account: Uuid::from_u128(account), is_placement: false, is_newest: true });
    usage.charge(eve.account, Duration::from_secs(60), now);
    let may_start = |wanted, running: &[_]| usage.has_room(wanted, running, 1, now);
    let (quick, slow) = (|it| (it, Duration::ZERO), |it| (it, SLOW_AFTER));
    assert!(may_start(eve, &[]) && may_start(ada, &[slow(eve)]));
    assert!(!may_start(ada, &[quick(eve)]) && !may_start(ada, &[slow(ada)]) && !may_start(eve, &[slow(ada)]));

    let new = Demand { is_placement: true, ..eve };
    let old = Demand { is_newest: false, ..new };
    assert!(may_start(new, &[slow(eve), quick(ada)]) && may_start(new, &[slow(old)]));
    assert!(!may_start(old, &[slow(new)]) && !may_start(new, &[slow(old), slow(old)]));
}
