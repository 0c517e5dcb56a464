//! When two account names count as the same. The keys are stored, so a change here takes a migration.

use boardwire_protocol::Player;
use unicase::UniCase;
use unicode_normalization::UnicodeNormalization;

use crate::domain::confusables::Skeletons;
use crate::store::{Store, StoreError};
use crate::support::time::UnixMs;

/// Case, character width, repeated spaces and characters that draw nothing make no difference to the key.
pub(crate) fn name_key(name: &str) -> String {
    let visible: String = name.chars().filter(|&c| !is_default_ignorable(c)).nfkc().collect();
    let folded: String = UniCase::new(visible).to_folded_case().nfkc().collect();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Finds an account or a bot by name, or any player by id, with the time when they were created.
pub(crate) async fn find_player(store: &Store, name_or_id: &str) -> Result<Option<(Player, UnixMs)>, StoreError> {
    // With its hyphens an id is longer than any name without a slash, so the two cannot be confused.
    let id = name_or_id.parse::<uuid::fmt::Hyphenated>().ok().map(Into::into);
    store.find_player(id, &name_key(name_or_id)).await
}

/// Whether the name resembles the site's label for deleted accounts or built-in bots, or has a meaning in its URLs.
pub(super) fn is_reserved(name: &str) -> bool {
    let (skeletons, shown) = (Skeletons::of(name), ["Anonymous", "匿名", "简单机器人", "中等机器人", "困难机器人"]);
    shown.into_iter().any(|reserved| Skeletons::of(reserved).resemble(&skeletons))
        || ["", ".", "..", "account", "mybots"].contains(&&*name_key(name))
}

/// Unicode's Default_Ignorable_Code_Point.
fn is_default_ignorable(c: char) -> bool {
    matches!(
        u32::from(c),
        0xAD | 0x34F | 0x61C | 0x115F..=0x1160 | 0x17B4..=0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F | 0x202A..=0x202E
            | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFF8 | 0x1BCA0..=0x1BCA3
            | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
    )
}

#[cfg(test)]
mod tests {
    use super::name_key;

    #[test]
    fn names_that_look_alike_share_a_key() {
        for (name, key) in [
            (" ADA ", "ada"),
            ("Straße", "strasse"),
            ("οδος", "οδοσ"),
            ("Ａｄａ", "ada"),
            ("ZOE\u{308}", "zoë"),
            ("A\u{AD}da\u{200B}\u{FE0F}", "ada"),
            ("Easy \u{A0} bot", "easy bot"),
        ] {
            assert_eq!(name_key(name), key);
        }
    }
}
