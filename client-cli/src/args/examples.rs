//! The examples at the end of each command's `--help`.

use clap::Command;

/// What follows `boardwire`, and what it does. A command shows those that begin with its name.
const EXAMPLES: &[(&str, &str)] = &[
    ("play gomoku", "play whoever else is looking for a game"),
    ("play snake --clock tick:250", "play in real time"),
    ("play renju --bot hard", "play the server's bot"),
    ("play gomoku --rated", "play for a place in the rankings"),
    ("play gomoku --opening-rule swap2 --people-only", "play as clubs do, and meet no bots"),
    ("challenge Bob gomoku", "invite Bob to a game"),
    ("challenge Bob renju --opening-rule taraguchi10 --rated", "the same, as clubs play renju"),
    ("invitations", "see who wants to play you"),
    ("decline k3x9qm2d7t", "turn one of them down"),
    ("block Eve", "have nothing more to do with Eve"),
    ("unblock Eve", "change your mind"),
    ("blocks", "see whom you have blocked"),
    ("report Eve insults --room k3x9qm2d7t", "tell the operator, and keep that room's chat"),
    ("host gomoku --clock 10+5", "get a code and a link to send to a friend"),
    ("host gomoku --size 19 --seat x", "go first on a large board"),
    ("join k3x9qm2d7t", "accept an invitation"),
    ("join https://example.com/room/k3x9qm2d7t", "the same, on the link's server"),
    ("watch k3x9qm2d7t", "follow a game"),
    ("local gomoku", "two people at one keyboard"),
    ("local renju --opening-rule taraguchi10 --bot easy", "practise an opening rule"),
    ("local tictactoe --bot hard", "play the computer, with no server"),
    ("local connect-four.js --bot hard", "play a game from its file"),
    ("bot gomoku --level hard --games 10", "let the computer play ten games"),
    ("bot connect-four.js --level hard", "let it search a game file that the server also has"),
    ("bot snake mine.py --room k3x9qm2d7t", "seat your own bot in a room"),
    ("bot gomoku --exec ./engine --protocol gomocup", "let a Gomocup engine play"),
    ("replay k3x9qm2d7t", "step through a game from the server"),
    ("replay game.psq --rule renju", "step through a file"),
    ("replay h8h9j10 --rows bottom", "step through a position from Gomocalc"),
    ("analyze game.sgf", "find where a game was lost"),
    ("analyze k3x9qm2d7t --move-time 1s --json", "look deeper, for a script"),
    ("export k3x9qm2d7t -o game.sgf", "save a game from the server"),
    ("export game.sgf --format psq", "convert a file"),
    ("games", "see what can be played on the server"),
    ("rankings", "the best players of each game"),
    ("rankings gomoku --page 2", "the next best at gomoku"),
    ("records --mine", "your own games"),
    ("records --player Ada --game renju", "one player's games of one kind"),
    ("register Ada", "get an account, for rated games"),
    ("register Ada --code class-4b", "on a server that asks for a code"),
    ("register Robo --bot", "get an account and an API token for a program"),
    ("login Ada --server https://example.com", "log in to that server"),
    ("logout", "on this computer"),
    ("logout --everywhere", "on every device"),
    ("passwd", "change your password"),
    ("delete-account --bot", "delete your bot's account"),
    ("bots starter gomoku mine.py", "write a bot to build on"),
    ("bots push mine.py --game gomoku", "have the server run it"),
    ("bots push mine.py", "save its next version"),
    ("bots pull mine --version 2 -o old.py", "get an earlier version back"),
    ("bots list", "see what your bots are doing"),
    ("bots try mine --level hard", "test it, and see its log"),
    ("bots play mine --seat x", "play against it"),
    ("bots queue mine", "send it to play rated games"),
    ("bots unqueue mine", "call it back"),
    ("bots logs mine k3x9qm2d7t", "read what it printed in a game"),
    ("bots enter mine", "have every version rated on the ladder"),
    ("bots withdraw mine", "take it off the ladder"),
    ("bots ladder gomoku", "see who is best"),
    ("bots versions mine --wait", "find out whether the newest version is better"),
    ("bots losses mine", "list the games that it lost on the ladder"),
    ("bots losses mine 42 --save lost.json", "read its log of one, and keep the game"),
    ("bots remove mine", "delete it"),
    ("tournament list", "find one to enter or follow"),
    ("tournament create gomoku Spring --format swiss", "organise one"),
    ("tournament show k3x9qm2d7t --games", "see the standings and every game"),
    ("tournament follow k3x9qm2d7t", "watch the results come in"),
    ("tournament enter k3x9qm2d7t mine", "enter your hosted bot"),
    ("tournament withdraw k3x9qm2d7t", "take your entry back"),
    ("tournament readmit k3x9qm2d7t Ada", "let an account that you removed enter again"),
    ("tournament play k3x9qm2d7t", "play your games as they come"),
    ("tournament start k3x9qm2d7t", "pair the first round"),
    ("tournament cancel k3x9qm2d7t", "call it off"),
    ("tournament csv k3x9qm2d7t -o standings.csv", "export it for a spreadsheet"),
    ("tournament source k3x9qm2d7t Ada/mine", "read an entrant's code"),
    ("game new my-games/nim", "write my-games/nim.js, a game to change into yours"),
    ("game check my-games/nim.js", "play it at random, and report any fault"),
    ("game check my-games/nim.js --depth 6", "also count its move paths"),
    ("arena gomoku hard medium", "play two levels against each other"),
    ("arena gomoku hard medium --opening-rule swap2", "let them choose the first stones and the colours"),
    ("arena snake medium easy --games 100", "play more games, for a closer estimate"),
    ("arena gomoku hard medium --random-stones 4 --sprt 0,20", "play until it is clear whether A is stronger"),
    ("arena snake hard medium easy --clock 0.5+0.1", "play a gauntlet, with a clock for each game"),
    ("arena snake hard medium --save out --resume", "carry on a match that was stopped"),
    ("load --games 500", "go as fast as the server can"),
    ("load --games 9000 --think-ms 1000 --ramp 20", "play many slow games"),
    ("load --server a:8080 --server b:8080 --churn", "test a cluster"),
    ("load --rated --verify-records", "check what the server stores"),
    ("load --threshold 'errors<1' --report load.html", "fail a build, and chart the run"),
    ("completions bash", "print the script for Bash"),
];

/// Adds the examples to every command below this one, whose names so far are `path`.
pub(super) fn add_below(command: Command, path: &str) -> Command {
    command.mut_subcommands(|subcommand| {
        let path = format!("{path}{} ", subcommand.get_name());
        add_below(subcommand, &path).after_help(section(&path))
    })
}

fn section(path: &str) -> String {
    let examples = || EXAMPLES.iter().filter(|(words, _)| format!("{words} ").starts_with(path));
    let width = examples().map(|(words, _)| words.len()).max().unwrap_or(0);
    let lines = examples().map(|(words, effect)| format!("\n  boardwire {words:<width$}  {effect}"));
    format!("Examples:{}", lines.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::args::Args;

    fn assert_has_examples(command: &Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(help.contains("\n  boardwire "), "{} has no example", command.get_name());
        command.get_subcommands().for_each(assert_has_examples);
    }

    #[test]
    fn every_command_has_an_example_and_every_example_parses() {
        assert_has_examples(&Args::command_with_examples());
        for (words, _) in EXAMPLES {
            let unquoted = words.split(' ').map(|word| word.trim_matches('\''));
            let parsed = Args::command_with_examples().try_get_matches_from(["boardwire"].into_iter().chain(unquoted));
            assert!(parsed.is_ok(), "{words}: {}", parsed.unwrap_err());
        }
    }
}
