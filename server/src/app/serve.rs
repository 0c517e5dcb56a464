//! Starting the server, serving, and shutting down gracefully.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::sync::{Notify, mpsc};
use tokio::time::timeout;

use super::options::{GameFiles, Network, Options};
use super::{logging, signals};
use crate::accounts::{Accounts, RegistrationPolicy};
use crate::api::http::{self, Listener};
use crate::api::websocket::Sockets;
use crate::bots::built_in::BotPool;
use crate::bots::hosting::BotHost;
use crate::catalogue::{GameCatalogue, GameFolder};
use crate::coordinator::{Local, Node};
use crate::ladders::{LadderSettings, Ladders};
use crate::net::limits::{FileBudget, Limits};
use crate::net::transport::Certificates;
use crate::rooms::{RoomDependencies, RoomLimits};
use crate::sessions::{Coordinator, Services, SessionRegistry};
use crate::support::metrics;
use crate::support::time::watch_for_pauses;
use crate::support::units::{Switch, ms};
use crate::tournaments::Tournaments;

const METRICS_CONNECTIONS: usize = 8;
/// Time for the sockets' tasks to send their close codes.
const SOCKETS_CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
/// After the process has been paused for this long, clients' clocks are far out and snake players need time to react.
const LONG_PAUSE: Duration = Duration::from_secs(1);
const STORE_CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) async fn run(options: Options) -> Result<()> {
    let stopped = signals::stop().context("cannot handle signals")?;
    let (users, hosts_bots) = (&options.users, options.users.hosted_bots == Switch::On);
    let files = FileBudget::claim(if hosts_bots { users.bot_processes } else { 0 });
    let limits = Limits::new(options.limits.clone(), files);
    let metrics = metrics::install()?;

    // Whatever can fail comes before the first log line, so that its error is the only output.
    let certificates = certificates(&options.network)?;
    let folder = game_folder(&options.game_files)?;
    let store = Arc::new(options.database.open().await?);
    let public = Listener::bind(&options.network.listen, certificates).await?;
    let private = match &options.monitoring.metrics_listen {
        Some(address) => Some(Listener::bind(address, None).await?),
        None => None,
    };

    let games = GameCatalogue::new(store.clone());
    if let Some((folder, reload)) = folder {
        games.follow(folder, options.game_files.watch == Switch::On, reload).await;
    }
    let host = BotHost::new(hosts_bots, users.bot_processes);
    let dependencies =
        RoomDependencies { store, games, host: Arc::new(host), bots: BotPool::new(), caps: room_limits(&limits) };
    let (registry, (directors, to_direct)) = (SessionRegistry::new(limits.rates_are_on()), mpsc::unbounded_channel());
    let coordinator: Arc<dyn Coordinator> = if dependencies.store.is_shared() {
        Node::start(dependencies.clone(), options.nats.as_deref(), registry.clone(), directors).await?
    } else {
        Local::new(dependencies.clone(), dependencies.store.clone(), rand::make_rng(), registry.clone(), directors)
            .start()
            .await?
    };
    let services = Arc::new(Services::new(dependencies, registry, coordinator));
    let telling = services.clone();
    tokio::spawn(async move { telling.keep_telling_invitations().await });
    let tournaments = Tournaments::new(services.clone(), to_direct);
    let (share, cpu_ms) = (users.ladder_share as f64 / 100.0, ms(users.ladder_move_time));
    let ladders = Ladders::start(services.clone(), LadderSettings { share, cpu_ms });
    let registration_policy = RegistrationPolicy::new(users.registration(), users.registration_code());
    let accounts = Accounts::new(services.clone(), limits.clone(), registration_policy);
    let sockets = Sockets::new(services.clone(), limits.clone());
    let app =
        http::AppState::new(services.clone(), limits.clone(), accounts, tournaments, ladders, users.service_key());
    tracing::info!(database = %options.database, max_connections = limits.max_sockets(), "ready");

    let site = app.router(sockets.clone(), private.is_none().then(|| metrics.clone()));
    if let Some(private) = private {
        tracing::info!(url = %private.url(), "serving metrics");
        tokio::spawn(private.serve(app.monitoring_router(metrics.clone()), limits.clone(), METRICS_CONNECTIONS));
    }
    announce(&public, &limits);
    tokio::select! {
        () = public.serve(site, limits.clone(), files.connections) => {}
        () = services.keep_purging() => {}
        () = watch_for_pauses(|pause| note_pause(pause, &*services.coordinator)) => {}
        () = metrics::run_upkeep(&metrics) => {}
        () = stopped => {}
    }

    let elsewhere = if options.nats.is_some() { "another node or " } else { "" };
    tracing::info!("stopping; games resume on {elsewhere}the next start");
    // Before the sockets are closed, so that other nodes do not take that for the players leaving.
    services.coordinator.hand_over().await;
    let (_, stored) = tokio::join!(
        timeout(SOCKETS_CLOSE_TIMEOUT, sockets.close_all()),
        timeout(STORE_CLOSE_TIMEOUT, services.store.close())
    );
    if stored.is_err() {
        tracing::warn!("the database did not close in time; all that was announced is already in it");
    }
    Ok(())
}

fn note_pause(pause: Duration, coordinator: &dyn Coordinator) {
    if pause >= LONG_PAUSE {
        tracing::warn!(?pause, "this process did not run for a while; that time is charged to no one");
        coordinator.note_long_pause();
    }
}

fn room_limits(limits: &Limits) -> RoomLimits {
    let settings = &limits.settings;
    RoomLimits {
        rooms: settings.max_rooms.unwrap_or(limits.files.rooms()),
        bot_games: settings.max_bot_games,
        watched_rooms: settings.max_watched_rooms,
        chat_chars: settings.max_chat_length,
        spectator_chat_rate: limits.rates_are_on().then_some(settings.clients.spectator_chat_rate),
        lag_credit_ms: ms(settings.times.max_lag_credit),
    }
}

fn certificates(network: &Network) -> Result<Option<Arc<Certificates>>> {
    let (Some(chain), Some(key)) = (&network.tls_cert, &network.tls_key) else { return Ok(None) };
    let certificates = Arc::new(Certificates::load(chain, key)?);
    let renewed = certificates.clone();
    signals::on_hang_up(move || match renewed.reload() {
        Ok(()) => tracing::info!("read the TLS certificate again"),
        Err(error) => tracing::error!(error = format!("{error:#}"), "the old TLS certificate stays in use"),
    })?;
    Ok(Some(certificates))
}

/// The folder, and what SIGHUP notifies.
fn game_folder(settings: &GameFiles) -> Result<Option<(GameFolder, Arc<Notify>)>> {
    let Some(path) = &settings.games else { return Ok(None) };
    let (folder, reload) = (GameFolder::open(path)?, Arc::new(Notify::new()));
    let hung_up = reload.clone();
    signals::on_hang_up(move || hung_up.notify_one())?;
    Ok(Some((folder, reload)))
}

fn announce(listener: &Listener, limits: &Limits) {
    if let Some(advice) = boardwire_web::LEFT_OUT {
        tracing::warn!("{advice}");
    }
    if limits.settings.max_connections.is_some_and(|asked| asked > limits.max_sockets()) {
        tracing::warn!("the open-file limit allows only {} connections; raise it for more", limits.max_sockets());
    }
    if listener.address.ip().is_loopback() && limits.settings.clients.trusted_proxies.is_empty() {
        let port = listener.address.port();
        tracing::info!("only this machine can connect; to let other machines in, start with --listen 0.0.0.0:{port}");
    }
    logging::flush();
    writeln!(std::io::stdout(), "listening on {}", listener.url()).ok();
}
