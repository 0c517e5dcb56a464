//! The folder that a match is saved in, and resumed from.
//!
//! A game has been played once its line is in `games.jsonl`. Its own file is written first, so a kill at any moment
//! costs only the games that have no whole line yet.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use boardwire_games::text;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::game_result::GameResult;
use super::move_times::MoveTimes;
use super::settings::Settings;
use crate::files;
use crate::plain::warn;

/// It is JSON, but programs take every `.json` file here for a game.
const SETTINGS_FILE: &str = "arena.settings";
const GAMES_FILE: &str = "games.jsonl";
const LOCK_FILE: &str = ".arena-lock";

pub(super) struct Folder {
    path: PathBuf,
    /// Held so that two matches never write here at once.
    _lock: File,
}

/// Writes each game of a match under way.
pub(super) struct GameWriter {
    folder: PathBuf,
    games_file: File,
    /// The width of the numbers in file names.
    digits: usize,
}

#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    game: GameResult,
    times: [MoveTimes; 2],
    record: Value,
}

impl Folder {
    pub(super) fn temporary() -> Result<Folder> {
        let folder = tempfile::Builder::new().prefix("boardwire-arena-").tempdir();
        Folder::for_new_match(&folder.context("cannot make a folder for the games; name one with --save")?.keep())
    }

    /// Any match that is there already is kept apart from the new one.
    pub(super) fn for_new_match(path: &Path) -> Result<Folder> {
        let Some(folder) = Folder::lock(path)? else {
            let own = make_subfolder(path, "parallel")?;
            warn(&format!(
                "another match is being played in {}, so this one goes in {}.",
                files::name(path),
                files::name(&own)
            ));
            return Folder::for_new_match(&own);
        };
        if folder.has_games()? {
            let is_resumable = path.join(SETTINGS_FILE).exists();
            let earlier = make_subfolder(path, "earlier")?;
            let game_files = folder.game_files()?.into_iter().map(|(_, file)| file);
            for file in
                game_files.chain([GAMES_FILE, SETTINGS_FILE].map(|name| path.join(name))).filter(|file| file.exists())
            {
                rename(&file, &earlier.join(file.file_name().unwrap_or_default()))?;
            }
            let (path, earlier) = (files::name(path), files::name(&earlier));
            let advice =
                if is_resumable { format!(" To carry it on, use --save {earlier} --resume.") } else { String::new() };
            warn(&format!("{path} held another match, which is now in {earlier}.{advice}"));
        }
        Ok(folder)
    }

    /// With the settings of the match that is there, if it has any games.
    pub(super) fn for_resuming(path: &Path) -> Result<(Folder, Option<Settings>)> {
        let folder = Folder::lock(path)?.context("a match is still being played there")?;
        if !folder.has_games()? {
            return Ok((folder, None));
        }
        for name in [SETTINGS_FILE, GAMES_FILE] {
            ensure!(path.join(name).exists(), "its games have no {name}, as when an earlier release saved them");
        }
        Ok((folder, Some(files::read(&path.join(SETTINGS_FILE), Settings::parse)?)))
    }

    /// `None` if another process has it.
    fn lock(path: &Path) -> Result<Option<Folder>> {
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {path:?}"))?;
        let lock = File::create(path.join(LOCK_FILE)).with_context(|| format!("cannot write in {path:?}"))?;
        // A file system that has no locks is used without one.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Folder { path: path.into(), _lock: lock }))
    }

    pub(super) fn games_file(&self) -> PathBuf {
        self.path.join(GAMES_FILE)
    }

    pub(super) fn remove(self) -> Result<()> {
        let Folder { path, _lock: lock } = self;
        drop(lock);
        Ok(fs::remove_dir_all(path)?)
    }

    /// Gets ready for a match of `length` games, and returns those that have been played.
    pub(super) fn begin(&self, settings: &Settings, length: u32) -> Result<(GameWriter, Vec<GameResult>)> {
        let path = self.games_file();
        let lines = read_lines(&path).with_context(|| format!("cannot read {}", files::name(&path)))?;
        replace(&self.path.join(SETTINGS_FILE), &format!("{}\n", serde_json::to_string_pretty(settings)?))?;
        // Lines can only be added to plain UTF-8 that ends with a whole line.
        replace(&path, &lines.iter().map(|line| format!("{line}\n")).collect::<String>())?;
        let games_file = File::options().append(true).open(&path).with_context(|| format!("cannot write {path:?}"))?;
        let writer = GameWriter { folder: self.path.clone(), games_file, digits: length.to_string().len() };
        for (number, file) in self.game_files()? {
            if !writer.file(number).exists() {
                rename(&file, &writer.file(number))?;
            }
        }
        let restore = |line: String| {
            let Line { game, times, record } = serde_json::from_str(&line)?;
            let file = writer.file(game.number);
            if !file.exists() {
                files::write(&file, format!("{record}\n"))?;
            }
            Ok(game.completed(file.display().to_string(), times, &record))
        };
        let games = lines.into_iter().map(restore).collect::<Result<_>>()?;
        Ok((writer, games))
    }

    fn has_games(&self) -> Result<bool> {
        Ok(self.games_file().metadata().is_ok_and(|file| file.len() > 0) || !self.game_files()?.is_empty())
    }

    fn game_files(&self) -> Result<Vec<(u32, PathBuf)>> {
        let entries = fs::read_dir(&self.path).with_context(|| format!("cannot read the folder {:?}", self.path))?;
        let numbered = |file: PathBuf| {
            let number = file.file_name()?.to_str()?.strip_prefix("game-")?.strip_suffix(".json")?.parse().ok()?;
            Some((number, file))
        };
        Ok(entries.flatten().filter_map(|entry| numbered(entry.path())).collect())
    }
}

impl GameWriter {
    /// `record` is the game as JSON.
    pub(super) fn save(&mut self, game: GameResult, record: &str) -> Result<GameResult> {
        let file = self.file(game.number);
        files::write(&file, record)?;
        let line = Line { times: game.times, game, record: serde_json::from_str(record)? };
        let written = self.games_file.write_all(format!("{}\n", serde_json::to_string(&line)?).as_bytes());
        written.with_context(|| format!("cannot write {}", files::name(&self.folder.join(GAMES_FILE))))?;
        Ok(line.game.completed(file.display().to_string(), line.times, &line.record))
    }

    fn file(&self, number: u32) -> PathBuf {
        self.folder.join(format!("game-{number:0digits$}.json", digits = self.digits))
    }
}

/// Each game as one line of JSON, without a last one that was cut short. Text takes far less memory than its values.
fn read_lines(path: &Path) -> Result<Vec<String>> {
    let bytes = if path.exists() { fs::read(path)? } else { Vec::new() };
    let text = text::normalize_line_ends(&text::decode(&bytes));
    let mut lines = Vec::new();
    // A power cut can leave zeros at the end.
    for line in serde_json::Deserializer::from_str(text.trim_end_matches(['\0', '\n'])).into_iter::<Line>() {
        match line {
            Ok(line) if line.game.number == 0 => bail!("a game has the number 0, and they are numbered from 1"),
            Ok(line) => lines.push(serde_json::to_string(&line)?),
            Err(error) if error.is_eof() => {
                warn(&format!("{} ends in half a game, which is dropped.", files::name(path)))
            }
            Err(error) => bail!("{}. Delete that line, and its game is played again", files::explain_json(error)),
        }
    }
    Ok(lines)
}

fn make_subfolder(parent: &Path, prefix: &str) -> Result<PathBuf> {
    let mut names = (1..u32::MAX).map(|number| parent.join(format!("{prefix}-{number}")));
    let folder = names.find(|folder| !folder.exists()).context("every name for a subfolder is taken")?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
    Ok(folder)
}

/// A kill leaves either the old contents or the new.
fn replace(file: &Path, contents: &str) -> Result<()> {
    let draft = file.with_added_extension("draft");
    let write = || {
        File::create(&draft).and_then(|mut draft| draft.write_all(contents.as_bytes()).and_then(|()| draft.sync_data()))
    };
    write().with_context(|| format!("cannot write {}", files::name(&draft)))?;
    rename(&draft, file)
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).with_context(|| format!("cannot move {} to {}", files::name(from), files::name(to)))
}
