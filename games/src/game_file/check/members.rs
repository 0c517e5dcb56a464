//! Finds optional members that are misspelt or have no effect. Such a game runs, but may show everyone its secrets.

use rquickjs::Object;

use super::fault;
use crate::game_file::GameFile;
use crate::game_file::fault::GameFault;
use crate::game_file::instance::Member;

const NO_SECRETS: &str = "so everyone is sent the whole state and every move";

pub(super) fn warnings(file: &GameFile, game: &Object<'_>) -> Vec<GameFault> {
    let keys: Vec<String> = game.keys().flatten().collect();
    let optional = Member::OPTIONAL.map(Member::name).into_iter().chain(["clock"]);
    let misspelt = optional.filter(|&name| keys.iter().all(|key| key != name)).filter_map(|name| {
        let key = keys.iter().find(|key| is_near(key, name))?;
        let effect = if name == Member::View.name() { format!(", {NO_SECRETS}") } else { String::new() };
        let words = format!("{key:?} may be a misspelling of {name}. The game has no {name}{effect}");
        Some(GameFault::new(&file.source.name, file.source.line_of_key(key), words))
    });
    let is_idle = |&member: &Member| file.has(member) && !file.has(Member::View);
    let idle = [Member::PublicMove, Member::Guess].into_iter().filter(is_idle);
    let rule = format!("is never called, because the game has no view, {NO_SECRETS}");
    misspelt.chain(idle.map(|member| fault(file, member, &rule))).collect()
}

/// Apart from case, one slip away from a short name or two from a long one.
fn is_near(key: &str, name: &str) -> bool {
    let slips = if name.len() > 7 { 2 } else { 1 };
    strsim::osa_distance(&key.to_lowercase(), &name.to_lowercase()) <= slips
}
