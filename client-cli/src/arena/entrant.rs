//! The players of a match: A, and then each of its opponents.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, ensure};
use boardwire_games::Clock;

use crate::args::ArenaArgs;
use crate::player::{PlayerSpec, Protocol};

const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(200);

pub(super) struct Entrant {
    /// A, B, C and so on.
    pub letter: char,
    pub name: String,
    pub player_spec: PlayerSpec,
    /// `None` if only the whole game's clock limits it.
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
}

impl Entrant {
    pub(super) fn all(args: &ArenaArgs) -> Result<Vec<Entrant>> {
        let players = 1 + args.opponents.len();
        ensure!(players <= 26, "a gauntlet has at most 25 opponents");
        let names = args.names.len();
        ensure!(
            names == 0 || names == players,
            "--names needs a name for each of the {players} players, and has {names}. Every comma starts a new name"
        );
        let has_engine = args.opponents.iter().any(is_gomocup);
        let entrant = |(side, (player_spec, letter)): (usize, (&PlayerSpec, char))| {
            player_spec.check_plays(args.game.game_id(), Some(args.game))?;
            let (info, move_time) = match side {
                0 => (&args.info_a[..], args.move_time_a),
                _ if has_engine && !is_gomocup(player_spec) => (&[][..], args.move_time_b),
                _ => (&args.info_b[..], args.move_time_b),
            };
            Ok(Entrant {
                letter,
                name: args.names.get(side).cloned().unwrap_or_else(|| player_spec.to_string()),
                player_spec: player_spec.clone().with_info(info)?,
                move_time: move_time.or(args.move_time).or(args.clock.is_none().then_some(DEFAULT_MOVE_TIME)),
                clock: args.clock,
            })
        };
        [&args.a].into_iter().chain(&args.opponents).zip('A'..='Z').enumerate().map(entrant).collect()
    }

    /// Whether it is told what is left on a whole game's clock, and so can share that out itself.
    pub(super) fn reads_clock(&self) -> bool {
        is_gomocup(&self.player_spec)
    }
}

fn is_gomocup(player_spec: &PlayerSpec) -> bool {
    matches!(player_spec, PlayerSpec::Program { protocol: Protocol::Gomocup, .. })
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.letter, self.name)
    }
}
