//! What each level sees one move ahead.

use boardwire_games::{GameKind, Level};

use super::{KINDS, STRONGER_LEVELS, assert_chooses_among, choices, with_stones};

#[test]
fn every_level_wins_rather_than_blocks() {
    for kind in KINDS {
        assert_chooses_among(&with_stones(kind, "d8 e8 g8 h8", "d2 e2 f2 g2"), Level::ALL, &["f8"]);
    }
}

#[test]
fn a_four_is_blocked_even_with_an_open_three_in_hand() {
    for kind in KINDS {
        assert_chooses_among(&with_stones(kind, "g8 h8 i8 o1", "a1 b2 d4 e5"), &STRONGER_LEVELS, &["c3"]);
    }
}

#[test]
fn an_open_three_is_blocked_except_by_easy() {
    for kind in KINDS {
        let position = with_stones(kind, "c3 d4 o1", "g10 h10 i10");
        assert_chooses_among(&position, &STRONGER_LEVELS, &["f10", "j10"]);
        assert!(choices(&position, Level::Easy).iter().any(|name| !name.ends_with("10")));
    }
}

#[test]
fn an_open_four_is_made_rather_than_a_three_blocked() {
    for kind in KINDS {
        assert_chooses_among(&with_stones(kind, "g8 h8 i8", "g2 h2 i2"), &STRONGER_LEVELS, &["f8", "j8"]);
    }
}

#[test]
fn an_overline_is_a_win_only_in_freestyle() {
    let position = |kind| with_stones(kind, "c8 d8 e8 g8 h8", "a1 b1 c1 d1 o15");
    assert_chooses_among(&position(GameKind::GOMOKU), &STRONGER_LEVELS, &["f8"]);
    assert_chooses_among(&position(GameKind::GOMOKU_STANDARD), &STRONGER_LEVELS, &["e1"]);
}

#[test]
fn an_overline_is_a_danger_only_in_freestyle() {
    let position = |kind| with_stones(kind, "g2 h2 i2 a15 o15", "c8 d8 e8 g8 h8");
    assert_chooses_among(&position(GameKind::GOMOKU), &STRONGER_LEVELS, &["f8"]);
    assert_chooses_among(&position(GameKind::GOMOKU_STANDARD), &STRONGER_LEVELS, &["f2", "j2"]);
}

#[test]
fn no_level_plays_a_forbidden_point() {
    let white = "a1 o1 a15 o15";
    for (tempting, black, white) in [
        ("h8", "e8 f8 h10 h11", white),
        ("h8", "e8 f8 g8 h9 h10 h11", "d8 h12 a1 o1 a15 o15"),
        ("f8", "c8 d8 e8 g8 h8", "b8 a1 o1 a15 o15"),
        // Even though it is the only point that stops a five.
        ("h8", "f8 g8 h9 h10 m13", "i9 j10 k11 l12 a1"),
    ] {
        assert_chooses_among(&with_stones(GameKind::GOMOKU, black, white), &[Level::Hard], &[tempting]);
        for &level in Level::ALL {
            assert!(!choices(&with_stones(GameKind::RENJU, black, white), level).contains(tempting), "{level}");
        }
    }
}

#[test]
fn an_overline_wins_for_white_in_renju() {
    let position = with_stones(GameKind::RENJU, "a1 b1 c1 d1 o15 o13", "c8 d8 e8 g8 h8");
    assert_chooses_among(&position, Level::ALL, &["f8"]);
}
