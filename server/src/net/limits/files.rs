//! How the open-file limit is shared out.

/// The cap on a system with no real limit, where memory runs out first.
const MOST_FILES: u64 = 1 << 20;
/// Files kept back for the database, the runtime, the metrics port and connections that are being refused.
const LEAST_RESERVE: usize = 48;
const AMPLE_RESERVE: usize = 128;
/// Three pipes and a handle on the process.
const FILES_PER_BOT: usize = 4;
const MOST_KEPT_FOR_HTTP: usize = 512;
const MOST_PER_ADDRESS: usize = 512;
const MOST_ROOMS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FileBudget {
    /// HTTP connections and WebSockets together.
    pub connections: usize,
    /// WebSockets. Fewer than `connections`, so that a full server still serves its pages and can say that it is full.
    pub sockets: usize,
}

impl FileBudget {
    /// First raises the limit as far as it goes, since the usual 1,024 would allow only about that many players.
    pub(crate) fn claim(bot_processes: usize) -> FileBudget {
        let limit = rlimit::increase_nofile_limit(MOST_FILES).unwrap_or_else(|error| {
            tracing::warn!(%error, "cannot raise the open-file limit; taking it to be 1024");
            1_024
        });
        FileBudget::of(limit.min(MOST_FILES) as usize, bot_processes)
    }

    pub(super) fn of(limit: usize, bot_processes: usize) -> FileBudget {
        let reserve = (limit / 4).clamp(LEAST_RESERVE, AMPLE_RESERVE + FILES_PER_BOT * bot_processes);
        let connections = limit.saturating_sub(reserve).max(8);
        FileBudget { connections, sockets: connections - (connections / 8).min(MOST_KEPT_FOR_HTTP) }
    }

    /// An address may have this many sockets and as many HTTP connections, which leaves a third for others.
    pub(super) fn per_address(self) -> usize {
        (self.connections / 3).min(MOST_PER_ADDRESS)
    }

    pub(crate) fn rooms(self) -> usize {
        (2 * self.sockets).min(MOST_ROOMS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caps_follow_the_limit() {
        let caps =
            [10, 128, 1_024, 20_000].map(|limit| FileBudget::of(limit, 64)).map(|it| (it.connections, it.sockets));
        assert_eq!(caps, [(8, 7), (80, 70), (768, 672), (19_616, 19_104)]);
        assert_eq!([10, 1_024, 20_000].map(|limit| FileBudget::of(limit, 64).per_address()), [2, 256, 512]);
    }
}
