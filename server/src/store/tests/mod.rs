//! One suite for both databases. The tests in `postgres` run only with `--ignored`, against the server whose URL is in
//! `BOARDWIRE_TEST_POSTGRES`.

/// Makes a test of each shared case, with these attributes, in a module that has a `with_store`.
macro_rules! shared_suite {
    ($(#[$attribute:meta])*) => {
        shared_suite! {
            [$(#[$attribute])*]
            bots::bots_have_unique_names_and_are_listed_in_byte_order,
            bots::an_account_has_a_limited_number_of_bots,
            bots::old_versions_go_unless_they_are_in_use,
            bots::entered_versions_outlast_the_tournament_and_shared_ones_the_bot,
            bots::a_log_is_kept_with_its_game_and_a_failure_leaves_the_queue,
            conduct::blocks_are_bounded_and_go_with_either_player,
            conduct::a_key_is_said_once_by_each_player_in_each_room,
            conduct::a_report_keeps_the_chat_as_it_was_until_it_is_closed,
            conduct::one_players_reports_are_bounded_and_a_repeat_adds_none,
            expiry::only_old_games_without_accounts_go_and_are_counted_off,
            expiry::rivals_count_each_game_off_once,
            expiry::upkeep_reaches_past_its_first_page,
            game_versions::a_version_is_kept_once_and_keeps_its_place,
            game_versions::records_of_hundreds_of_games_are_listed_in_order,
            ladders::totals_outlive_their_games_but_not_their_entry,
            ladders::a_full_ladder_drops_old_versions_and_then_refuses_bots,
            moderation::a_sanction_is_replaced_lifted_or_runs_out,
            moderation::interventions_are_numbered_and_name_whom_they_touched,
            players::a_token_expires_after_thirty_days_unused,
            players::only_guests_who_never_played_are_purged,
            players::a_name_is_taken_once_and_found_only_as_it_is,
            players::look_alikes_from_an_earlier_release_stay_and_keep_new_ones_out,
            players::a_new_password_ends_every_other_session,
            players::a_deleted_account_leaves_only_anonymous_records,
            records::ratings_add_up_when_games_end_together,
            records::established_players_rank_above_provisional_ones_across_pages,
            records::someone_who_always_wins_ranks_first,
            records::a_deviation_grows_with_idle_time,
            records::a_search_finds_only_players_with_a_game_that_the_viewer_may_list,
            records::equal_ratings_rank_by_id_and_any_cursor_has_one_meaning,
            records::a_profile_counts_all_but_aborted_games,
            records::pages_show_private_games_only_to_their_players,
            reservations::a_key_opens_one_room_and_only_a_reference_is_kept_for_good,
            reservations::an_invitation_lasts_until_it_is_taken_or_its_room_closes,
            rooms::a_log_comes_back_whole_until_its_record_replaces_it,
            rooms::rooms_that_append_together_keep_their_own_order,
            rooms::a_discarded_room_leaves_nothing,
            rooms::a_game_has_one_record_and_one_rematch,
            rooms::each_side_of_a_chat_keeps_its_latest_lines,
            rooms::closing_finishes_the_writes_under_way_and_refuses_more,
            tournaments::an_edit_changes_only_the_stage_that_it_expects,
            tournaments::a_private_tournament_is_listed_only_for_those_in_it,
            tournaments::a_removal_bars_the_account_until_it_is_lifted,
            tournaments::a_banned_organiser_is_listed_only_for_entrants,
            tournaments::a_game_gets_one_verdict,
            tournaments::rivals_get_one_room_and_no_more_than_the_limit,
        }
    };
    ($attributes:tt $($module:ident::$case:ident,)+) => {
        $(shared_suite! { $attributes $module $case })+
    };
    ([$(#[$attribute:meta])*] $module:ident $case:ident) => {
        #[tokio::test]
        $(#[$attribute])*
        async fn $case() {
            with_store($crate::store::tests::$module::$case).await;
        }
    };
}

mod bots;
mod conduct;
mod expiry;
mod game_versions;
mod ladders;
mod moderation;
mod players;
mod postgres;
mod records;
mod reservations;
mod rooms;
mod samples;
mod sqlite;
mod tournaments;

use boardwire_games::{Cell, GameKind, Outcome, Reason, Seat};
use boardwire_protocol::{Player, RoomId};
use futures::future::{join_all, try_join_all};
use uuid::Uuid;

use super::locks::Locks;
use super::sql::sql;
use super::{Edit, Store};
use crate::domain::room::{ChatEntry, Fact, Occupant, Record};
use crate::domain::tournament::{Rules, Stage, TournamentState};
use crate::support::time::UnixMs;
use crate::support::token::TokenHash;
use samples::*;
