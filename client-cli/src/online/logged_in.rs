//! Connecting with a token. Every copy is then the same player, and the server knows which games they are in.

use anyhow::{Result, bail, ensure};
use boardwire_client::Client;
use boardwire_protocol::printable;

use super::arrival::{BACK, look_up};
use super::table::OnlineTable;
use super::visitor::Visitor;
use super::wish::Wish;
use crate::view::Remark;

pub(super) async fn arrive(visitor: &Visitor, wish: Wish) -> Result<OnlineTable> {
    let mut client = visitor.connect().await?;
    let (player, rooms) = (client.welcome().player.clone(), client.welcome().rooms.clone());
    let name = printable(&player.name);
    ensure!(
        player.bot || !visitor.bot,
        "{name} is a person, and the computer plays only as a bot; run `boardwire register --bot`, or add --guest"
    );
    if !matches!(wish, Wish::Watch(_)) {
        for &room in &rooms {
            if look_up(&mut client, room).await.is_some_and(|game| wish.is_met_in(game.state())) {
                return Ok(table(client, wish, vec![Remark::Notice(BACK.into())]).in_room(room));
            }
        }
        if let Some(room) = rooms.first().filter(|_| !player.bot) {
            bail!("{name} already has a seat in another room; to finish or leave it, run `boardwire join {room}`");
        }
    }
    client.send(wish.request())?;
    let is_surprise = visitor.name_was_given && visitor.name.as_str().to_lowercase() != name.to_lowercase();
    let remark = is_surprise.then(|| Remark::Notice(format!("Logged in as {name}. For another name, add --guest.")));
    Ok(table(client, wish, Vec::from_iter(remark)))
}

pub(super) async fn find_any_game(visitor: &Visitor) -> Result<Option<OnlineTable>> {
    let client = visitor.connect().await?;
    let room = client.welcome().rooms.first().copied();
    Ok(room.map(|room| table(client, Wish::Join(room), vec![Remark::Notice(BACK.into())]).in_room(room)))
}

fn table(client: Client, wish: Wish, remarks: Vec<Remark>) -> OnlineTable {
    OnlineTable::new(client, wish.whereabouts(), wish, None, remarks)
}
