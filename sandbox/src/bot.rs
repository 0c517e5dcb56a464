//! One bot in one game.

use std::time::Duration;

use boardwire_games::Move;
use boardwire_protocol::BotLine;

use crate::ipc::Report;
use crate::limits::START_UP;
use crate::process::Process;
use crate::{Fault, FaultKind};

const QUOTED_CHARS: usize = 80;

/// One bot in one game, from [`Sandbox::start`](crate::Sandbox::start). Its process is frozen between turns, and killed
/// when this is dropped.
#[derive(Debug)]
pub struct Bot {
    /// `None` once it has failed.
    process: Option<Process>,
    /// `None` once it is loaded.
    code: Option<Vec<u8>>,
}

/// What came of one turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// One of the line's legal moves, or the fault that has ended the bot.
    pub outcome: Result<Move, Fault>,
    /// What it printed: at most 16 KiB, with no control characters but line breaks and tabs.
    pub log: String,
    /// The CPU time that the turn took, without the bot's start-up.
    pub cpu: Duration,
    /// Roughly how long it slept in the turn. Only Linux tells, and elsewhere this is zero.
    pub slept: Duration,
}

impl Bot {
    pub(crate) fn new(process: Process, code: Vec<u8>) -> Bot {
        Bot { process: Some(process), code: Some(code) }
    }

    /// Gives the bot `line.time_ms` of CPU to move in. It needs no timeout around it, and on a busy machine may take
    /// much longer than that. The first turn also loads the code, on an allowance of its own, and has its log and faults.
    ///
    /// A fault kills the bot, and so does dropping this future.
    pub async fn ask(&mut self, line: &BotLine) -> Answer {
        self.take_turn(line, |text| legal_move(text, line)).await
    }

    /// Asks about a turn that has been `played`, so that a new process rebuilds the data that the bot keeps between
    /// turns. It is like [`Bot::ask`], but whatever the bot answers is taken to be that move.
    pub async fn replay(&mut self, line: &BotLine, played: Move) -> Answer {
        self.take_turn(line, |_| Ok(played)).await
    }

    async fn take_turn(&mut self, line: &BotLine, read: impl FnOnce(&str) -> Result<Move, Fault>) -> Answer {
        let Some(mut process) = self.process.take() else {
            let outcome = Err(Fault::new(FaultKind::Error, "it was stopped on an earlier turn"));
            return Answer { outcome, log: String::new(), cpu: Duration::ZERO, slept: Duration::ZERO };
        };
        if let Err(fault) = self.load(&mut process).await {
            return Answer { outcome: Err(fault), log: process.take_log(), cpu: Duration::ZERO, slept: Duration::ZERO };
        }
        let budget = Duration::from_millis(line.time_ms.into());
        let (report, cpu) = process.exchange((line.encode() + "\n").as_bytes(), budget).await;
        let outcome = match report {
            Ok(Report::Answer(text)) => read(&text),
            other => Err(unexpected(other)),
        };
        let (log, slept) = (process.take_log(), process.slept());
        self.process = outcome.is_ok().then_some(process);
        Answer { outcome, log, cpu, slept }
    }

    pub(crate) async fn check(mut self) -> Result<(), Fault> {
        let mut process = self.process.take().expect("a new bot has its process");
        self.load(&mut process).await.map_err(|fault| Fault { log: process.take_log(), ..fault })
    }

    async fn load(&mut self, process: &mut Process) -> Result<(), Fault> {
        let Some(code) = self.code.take() else { return Ok(()) };
        let input = [format!("{}\n", code.len()).into_bytes(), code].concat();
        match process.exchange(&input, START_UP).await.0 {
            Ok(Report::Loaded) => Ok(()),
            Err(fault) if matches!(fault.kind, FaultKind::Cpu | FaultKind::Sleep) => {
                Err(Fault::new(fault.kind, format!("while starting, {fault}")))
            }
            other => Err(unexpected(other)),
        }
    }
}

fn unexpected(report: Result<Report, Fault>) -> Fault {
    match report {
        Ok(Report::Fault(fault)) => fault.sanitized(),
        Ok(_) => Fault::new(FaultKind::Answer, "it answered when no move was asked for"),
        Err(fault) => fault,
    }
}

fn legal_move(text: &str, line: &BotLine) -> Result<Move, Fault> {
    let problem = match BotLine::read_answer(text, &line.legal_moves) {
        Ok(chosen) if line.legal_moves.contains(&chosen) => return Ok(chosen),
        Ok(_) => "is not one of legal_moves",
        Err(_) => "is not a move",
    };
    let quoted: String = text.trim().chars().take(QUOTED_CHARS).collect();
    let cut = if quoted.len() < text.trim().len() { "…" } else { "" };
    let example = line.legal_moves.first().and_then(|first| serde_json::to_string(first).ok()).unwrap_or_default();
    let message = format!("it answered `{quoted}{cut}`, which {problem}: a legal answer is {example}");
    Err(Fault::new(FaultKind::Answer, message))
}
