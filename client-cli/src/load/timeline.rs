//! The course of a run: ramp up, measure, wind down.

use std::rc::Rc;
use std::time::Duration;

use boardwire_protocol::api::Session;
use tokio::signal::ctrl_c;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use super::bot::Bot;
use super::connector::Connector;
use super::player::Player;
use super::progress;
use super::run::Run;
use super::servers::LONGEST_OUTAGE;
use super::spectator::Spectator;

/// How long the server has at the end to answer what is outstanding.
const GRACE: Duration = Duration::from_secs(10);

/// Returns whether Ctrl-C cut the run short.
pub(super) async fn run_phases(run: &Rc<Run>, accounts: &[Session]) -> bool {
    let began = Instant::now();
    let mut bots = launch(run, accounts, began);
    let was_interrupted = tokio::select! {
        () = measure(run, began) => false,
        () = run.stopping() => false,
        Ok(()) = ctrl_c() => true,
        never = progress::show(run) => match never {},
    };
    run.stop();
    tokio::select! {
        () = async { while bots.join_next().await.is_some() {} } => {}
        () = grace(run) => {}
        Ok(()) = ctrl_c() => {}
    }
    bots.shutdown().await;
    run.games.borrow_mut().give_up(&mut run.stats.borrow_mut(), Instant::now());
    was_interrupted
}

fn launch(run: &Rc<Run>, accounts: &[Session], began: Instant) -> JoinSet<()> {
    let args = &run.args;
    let mut bots = JoinSet::new();
    for player in 0..2 * args.games {
        // They come in pairs, so that the time to match is the server's and not the ramp's.
        let arrival = began + args.ramp * (player / 2) / args.games;
        let token = accounts.get(player as usize).map(|account| account.token.clone());
        let connector = Connector::new(player as usize, token);
        bots.spawn_local(Bot::new(run.clone(), connector, Player::new(run.clone())).live(arrival));
    }
    for spectator in 0..args.spectators {
        let arrival = began + args.ramp * spectator / args.spectators;
        let connector = Connector::new(spectator as usize, None);
        bots.spawn_local(Bot::new(run.clone(), connector, Spectator::new(run.clone())).live(arrival));
    }
    bots
}

async fn grace(run: &Run) {
    sleep(GRACE).await;
    if run.servers.are_several() || run.stats.borrow().has_heard_of_an_outage() {
        sleep(LONGEST_OUTAGE - GRACE).await;
    }
}

async fn measure(run: &Run, began: Instant) {
    sleep_until(began + run.args.ramp).await;
    let _sender_is_ours = run.absent.subscribe().wait_for(|&absent| absent == 0).await.is_ok();
    run.stats.borrow_mut().open_window(Instant::now(), run.args.duration);
    sleep(run.args.duration).await;
}
