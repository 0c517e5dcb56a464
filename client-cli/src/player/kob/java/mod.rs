//! A King of Bots class, which has no `main`. The machine's JDK compiles it once, and `Play.java` runs it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use boardwire_games::text;
use boardwire_protocol::printable;
use tempfile::TempDir;

use super::KingOfBots;
use crate::files;
use crate::plain::warn;
use crate::player::program::Program;

const NEEDS_JDK: &str = "a .java bot needs a JDK, version 11 or later, with `java` on the PATH or under JAVA_HOME";

/// Read once, so that editing the file does not change a match under way.
#[derive(Clone, Debug)]
pub(crate) struct JavaBot {
    pub path: PathBuf,
    source: Arc<str>,
    compiled: Arc<OnceLock<Compiled>>,
}

#[derive(Debug)]
struct Compiled {
    folder: TempDir,
    class: String,
}

impl JavaBot {
    pub(in crate::player) fn is_named_by(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("java"))
    }

    pub(in crate::player) fn read(path: &Path) -> Result<JavaBot> {
        // A comment in an older encoding is garbled by this, which does it no harm.
        let source = files::read(path, |bytes| Ok(text::decode(bytes).into()))?;
        Ok(JavaBot { path: path.into(), source, compiled: Arc::default() })
    }

    pub(in crate::player) async fn compile(&self) -> Result<()> {
        let folder = temporary_folder()?;
        let helpers = [("Compile.java", include_str!("Compile.java")), ("Play.java", include_str!("Play.java"))];
        for (name, text) in helpers.into_iter().chain([("Bot.txt", &*self.source)]) {
            files::write(&folder.path().join(name), text)?;
        }
        let mut compiler = tokio::process::Command::from(java(&folder));
        let output = compiler.arg("Compile.java").kill_on_drop(true).output().await.context(NEEDS_JDK)?;
        let errors = String::from_utf8_lossy(&output.stderr);
        let errors = printable(&errors.split_whitespace().collect::<Vec<_>>().join(" "));
        // `Compile.java` makes this folder before anything else, so without it Java could not run a source file.
        ensure!(fs::exists(folder.path().join("bot"))?, "{NEEDS_JDK}. Java said: {errors}");
        ensure!(output.status.success(), "{errors}");
        // Java itself may print notices first.
        let class = String::from_utf8_lossy(&output.stdout).lines().last().unwrap_or_default().into();
        self.compiled.get_or_init(|| Compiled { folder, class });
        warn(&format!(
            "{} is not sandboxed: it runs in this machine's Java, with your rights.",
            files::name(&self.path)
        ));
        Ok(())
    }

    /// Each game has a folder of its own, for its `input.txt`.
    pub(in crate::player) fn start(&self) -> Result<KingOfBots> {
        let (compiled, workplace) = (Arc::clone(&self.compiled), temporary_folder()?);
        KingOfBots::start(move || {
            let Compiled { folder, class } = compiled.get().context("the bot has not been compiled")?;
            let mut command = java(&workplace);
            command.arg("-cp").arg(folder.path().join("play")).arg("Play").arg(folder.path().join("bot")).arg(class);
            Program::spawn(command).context(NEEDS_JDK)
        })
    }
}

fn temporary_folder() -> Result<TempDir> {
    tempfile::Builder::new().prefix("boardwire-java-").tempdir().context("cannot make a temporary folder")
}

fn java(folder: &TempDir) -> Command {
    let at_home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin")).filter(|bin| bin.is_dir());
    let mut command = Command::new(at_home.unwrap_or_default().join("java"));
    // A game has one core, and a killed process would leave its performance counters behind in a file.
    command.args(["-XX:+UseSerialGC", "-XX:-UsePerfData"]).current_dir(folder);
    command
}
