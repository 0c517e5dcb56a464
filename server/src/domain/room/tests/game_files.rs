//! What a game file does that no built-in game can: a seat moves twice, chance decides, and the rules themselves fail.

use super::*;

/// Seat 0 moves twice, then seat 1, and then both at once.
const DICE: &str = r#"export default {
  name: "Dice", rules: "",
  setup: ({ random }) => ({ turn: 0, rolls: [random()] }),
  toMove: ({ turn }) => [[0], [0], [1], [0, 1]][turn % 4],
  moves: () => ["roll", "roll again", "break"],
  play(state, moves, { random }) {
    if (state.turn > 4 && moves.includes("break")) throw new Error(`rolled ${state.rolls}`);
    state.turn++;
    state.rolls.push(random());
  },
  result: ({ turn }) => (turn < 9 ? null : { winner: 0 }),
  // more
};"#;

pub(super) fn named(id: &str) -> GameKind {
    let more = match id {
        "dice" => "",
        "secret-dice" => "view: ({ rolls }, seat) => (seat === null ? rolls[0] : rolls),",
        "over" => "result: () => ({ winner: 1 }),",
        "no-setup" => "setup() { throw new Error('no'); },",
        "no-third-turn" => "moves: ({ turn }) => [turn < 2 ? 'roll' : 'other'],",
        _ => panic!("no test has {id}"),
    };
    GameKind::from_source(id.parse().unwrap(), &DICE.replace("// more", more)).unwrap()
}

fn action(text: &str) -> Move {
    Move::Action(text.parse().unwrap())
}

fn after_turns(id: &str, turns: u32) -> Bench {
    let mut bench = Bench::playing(named(id), BLITZ);
    while bench.room.turn() < turns {
        bench.play(bench.state().to_move[0], action("roll")).unwrap();
    }
    bench
}

#[test]
fn only_a_seats_first_move_is_off_the_clock() {
    assert_eq!(after_turns("dice", 0).ends_after(120_000), (None, Reason::Aborted));
    assert_eq!(after_turns("dice", 1).ends_after(10_000), (Some(SECOND), Reason::Timeout));
    assert_eq!(after_turns("dice", 2).ends_after(120_000), (None, Reason::Aborted));

    let mut bench = after_turns("dice", 1);
    bench.command(Command::Resign(FIRST)).unwrap();
    assert_eq!(bench.result(), (Some(SECOND), Reason::Resigned));
}

#[test]
fn a_rated_game_cannot_be_aborted_after_seeing_a_deal_or_a_run_of_moves() {
    let rated = |id, turns| {
        let mut bench = after_turns(id, turns);
        bench.room.settings.rated = true;
        bench
    };
    let resigned = |mut bench: Bench| {
        bench.command(Command::Resign(SECOND)).unwrap();
        bench.result()
    };
    assert_eq!(resigned(after_turns("secret-dice", 2)), (None, Reason::Aborted));
    assert_eq!(resigned(rated("dice", 1)), (None, Reason::Aborted));
    assert_eq!(resigned(rated("dice", 2)), (Some(FIRST), Reason::Resigned));
    assert_eq!(resigned(rated("secret-dice", 0)), (Some(FIRST), Reason::Resigned));

    assert_eq!(rated("dice", 0).ends_after(120_000), (None, Reason::Aborted));
    assert_eq!(rated("dice", 2).ends_after(120_000), (Some(FIRST), Reason::Timeout));
    assert_eq!(rated("secret-dice", 0).ends_after(120_000), (Some(SECOND), Reason::Timeout));
}

#[test]
fn a_move_that_is_sent_again_is_not_played_again() {
    let mut bench = after_turns("dice", 1);
    assert_eq!(bench.play_on(0, FIRST, action("roll")), Ok(()));
    assert_eq!(bench.play_on(0, FIRST, action("roll again")), Err(ErrorCode::WrongTurn));
    assert_eq!(bench.play(FIRST, action("cheat")), Err(ErrorCode::IllegalMove));
    assert_eq!(bench.room.turn(), 1);
}

#[test]
fn a_seat_that_has_chosen_has_no_more_legal_moves() {
    let mut bench = after_turns("secret-dice", 3);
    bench.play(SECOND, action("roll again")).unwrap();
    let [first, second] = Seat::BOTH.map(|seat| bench.room.state(Some(seat), bench.now));
    assert_eq!((first.pending, first.legal_moves.unwrap().len()), (None, 3));
    assert_eq!((second.pending, second.legal_moves.unwrap().len()), (Some(action("roll again")), 0));

    bench.command(Command::Offer(FIRST, Offer::Draw)).unwrap();
    bench.room.clocks.banked = [60_000; 2];
    bench.wait(10_000);
    assert_eq!(bench.state().offers, [], "no move can decline it on such a turn");
}

#[test]
fn a_waiting_room_does_not_show_the_deal() {
    let mut bench = Bench::waiting(invite(named("secret-dice"), BLITZ, &[]));
    let waiting = bench.room.state(Some(FIRST), bench.now).view.unwrap().to_value();
    bench.restart(0);
    assert_eq!(bench.state().view.unwrap().to_value(), waiting);
    bench.connect(FIRST, true);
    bench.command(Command::Sit { occupant: person(2), at: UnixMs(1) }).unwrap();
    assert!(waiting.is_number() && waiting != bench.state().view.unwrap().to_value());
}

#[test]
fn a_game_may_be_over_or_broken_as_it_starts() {
    let [mut over, mut broken] = ["over", "no-setup"].map(|id| after_turns(id, 0));
    over.wait(0);
    broken.wait(0);
    assert_eq!((over.result(), broken.result()), ((Some(SECOND), Reason::Rules), (None, Reason::Aborted)));
    assert_eq!(broken.state().forfeit_cause.unwrap(), "no-setup.js:12: setup threw an error: Error: no");
}

#[test]
fn a_fault_aborts_the_game_blames_no_one_and_keeps_its_secrets() {
    let mut bench = after_turns("secret-dice", 5);
    assert_eq!(bench.state().history[0], [Some(action("?")), None]);
    bench.play(FIRST, action("break")).unwrap();
    let Some((Event::Ended(ending), _)) = bench.events.last() else { panic!("the game goes on") };
    assert_eq!((ending.outcome.reason, ending.aborted_by), (Reason::Aborted, [false; 2]));
    assert!(ending.full_fault.as_ref().unwrap().message().contains("Error: rolled 0."));

    let record = bench.record.clone().unwrap();
    let state =
        replayed(Room::from_record(named("secret-dice"), record, bench.now).unwrap(), bench.now).state(None, bench.now);
    assert_eq!(state.forfeit_cause.as_deref(), Some("secret-dice.js:7: play threw an error"));
    assert_eq!((state.turn, state.history[0], state.view), (5, [Some(action("roll")), None], bench.state().view));
}

#[test]
fn a_game_that_does_not_replay_is_aborted_with_all_its_moves() {
    let mut bench = after_turns("dice", 4);
    let history = bench.state().history;
    let room = Room::restore(bench.room.id, named("no-third-turn"), bench.log.clone(), bench.now).unwrap();
    bench.room = replayed(room, bench.now);
    bench.wait(0);
    let state = bench.state();
    assert_eq!(
        (bench.result(), state.forfeit_code, state.view),
        ((None, Reason::Aborted), Some(Cause::GameFault), None)
    );
    assert_eq!((&state.history, &bench.record.unwrap().history), (&history, &history));
}
