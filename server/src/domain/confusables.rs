//! When two names look alike, by the skeletons of Unicode Technical Standard 39.

use unicase::UniCase;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

/// Draws nothing, though Unicode counts it neither as a space nor as ignorable.
const BLANK_BRAILLE: char = '\u{2800}';

/// Two names are confusable if either pair of these is equal. They are stored, so a change here takes a migration that
/// clears them.
pub(crate) struct Skeletons {
    /// Finds `lan` for `Ian`.
    pub exact: String,
    /// Finds a look-alike of the name in another case, since case does not tell accounts apart.
    pub folded: String,
}

impl Skeletons {
    pub(crate) fn of(name: &str) -> Skeletons {
        let latin: String = name.replace(BLANK_BRAILLE, " ").chars().map(in_latin).collect();
        let latin: String = latin.nfkc().collect();
        Skeletons { exact: skeleton_of(&latin), folded: fold(&skeleton_of(&fold(&latin))) }
    }

    pub(crate) fn resemble(&self, other: &Skeletons) -> bool {
        self.exact == other.exact || self.folded == other.folded
    }
}

/// Letters are left out, since Japanese and Chinese names have some that look like one.
pub(crate) fn looks_like_a_slash(c: char) -> bool {
    !c.is_alphabetic() && Skeletons::of(&c.to_string()).exact == "/"
}

fn skeleton_of(text: &str) -> String {
    skeleton(text).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Comes before folding and normalising: Cyrillic В looks like B, while в does not look like b, and NFKC makes Greek Ϲ a Σ.
fn in_latin(c: char) -> String {
    let itself = c.to_string();
    let prototype: String = skeleton(&itself).collect();
    // The standard's prototype for a capital I is a small L, which would not fold to i.
    let prototype = if c.is_uppercase() { prototype.replace('l', "I") } else { prototype };
    if !c.is_ascii() && prototype.is_ascii() { prototype } else { itself }
}

fn fold(text: &str) -> String {
    UniCase::new(text).to_folded_case()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resemble((one, other): (&str, &str)) -> bool {
        Skeletons::of(one).resemble(&Skeletons::of(other))
    }

    #[test]
    fn look_alikes_resemble_each_other_in_any_case() {
        for pair in [
            ("Cora", "\u{421}ora"),
            ("Cora", "\u{421}\u{43E}\u{433}\u{430}"),
            ("Cora", "\u{421}\u{41E}R\u{410}"),
            ("Cora", "C\u{3BF}ra"),
            ("Cora", "C0ra"),
            ("Cora", "Cora\u{2800}"),
            ("Cora", "𝐂𝐨𝐫𝐚"),
            ("Bob", "\u{412}\u{41E}\u{412}"),
            ("Cora", "\u{3F9}ora"),
            ("Tim", "\u{422}\u{406}\u{41C}"),
            ("Nina", "\u{39D}\u{399}\u{39D}\u{391}"),
            ("Tim", "ＴＩＭ"),
            ("Paul", "Pau\u{406}"),
            ("Ian", "lan"),
            ("Tom", "Torn"),
            ("Zoë", "Zo\u{451}"),
            ("一郎", "ー郎"),
        ] {
            assert!(resemble(pair), "{pair:?}");
        }
    }

    #[test]
    fn different_names_do_not() {
        for pair in [("Ian", "Lan"), ("Ali", "All"), ("Zoe", "Zoë"), ("Cora", "Кора"), ("小明", "小朋"), ("P1", "P7")]
        {
            assert!(!resemble(pair), "{pair:?}");
        }
    }

    #[test]
    fn only_signs_count_as_slashes() {
        assert_eq!(
            ['/', '／', '\u{2215}', '\u{2571}', 'ノ', '|'].map(looks_like_a_slash),
            [true, true, true, true, false, false]
        );
    }
}
