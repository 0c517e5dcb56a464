//! Announces the changes that come with no event of their own: an opening rule's steps, and takebacks.

use boardwire_protocol::Status;

use crate::view::{Game, Notification};
use crate::wording::opening;

pub(crate) fn between(before: &Game, now: &Game) -> Vec<Notification> {
    let (earlier, state) = (before.state(), now.state());
    if earlier.room != state.room || earlier.status == Status::Waiting {
        return Vec::new();
    }
    let new_steps = now.steps().get(before.steps().len()..).unwrap_or_default();
    let mut news = Vec::new();
    if !new_steps.is_empty() {
        // A step names its player by the seat that they have now.
        let have_changed = before.steps().first().is_some_and(|first| Some(first) != now.steps().first());
        let tells_colours = have_changed || !now.is_in_opening();
        news.push(Notification::naming_cells(now, |game| {
            let steps = new_steps.iter().map(|step| opening::step(game, step));
            steps.chain(tells_colours.then(|| opening::colours(game, have_changed))).collect::<Vec<_>>().join(" ")
        }));
    }
    if state.takebacks > earlier.takebacks {
        news.push(Notification::Notice(format!("Taken back. Move {} is next.", state.turn + 1)));
    }
    news
}
