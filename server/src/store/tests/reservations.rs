//! Rooms' keys and invitations.

use super::*;
use crate::domain::room::{RoomKey, Settings};

fn opened_with(key: &RoomKey) -> Fact {
    Fact::Opened(Box::new(Settings { key: Some(Box::new(key.clone())), ..settings() }))
}

pub(super) async fn a_key_opens_one_room_and_only_a_reference_is_kept_for_good(store: &Store) {
    let keys = [RoomKey::reference("k".into()), RoomKey { player: Uuid::new_v4(), text: "k".into() }];
    for (first, key) in [10, 20].into_iter().zip(&keys) {
        let open = async |number| store.open_room(room(number), &[opened_with(key)], None).await.is_ok();
        assert_eq!(successes(join_all((first..first + 4).map(open)).await), 1);
    }
    for (hours, kept) in [(23, [true, true]), (25, [true, false])] {
        store.purge(UnixMs(UnixMs::now().0 + hours * 3_600_000), |_| false).await.unwrap();
        let found = try_join_all(keys.iter().map(|key| store.room_with_key(key))).await.unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(Option::is_some)), kept);
    }
}

pub(super) async fn an_invitation_lasts_until_it_is_taken_or_its_room_closes(store: &Store) {
    let guests = [guest(store, "One").await, guest(store, "Other").await];
    let occupant = |seat: Seat| Box::new(Occupant::new(&guests[seat], None));
    let [first, second] = Seat::BOTH.map(|seat| Fact::Reserved { seat, occupant: occupant(seat) });
    let invited = async || Vec::from_iter(store.invitations_of(&[guests[0].id, guests[1].id]).await.unwrap());
    store.open_room(room(1), &[Fact::Opened(Box::new(settings())), first, second], None).await.unwrap();
    store.purge(UnixMs::now(), |_| false).await.unwrap();
    assert_eq!(invited().await.len(), 2, "an invited guest is not purged");

    store.append(room(1), vec![Fact::Seated { seat: Seat::First, occupant: occupant(Seat::First) }]).await.unwrap();
    let [(player, invitation)] = &invited().await[..] else { panic!("one seat is still reserved") };
    assert_eq!((*player, invitation.seat, &invitation.opponent), (guests[1].id, Seat::Second, &guests[0]));
    assert_eq!(store.live_log(room(1)).await.unwrap().len(), 4);
    store.discard_room(room(1)).await.unwrap();
    assert_eq!(count(store, "invitations").await, 0);
}
