//! A bot's file, run in the same sandbox as on a server.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Result, anyhow};
use boardwire_games::{Move, Position};
use boardwire_sandbox::{Bot, Language, Sandbox};

use super::{Cause, Player, Question, Reply};

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(Sandbox::new);

/// Read once, so that editing the file does not change a match under way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BotFile {
    pub path: PathBuf,
    language: Language,
    code: Arc<[u8]>,
}

impl BotFile {
    pub(super) fn read(path: &Path, language: Language) -> Result<BotFile> {
        let mut code = Vec::new();
        // One byte more is enough for the sandbox to refuse it.
        let read = File::open(path).and_then(|file| file.take(language.max_bytes() as u64 + 1).read_to_end(&mut code));
        read.map_err(|error| anyhow!("cannot read {path:?}: {error}"))?;
        Ok(BotFile { path: path.into(), language, code: code.into() })
    }

    pub(super) async fn check(&self) -> Result<()> {
        SANDBOX.check(self.language, &self.code).await.map_err(|fault| anyhow!(fault.with_log()))
    }
}

pub(super) struct Sandboxed {
    file: BotFile,
    bot: Option<Bot>,
    printed: String,
    cpu: Duration,
}

impl Sandboxed {
    pub(super) fn new(file: BotFile) -> Sandboxed {
        Sandboxed { file, bot: None, printed: String::new(), cpu: Duration::ZERO }
    }
}

impl Player for Sandboxed {
    fn get_ready<'a>(&'a mut self, _: Option<&'a Position>) -> Reply<'a, ()> {
        Box::pin(async {
            if self.bot.is_none() {
                self.bot = Some(SANDBOX.start(self.file.language, &self.file.code).await?);
            }
            Ok(())
        })
    }

    fn choose<'a>(&'a mut self, question: &'a Question) -> Reply<'a, Move> {
        Box::pin(async {
            let bot = self.bot.as_mut().ok_or_else(|| Cause::Unable("it was not started".into()))?;
            let answer = bot.ask(&question.line()).await;
            (self.printed, self.cpu) = (answer.log, answer.cpu);
            Ok(answer.outcome?)
        })
    }

    fn metered_time(&self) -> Option<Duration> {
        Some(self.cpu)
    }

    fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.printed)
    }
}
