// Generated from the protocol crate by `npm run generate`. Do not edit.

/**
 * Anything that crosses the wire.
 */
export type Wire =
  | AboutOffer
  | Action
  | AfterTheEndFileProblem
  | AnalysedMove
  | Analysis
  | AnalysisRequest
  | BadCellFileProblem
  | BadJsonFileProblem
  | BadMoveNumberFileProblem
  | BadOffsetFileProblem
  | BadPointFileProblem
  | BadPropertyFileProblem
  | BadPsqMoveFileProblem
  | BadSizeFileProblem
  | BadXmlFileProblem
  | Board
  | BotChange
  | BotCode
  | BotFailure
  | BotGame
  | BotGames
  | BotLog
  | BotTicket
  | BotVersion
  | BotWait
  | Cause
  | Cell
  | CellTakenFileProblem
  | Chat
  | ChatAccess
  | ChatLine
  | ChatMessage
  | ChatRequest
  | Clock
  | Committed
  | CommittedMessage
  | Confirmation
  | Create
  | CreateRequest
  | Credentials
  | CurrentPlayer
  | DeclineRequest
  | DeclinedMessage
  | Direction
  | Ended
  | EndedMessage
  | Entrant
  | EntryStatus
  | ErrorCode
  | ErrorMessage
  | Estimate
  | Fault
  | Feature
  | FileProblem
  | FileRefusal
  | FixedSizeFileProblem
  | ForbiddenFileProblem
  | ForcedWin
  | GameDelay
  | GameInfo
  | GameRecord
  | Games
  | GridStyle
  | HalfAnOffsetFileProblem
  | HeadToHead
  | Hello
  | HelloRequest
  | HostedBot
  | HostedBots
  | Hosting
  | ImportedGame
  | InProgressFileProblem
  | InRoom
  | IncrementClock
  | Invitation
  | InvitationClosed
  | InvitationClosedMessage
  | InvitationMessage
  | Invitations
  | JoinRequest
  | KnownBotWait
  | KnownCause
  | KnownChatAccess
  | KnownEntryStatus
  | KnownErrorCode
  | KnownFeature
  | KnownGridStyle
  | KnownLadderStatus
  | KnownLanguage
  | KnownLevel
  | KnownOffer
  | KnownOpeningChoice
  | KnownOpeningRule
  | KnownReason
  | KnownRegistration
  | KnownSeverity
  | KnownTournamentEvent
  | KnownTournamentFormat
  | KnownTournamentStatus
  | KnownVersionVerdict
  | Ladder
  | LadderBot
  | LadderEntry
  | LadderGame
  | LadderGames
  | LadderReplay
  | LadderStatus
  | LadderVersion
  | Language
  | LanguageInfo
  | LeaveRequest
  | LeftOut
  | Level
  | MakeMove
  | Message
  | Move
  | MoveRequest
  | Moved
  | MovedMessage
  | NewBot
  | NewEntry
  | NewReport
  | NewServiceRoom
  | NewTournament
  | NoMovesFileProblem
  | NoOpeningsFileProblem
  | NoPropertyFileProblem
  | NoRecordFilesFileProblem
  | NoSuchGameFileProblem
  | NoValueFileProblem
  | NotGomokuFileProblem
  | NotSquareFileProblem
  | OffBoardFileProblem
  | Offer
  | OfferNews
  | OfferRequest
  | OfferedMessage
  | OkMessage
  | OpenOffer
  | OpeningChoice
  | OpeningEndsGameFileProblem
  | OpeningOption
  | OpeningRule
  | OpeningStep
  | Opponent
  | Opponents
  | OtherFormatFileProblem
  | OtherGameFileProblem
  | OutOfTurnFileProblem
  | Outcome
  | OverlappingGamesFileProblem
  | Part
  | PassFileProblem
  | PasswordChange
  | PerMoveClock
  | Picture
  | PictureCell
  | PingRequest
  | Player
  | Players
  | PongMessage
  | Presence
  | PresenceMessage
  | Profile
  | Queue
  | QueueBot
  | QueueRequest
  | QueueSummary
  | QueuedMessage
  | Ranking
  | Rankings
  | RatingChange
  | RatingHistory
  | RatingPoint
  | Reason
  | RecordSummary
  | Records
  | Refusal
  | Registration
  | Rematched
  | RematchedMessage
  | RemovesStonesFileProblem
  | Report
  | Request
  | ResignRequest
  | Review
  | RoomId
  | RoomSummary
  | Rooms
  | Rows
  | Say
  | Seat
  | ServerInfo
  | ServicePlayer
  | ServiceResult
  | ServiceResults
  | ServiceRoom
  | Session
  | Severity
  | SizeOutOfRangeFileProblem
  | Standing
  | State
  | StateMessage
  | Status
  | StepRequest
  | TakeStep
  | TickClock
  | Ticket
  | TooLargeFileProblem
  | TooManyOpeningsFileProblem
  | TooManyStonesFileProblem
  | Totals
  | Tournament
  | TournamentEvent
  | TournamentFormat
  | TournamentGame
  | TournamentMessage
  | TournamentNews
  | TournamentStatus
  | TournamentSummary
  | Tournaments
  | Translation
  | Trial
  | TryBot
  | TurnLog
  | TurnView
  | UnclosedGameFileProblem
  | UnclosedValueFileProblem
  | UnevenSetUpFileProblem
  | UnknownFormatFileProblem
  | UnknownStonesFileProblem
  | UnqueueRequest
  | UnqueuedMessage
  | VersionComparison
  | VersionVerdict
  | View
  | Views
  | WatchRequest
  | Welcome
  | WelcomeMessage
  | WrongSideToPlayFileProblem;
/**
 * Something that happens once both seats have offered it.
 */
export type Offer = KnownOffer | (string & {});
/**
 * Something that happens once both seats have offered it.
 *
 * - `draw`: To end the game as a draw.
 * - `rematch`: To play again with the same settings and swapped seats.
 * - `takeback`: To take back the offering seat's last move, and any reply to it.
 */
export type KnownOffer = 'draw' | 'rematch' | 'takeback';
/**
 * What one seat does on a turn.
 */
export type Move = Cell | Direction | Action;
/**
 * Where a snake goes next.
 *
 * - `up`: Towards row 0.
 * - `right`: Away from column 0.
 * - `down`: Away from row 0.
 * - `left`: Towards column 0.
 */
export type Direction = 'up' | 'right' | 'down' | 'left';
/**
 * 0 is X, black, or the snake at the bottom left.
 */
export type Seat = 0 | 1;
/**
 * Why a game ended.
 */
export type Reason = KnownReason | (string & {});
/**
 * Why a game ended.
 *
 * - `line`: The winner made a line.
 * - `board_full`: A draw, because the seat to move has no cell left to play.
 * - `collision`: A snake crashed. It is a draw if both did.
 * - `resigned`: The loser resigned.
 * - `timeout`: A seat ran out of time.
 * - `agreed`: The players agreed to a draw.
 * - `abandoned`: A player stayed disconnected for too long.
 * - `forfeit`: The game was decided off the board, as when a bot crashes or an entrant does not come.
 * - `aborted`: The game was called off, and does not count.
 * - `unstated`: Only in a game read from a file, which may name the winner and no cause.
 * - `rules`: A game file's rules ended the game.
 * - `passes`: A draw, because the seats passed one after the other.
 */
export type KnownReason =
  | 'line'
  | 'board_full'
  | 'collision'
  | 'resigned'
  | 'timeout'
  | 'agreed'
  | 'abandoned'
  | 'forfeit'
  | 'aborted'
  | 'unstated'
  | 'rules'
  | 'passes';
/**
 * What a hosted bot is written in.
 */
export type Language = KnownLanguage | (string & {});
/**
 * What a hosted bot is written in.
 *
 * - `javascript`: JavaScript source, which QuickJS runs.
 * - `python`: Python source, which needs an interpreter on the server.
 * - `wasm`: A WASI module.
 */
export type KnownLanguage = 'javascript' | 'python' | 'wasm';
/**
 * Why a game was decided off the board. Anyone may see it, so it says nothing of a bot's code.
 */
export type Cause = KnownCause | (string & {});
/**
 * Why a game was decided off the board. Anyone may see it, so it says nothing of a bot's code.
 *
 * - `cpu`: A hosted bot used too much CPU time.
 * - `sleep`: A hosted bot slept or waited too long.
 * - `memory`: A hosted bot used too much memory.
 * - `output`: A hosted bot printed too much.
 * - `crash`: A bot crashed.
 * - `answer`: A hosted bot's answer was not a legal move.
 * - `cannot_run`: The server could not run a hosted bot.
 * - `deleted`: A hosted bot was deleted.
 * - `withdrew`: An entrant left the tournament.
 * - `no_show`: An entrant did not come.
 * - `busy`: An entrant was in another game.
 * - `cancelled`: The tournament was cancelled.
 * - `lost`: The server could not resume the game, as after a restart.
 * - `game_fault`: The game file threw, broke a limit or returned a wrong shape.
 * - `declined`: The player for whom a seat was reserved turned it down.
 */
export type KnownCause =
  | 'cpu'
  | 'sleep'
  | 'memory'
  | 'output'
  | 'crash'
  | 'answer'
  | 'cannot_run'
  | 'deleted'
  | 'withdrew'
  | 'no_show'
  | 'busy'
  | 'cancelled'
  | 'lost'
  | 'game_fault'
  | 'declined';
/**
 * A room's id, invite code and record id.
 */
export type RoomId = string;
/**
 * A time control: a budget with an increment, a budget per move, or (snakes only) real-time ticks.
 */
export type Clock = IncrementClock | PerMoveClock | TickClock;
/**
 * What a game's hosted bots are waiting for.
 */
export type BotWait = KnownBotWait | (string & {});
/**
 * What a game's hosted bots are waiting for.
 *
 * - `process`: The server is running as many bots as it may, and has no free process.
 * - `replay`: The bot lost its process, as in a restart, and is being asked its earlier turns again.
 */
export type KnownBotWait = 'process' | 'replay';
/**
 * Who may chat.
 */
export type ChatAccess = KnownChatAccess | (string & {});
/**
 * Who may chat.
 *
 * - `everyone`: Guests and accounts may.
 * - `accounts`: Guests may only read.
 * - `off`: No one may.
 */
export type KnownChatAccess = 'everyone' | 'accounts' | 'off';
/**
 * Someone spoke in a room.
 */
export type ChatMessage = Chat & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'chat';
};
/**
 * Says something to the room.
 */
export type ChatRequest = Say & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'chat';
};
/**
 * One seat has chosen its move in secret.
 */
export type CommittedMessage = Committed & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'committed';
};
/**
 * A way to choose the first stones and the colours.
 */
export type OpeningRule = KnownOpeningRule | (string & {});
/**
 * A way to choose the first stones and the colours.
 *
 * - `swap2`: Swap2, for freestyle and standard gomoku.
 * - `taraguchi10`: Taraguchi-10, for renju. After it a player may pass.
 */
export type KnownOpeningRule = 'swap2' | 'taraguchi10';
/**
 * How well the built-in bot plays.
 */
export type Level = KnownLevel | (string & {});
/**
 * How well the built-in bot plays.
 *
 * - `easy`: Plays like a beginner, and overlooks threats.
 * - `medium`: Follows rules of thumb, and does not search ahead.
 * - `hard`: Searches for as long as its time allows.
 */
export type KnownLevel = 'easy' | 'medium' | 'hard';
/**
 * Opens a room. Answered by `state`.
 */
export type CreateRequest = Create & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'create';
};
/**
 * Turns down the other seat's offer.
 */
export type DeclineRequest = AboutOffer & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'decline';
};
/**
 * An offer was turned down, lapsed or was withdrawn.
 */
export type DeclinedMessage = OfferNews & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'declined';
};
/**
 * The game is over.
 */
export type EndedMessage = Ended & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'ended';
};
/**
 * Whether an entry of a ladder needs more games.
 */
export type EntryStatus = KnownEntryStatus | (string & {});
/**
 * Whether an entry of a ladder needs more games.
 *
 * - `placing`: It is playing its first games.
 * - `playing`: More games will make its rating surer.
 * - `settled`: More games would tell little. It still plays as the opponent of others.
 * - `blocked`: The server cannot play it just now, and `problem` says why.
 */
export type KnownEntryStatus = 'placing' | 'playing' | 'settled' | 'blocked';
/**
 * The kind of an error. What a program should do about an error depends only on this.
 */
export type ErrorCode = KnownErrorCode | (string & {});
/**
 * The kind of an error. What a program should do about an error depends only on this.
 *
 * - `bad_message`: The request is malformed, or a field is missing, mistyped or out of range.
 * - `unknown_type`: There is no request of that `type`.
 * - `unsupported_protocol`: The server does not speak the version that `hello` named.
 * - `hello_required`: Only `ping` may come before `hello`.
 * - `bad_token`: The token is missing, unknown or revoked.
 * - `banned`: The player or their address is banned.
 * - `bad_name`: The name is not one that a player may have.
 * - `unknown_game`: No game has that id.
 * - `account_required`: A guest asked for something that needs an account, such as a rated game.
 * - `already_playing`: The player may not take another seat, or their game is still in play.
 * - `no_such_room`: No room has that id.
 * - `room_full`: The room has no free seat.
 * - `not_a_player`: The caller has no seat in the room.
 * - `not_started`: The room is still waiting for its game to start.
 * - `game_over`: The game has finished.
 * - `wrong_turn`: The move's `turn` or the step's number is not the current one, or the move was taken back.
 * - `not_your_turn`: The caller's seat is not to move.
 * - `already_moved`: The caller has already chosen another move for this turn.
 * - `off_board`: The cell is not on the board.
 * - `cell_taken`: The cell already holds a stone.
 * - `forbidden_move`: Renju forbids black to play on the cell.
 * - `illegal_move`: The game file or the opening rule does not allow the move or the step.
 * - `rate_limited`: There were too many requests. Send it again after `retry_after_ms`.
 * - `unavailable`: The server cannot answer now, and the request may or may not have worked. Send it again.
 * - `not_allowed`: The caller may not do this. The message says why.
 * - `bad_password`: Over HTTP: the new password is not acceptable.
 * - `wrong_password`: Over HTTP: the name and the password do not match an account.
 * - `name_taken`: Over HTTP: the name is already in use.
 * - `not_found`: What was asked for does not exist, or is not the caller's.
 * - `bad_code`: Over HTTP: the bot's code does not compile.
 * - `limit_reached`: Over HTTP: there are already as many as are allowed, as of an account's bots.
 * - `wrong_stage`: Over HTTP: the tournament is not open, or not ready to start.
 * - `registration_closed`: Over HTTP: the server takes no new accounts.
 * - `wrong_registration_code`: Over HTTP: the registration code is wrong or missing.
 */
export type KnownErrorCode =
  | 'bad_message'
  | 'unknown_type'
  | 'unsupported_protocol'
  | 'hello_required'
  | 'bad_token'
  | 'banned'
  | 'bad_name'
  | 'unknown_game'
  | 'account_required'
  | 'already_playing'
  | 'no_such_room'
  | 'room_full'
  | 'not_a_player'
  | 'not_started'
  | 'game_over'
  | 'wrong_turn'
  | 'not_your_turn'
  | 'already_moved'
  | 'off_board'
  | 'cell_taken'
  | 'forbidden_move'
  | 'illegal_move'
  | 'rate_limited'
  | 'unavailable'
  | 'not_allowed'
  | 'bad_password'
  | 'wrong_password'
  | 'name_taken'
  | 'not_found'
  | 'bad_code'
  | 'limit_reached'
  | 'wrong_stage'
  | 'registration_closed'
  | 'wrong_registration_code';
/**
 * The request was refused. The connection stays open.
 */
export type ErrorMessage = Refusal & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'error';
};
/**
 * How much winning chance a move gave away.
 */
export type Severity = KnownSeverity | (string & {});
/**
 * How much winning chance a move gave away.
 *
 * - `mistake`: At least 0.15.
 * - `blunder`: At least 0.3.
 */
export type KnownSeverity = 'mistake' | 'blunder';
/**
 * Something that a client must say it can do before the server expects it to.
 */
export type Feature = KnownFeature | (string & {});
/**
 * Something that a client must say it can do before the server expects it to.
 *
 * - `swap2`: The steps of Swap2.
 * - `taraguchi10`: The steps of Taraguchi-10, and passes.
 */
export type KnownFeature = 'swap2' | 'taraguchi10';
/**
 * What is wrong with a file. It displays in English, and its fields let a client say the same in another language.
 * A `text` is a piece of the file, escaped and in quotes.
 */
export type FileProblem =
  | TooLargeFileProblem
  | NoRecordFilesFileProblem
  | OtherFormatFileProblem
  | UnknownFormatFileProblem
  | NoMovesFileProblem
  | NoSuchGameFileProblem
  | BadSizeFileProblem
  | NotSquareFileProblem
  | SizeOutOfRangeFileProblem
  | FixedSizeFileProblem
  | TooManyStonesFileProblem
  | OffBoardFileProblem
  | CellTakenFileProblem
  | ForbiddenFileProblem
  | AfterTheEndFileProblem
  | OutOfTurnFileProblem
  | PassFileProblem
  | UnevenSetUpFileProblem
  | WrongSideToPlayFileProblem
  | RemovesStonesFileProblem
  | UnknownStonesFileProblem
  | OtherGameFileProblem
  | BadPointFileProblem
  | BadPropertyFileProblem
  | NoValueFileProblem
  | NoPropertyFileProblem
  | UnclosedValueFileProblem
  | UnclosedGameFileProblem
  | OverlappingGamesFileProblem
  | BadPsqMoveFileProblem
  | BadCellFileProblem
  | BadMoveNumberFileProblem
  | NotGomokuFileProblem
  | BadXmlFileProblem
  | BadJsonFileProblem
  | InProgressFileProblem
  | BadOffsetFileProblem
  | HalfAnOffsetFileProblem
  | OpeningEndsGameFileProblem
  | NoOpeningsFileProblem
  | TooManyOpeningsFileProblem;
/**
 * What a player does in one step of an opening rule.
 */
export type OpeningChoice = KnownOpeningChoice | (string & {});
/**
 * What a player does in one step of an opening rule.
 *
 * - `place`: Places the next stones, whose colours alternate.
 * - `take_black`: In Swap2: takes black, and leaves the next stone to the other player.
 * - `take_white`: In Swap2: takes white, and places the next stone.
 * - `swap`: In Taraguchi-10: exchanges colours, so that the other player places again.
 * - `offer`: In Taraguchi-10: names ten cells for the fifth stone.
 * - `pick`: In Taraguchi-10: keeps one of those ten.
 */
export type KnownOpeningChoice = 'place' | 'take_black' | 'take_white' | 'swap' | 'offer' | 'pick';
/**
 * How a grid's cells look.
 */
export type GridStyle = KnownGridStyle | (string & {});
/**
 * How a grid's cells look.
 *
 * - `squares`: Plain squares.
 * - `checkered`: Squares that are light and dark by turns.
 * - `holes`: Round holes in a frame.
 * - `cards`: Cards or dice, set apart.
 */
export type KnownGridStyle = 'squares' | 'checkered' | 'holes' | 'cards';
/**
 * A list of parts, drawn from top to bottom.
 */
export type Picture = Part[];
/**
 * Where a room is in its life.
 *
 * - `waiting`: The game has not started.
 * - `playing`: The game is in play.
 * - `finished`: The game has a result.
 */
export type Status = 'waiting' | 'playing' | 'finished';
/**
 * What one viewer may know of a game file's state: any JSON value.
 */
export type View =
  | {
      [k: string]: unknown;
    }
  | unknown[]
  | string
  | number
  | boolean
  | null;
/**
 * Comes first. Answered by `welcome`.
 */
export type HelloRequest = Hello & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'hello';
};
/**
 * Where row 1 is in a cell's name. A [`Cell`] itself always counts from the top.
 *
 * ```
 * use boardwire_games::{Cell, Rows};
 *
 * let corner = Cell::new(14, 0);
 * assert_eq!(Rows::Bottom.renumber(corner, 15).to_string(), "a1");
 * assert_eq!(Rows::Top.renumber(corner, 15).to_string(), "a15");
 * ```
 *
 * - `top`: As in messages and most engines' files.
 * - `bottom`: As in books on gomoku and renju.
 */
export type Rows = 'top' | 'bottom';
/**
 * That seat was taken or declined, or its room has closed.
 */
export type InvitationClosedMessage = InvitationClosed & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'invitation_closed';
};
/**
 * A seat is reserved for the player. `join` accepts it, and `leave` declines it.
 */
export type InvitationMessage = Invitation & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'invitation';
};
/**
 * Takes a room's free seat. Answered by `state`.
 */
export type JoinRequest = InRoom & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'join';
};
/**
 * Whether a ladder has games left to play.
 *
 * - `playing`: Some entry needs more games.
 * - `settled`: No entry needs more games, or no bot has entered.
 * - `off`: The operator has turned ladders off, or hosted bots.
 */
export type KnownLadderStatus = 'playing' | 'settled' | 'off';
/**
 * Who may register an account. Guests may always play.
 *
 * - `open`: Anyone may.
 * - `code`: Those who know the operator's code may.
 * - `closed`: No one may.
 */
export type KnownRegistration = 'open' | 'code' | 'closed';
/**
 * What a `tournament` message reports.
 *
 * - `due`: A game is due, and begins once the player has left the room that they have a seat in.
 * - `waiting`: A game is due, and its opponent is missing.
 * - `forfeited`: The player forfeited a game by not coming to it.
 * - `walkover`: The player won a game that the opponent forfeited before it began.
 * - `removed`: The organiser removed the entry.
 */
export type KnownTournamentEvent = 'due' | 'waiting' | 'forfeited' | 'walkover' | 'removed';
/**
 * How a tournament's entrants are paired.
 *
 * - `round_robin`: Every entrant meets every other once.
 * - `double_round_robin`: Every entrant meets every other twice.
 * - `swiss`: Each round pairs entrants who have similar points.
 */
export type KnownTournamentFormat = 'round_robin' | 'double_round_robin' | 'swiss';
/**
 * How far a tournament has got.
 *
 * - `open`: Taking entries.
 * - `running`: Its rounds are being played.
 * - `finished`: Its last round is over.
 * - `cancelled`: It was called off before its end.
 */
export type KnownTournamentStatus = 'open' | 'running' | 'finished' | 'cancelled';
/**
 * How a version compares with an older one.
 *
 * - `better`: The whole interval of the difference is above zero.
 * - `worse`: The whole interval is below zero.
 * - `unclear`: The games so far do not tell them apart.
 */
export type KnownVersionVerdict = 'better' | 'worse' | 'unclear';
/**
 * Whether a ladder has games left to play.
 */
export type LadderStatus = KnownLadderStatus | (string & {});
/**
 * How a version compares with an older one.
 */
export type VersionVerdict = KnownVersionVerdict | (string & {});
/**
 * Stops watching, or leaves a waiting room or a finished game.
 */
export type LeaveRequest = InRoom & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'leave';
};
/**
 * A message from the server.
 */
export type Message =
  | OkMessage
  | ErrorMessage
  | PongMessage
  | WelcomeMessage
  | QueuedMessage
  | UnqueuedMessage
  | StateMessage
  | MovedMessage
  | CommittedMessage
  | EndedMessage
  | OfferedMessage
  | DeclinedMessage
  | RematchedMessage
  | PresenceMessage
  | ChatMessage
  | TournamentMessage
  | InvitationMessage
  | InvitationClosedMessage;
/**
 * The answer to `hello`.
 */
export type WelcomeMessage = Welcome & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'welcome';
};
/**
 * The player has this ticket.
 */
export type QueuedMessage = Ticket & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'queued';
};
/**
 * The ticket was withdrawn.
 */
export type UnqueuedMessage = Ticket & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'unqueued';
};
/**
 * A room in full. It can come at any time, and replaces what the client held.
 */
export type StateMessage = State & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'state';
};
/**
 * A turn was played.
 */
export type MovedMessage = Moved & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'moved';
};
/**
 * A seat made an offer.
 */
export type OfferedMessage = OfferNews & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'offered';
};
/**
 * The players went on to a rematch.
 */
export type RematchedMessage = Rematched & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'rematched';
};
/**
 * A player connected or disconnected.
 */
export type PresenceMessage = Presence & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'presence';
};
/**
 * News of the player's entry in a tournament.
 */
export type TournamentMessage = TournamentNews & {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'tournament';
};
/**
 * What a `tournament` message reports.
 */
export type TournamentEvent = KnownTournamentEvent | (string & {});
/**
 * Plays a move. Repeating an accepted one is harmless.
 */
export type MoveRequest = MakeMove & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'move';
};
/**
 * How a tournament's entrants are paired.
 */
export type TournamentFormat = KnownTournamentFormat | (string & {});
/**
 * Makes an offer, or accepts the other seat's.
 */
export type OfferRequest = AboutOffer & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'offer';
};
/**
 * Whom a ticket may be paired with.
 *
 * - `any`: People and bots.
 * - `people`: No bots.
 */
export type Opponents = 'any' | 'people';
/**
 * Seeks an opponent. Answered by `queued`; the match arrives as a `state`.
 */
export type QueueRequest = Queue & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'queue';
};
/**
 * Who may register an account. Guests may always play.
 */
export type Registration = KnownRegistration | (string & {});
/**
 * A message from a client.
 */
export type Request =
  | HelloRequest
  | PingRequest
  | QueueRequest
  | UnqueueRequest
  | CreateRequest
  | JoinRequest
  | WatchRequest
  | LeaveRequest
  | MoveRequest
  | ResignRequest
  | OfferRequest
  | DeclineRequest
  | ChatRequest
  | StepRequest;
/**
 * Follows a room on this connection. Answered by `state`.
 */
export type WatchRequest = InRoom & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'watch';
};
/**
 * Gives the game up. Before both seats have moved, that aborts most games instead.
 */
export type ResignRequest = InRoom & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'resign';
};
/**
 * Takes a step of the room's opening rule. Repeating an accepted one is harmless.
 */
export type StepRequest = TakeStep & {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'step';
};
/**
 * How far a tournament has got.
 */
export type TournamentStatus = KnownTournamentStatus | (string & {});

/**
 * Names the offer to make, accept or decline.
 */
export interface AboutOffer {
  /**
   * What is offered.
   */
  offer: Offer;
  /**
   * The room's id.
   */
  room: string;
  /**
   * For a takeback: the state's `takebacks`, so that repeating the request takes back no more.
   */
  takebacks?: number | null;
}
/**
 * A move in a game file, as people type and read it.
 */
export interface Action {
  action: string;
}
/**
 * A move follows the end of the game.
 */
export interface AfterTheEndFileProblem {
  /**
   * The move's name, such as `h8`.
   */
  cell: string;
  kind: 'after_the_end';
}
/**
 * One of a position's best moves.
 */
export interface AnalysedMove {
  /**
   * Black's chance after it.
   */
  chance: number;
  /**
   * A cell, or a pass where that would draw the game.
   */
  move: Move;
}
/**
 * A point counted from 0 at the top left. It may lie off the board: only a position can tell.
 */
export interface Cell {
  /**
   * Counted from 0 at the left.
   */
  col: number;
  /**
   * Counted from 0 at the top.
   */
  row: number;
}
/**
 * An engine's opinion of a position. A chance is black's chance of winning, from 0 to 1, and a draw counts half.
 */
export interface Analysis {
  /**
   * The chance with the best move, or by the result.
   */
  chance: number;
  /**
   * In renju, when black is to move: the points that black may not play.
   */
  forbidden?: Cell[] | null;
  /**
   * A win that no defence stops, if one was found.
   */
  forced_win: ForcedWin | null;
  /**
   * The best few moves, best first. A forced move stands alone.
   */
  moves: AnalysedMove[];
  /**
   * How the moves ended the game, if they did.
   */
  result: Outcome | null;
  /**
   * The seat that is to move, unless the game is over.
   */
  to_move: Seat | null;
}
/**
 * A win that no defence stops.
 */
export interface ForcedWin {
  /**
   * Both seats' moves from the position to the five, against one stubborn defence.
   */
  moves: Move[];
  /**
   * Who wins, which need not be the seat that is to move.
   */
  seat: Seat;
}
/**
 * How a game ended.
 */
export interface Outcome {
  /**
   * The whole winning run, when the reason is `line`.
   */
  line?: Cell[] | null;
  /**
   * Why the game ended.
   */
  reason: Reason;
  /**
   * What a game file adds about its result, such as the score.
   */
  text?: string | null;
  /**
   * `null` for a draw or an abort.
   */
  winner: Seat | null;
}
/**
 * A position of gomoku or renju to analyse.
 */
export interface AnalysisRequest {
  /**
   * `gomoku`, `gomoku-standard` or `renju`.
   */
  game: string;
  /**
   * The moves from an empty board, black first. In renju a move may be a pass.
   */
  moves?: Move[];
  /**
   * The side of the board, which is 15 by default.
   */
  size?: number | null;
}
/**
 * Part of a position string is not a cell.
 */
export interface BadCellFileProblem {
  kind: 'bad_cell';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * The JSON is not a record or a saved game.
 */
export interface BadJsonFileProblem {
  /**
   * What is wrong with it, in English.
   */
  detail: string;
  kind: 'bad_json';
}
/**
 * A move's number in a position string is out of sequence.
 */
export interface BadMoveNumberFileProblem {
  kind: 'bad_move_number';
  /**
   * The number as written.
   */
  number: number;
}
/**
 * A coordinate in an opening list is not an integer.
 */
export interface BadOffsetFileProblem {
  kind: 'bad_offset';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * An SGF value is not a point.
 */
export interface BadPointFileProblem {
  kind: 'bad_point';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * There is other text where an SGF property should be.
 */
export interface BadPropertyFileProblem {
  kind: 'bad_property';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * A line among the moves of a `.psq` or `.rec` is not a move.
 */
export interface BadPsqMoveFileProblem {
  kind: 'bad_psq_move';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * The board's size is not a number.
 */
export interface BadSizeFileProblem {
  kind: 'bad_size';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * A `.rif` file is not well-formed XML.
 */
export interface BadXmlFileProblem {
  /**
   * What is wrong with it, in English.
   */
  detail: string;
  kind: 'bad_xml';
}
/**
 * A picture of a position: all that a client needs to draw it.
 */
export interface Board {
  /**
   * One string per row: `.` empty, `x` seat 0, `o` seat 1, `#` wall. A game file has no rows.
   */
  cells: string[];
  /**
   * In renju, when black is to move: the points that black may not play.
   */
  forbidden?: Cell[] | null;
  /**
   * Each seat's snake, head first.
   *
   * @minItems 2
   * @maxItems 2
   */
  snakes?: [Cell[], Cell[]] | null;
}
/**
 * Edits a hosted bot. A field that is left out stays as it is.
 */
export interface BotChange {
  /**
   * Up to 300 characters.
   */
  description?: string | null;
  /**
   * 1 to 32 characters without a slash, and unlike the owner's other titles.
   */
  title?: string | null;
}
/**
 * One version's program.
 */
export interface BotCode {
  /**
   * The source text, or for `wasm` the module in base 64.
   */
  code: string;
  /**
   * What the code is written in.
   */
  language: Language;
}
/**
 * Why a bot forfeited.
 */
export interface BotFailure {
  /**
   * The kind of fault. An earlier release's log has none.
   */
  code?: Cause | null;
  /**
   * The line of the source, from 1, where it is known.
   */
  line: number | null;
  /**
   * What went wrong, for the bot's owner.
   */
  message: string;
  /**
   * The turn that it failed on, from 0.
   */
  turn: number;
}
/**
 * A finished game of a hosted bot.
 */
export interface BotGame {
  /**
   * When the game ended, in RFC 3339.
   */
  ended_at: string;
  /**
   * Why the bot forfeited, if it did.
   */
  failure: BotFailure | null;
  /**
   * Who had the other seat.
   */
  opponent: Player;
  /**
   * How the game ended.
   */
  result: Outcome;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * The seat that the bot played.
   */
  seat: Seat;
  /**
   * The version that played.
   */
  version: number;
}
/**
 * A person or a bot.
 */
export interface Player {
  /**
   * Whether the player is a program.
   */
  bot: boolean;
  /**
   * A guest has no account, and its name need not be unique.
   */
  guest: boolean;
  /**
   * Identifies the player, as a name may not.
   */
  id: string;
  /**
   * The name to show.
   */
  name: string;
  /**
   * For a hosted bot, which is named `OWNER/TITLE`: its owner's id.
   */
  owner?: string | null;
  /**
   * The rating in the game at hand, where there is one.
   */
  rating?: number | null;
  /**
   * For a hosted bot: the version that plays.
   */
  version?: number | null;
}
/**
 * The games of a hosted bot whose logs are kept.
 */
export interface BotGames {
  /**
   * Newest first.
   */
  games: BotGame[];
}
/**
 * What a bot printed in one game, and how long it took.
 */
export interface BotLog {
  /**
   * Why the bot forfeited, if it did.
   */
  failure: BotFailure | null;
  /**
   * The seat that the bot played.
   */
  seat: Seat;
  /**
   * One for each turn on which the bot was asked, the one that it failed on included.
   */
  turns: TurnLog[];
  /**
   * The version that played; `null` for a draft.
   */
  version: number | null;
}
/**
 * What a bot printed on one turn, and how long it took.
 */
export interface TurnLog {
  /**
   * The CPU time that it used.
   */
  cpu_ms: number;
  /**
   * What it printed.
   */
  output: string;
  /**
   * The move's index in `history`.
   */
  turn: number;
}
/**
 * What a hosted bot is queueing for.
 */
export interface BotTicket {
  /**
   * How many more games it will play against bots. After those it waits for people, until it is sent again.
   */
  bot_games_left: number;
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * Whether the game changes ratings.
   */
  rated: boolean;
}
export interface IncrementClock {
  increment_ms: number;
  initial_ms: number;
}
export interface PerMoveClock {
  per_move_ms: number;
}
export interface TickClock {
  tick_ms: number;
}
/**
 * One saved version of a bot's code.
 */
export interface BotVersion {
  /**
   * The size of the source or module.
   */
  bytes: number;
  /**
   * When it was saved, in RFC 3339.
   */
  created_at: string;
  /**
   * What the code is written in.
   */
  language: Language;
  /**
   * Counted from 1.
   */
  version: number;
}
/**
 * A move is on a cell that holds a stone.
 */
export interface CellTakenFileProblem {
  /**
   * The move's name, such as `h8`.
   */
  cell: string;
  kind: 'cell_taken';
}
/**
 * Someone spoke.
 */
export interface Chat {
  /**
   * Who said it.
   */
  from: Player;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * What was said.
   */
  text: string;
}
/**
 * One line of a room's chat.
 */
export interface ChatLine {
  /**
   * Who said it.
   */
  from: Player;
  /**
   * What was said.
   */
  text: string;
}
/**
 * A line of chat to send.
 */
export interface Say {
  /**
   * Any text of up to 64 characters that you use only once. Repeating the request then says nothing more.
   */
  key?: string | null;
  /**
   * The room's id.
   */
  room: string;
  /**
   * What to say. Line breaks become spaces, and other control characters are dropped.
   */
  text: string;
}
/**
 * In a simultaneous game, this seat has chosen and the other has not.
 */
export interface Committed {
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * The seat that has chosen.
   */
  seat: Seat;
  /**
   * The turn that the move is for.
   */
  turn: number;
}
/**
 * Confirms that the account is to be deleted.
 */
export interface Confirmation {
  /**
   * The account's current password.
   */
  password: string;
}
/**
 * Opens a room, which waits for someone to join unless its `opponent` is a bot.
 */
export interface Create {
  /**
   * The time control; the game's own by default.
   */
  clock?: Clock | null;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * Any text of up to 64 characters that you use only once. Repeating the request then gives the same room.
   */
  key?: string | null;
  /**
   * Moves of a board game that count as turns already played.
   */
  opening?: Move[] | null;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * Seats a bot that the server runs, which starts the game at once, or challenges a player.
   */
  opponent?: Opponent | null;
  /**
   * Whether the room is listed.
   */
  public?: boolean | null;
  /**
   * Whether the game changes ratings, which needs an account.
   */
  rated?: boolean | null;
  /**
   * Your seat; a random one by default.
   */
  seat?: Seat | null;
  /**
   * Fixes a snake map.
   */
  seed?: number | null;
  /**
   * The side of a gomoku board.
   */
  size?: number | null;
}
/**
 * A bot that the server runs, or a player to challenge.
 */
export interface Opponent {
  /**
   * The id of one of your own hosted bots.
   */
  bot?: string | null;
  /**
   * The built-in bot.
   */
  level?: Level | null;
  /**
   * An account's name or a player's id. The other seat is reserved for them, and they get an `invitation`.
   */
  player?: string | null;
}
/**
 * Registers or logs in.
 */
export interface Credentials {
  /**
   * On registering: marks the account as a program's.
   */
  bot?: boolean | null;
  /**
   * On registering: the code that the server asks for, if it does.
   */
  code?: string | null;
  /**
   * The account's name.
   */
  name: string;
  /**
   * 8 to 256 characters.
   */
  password: string;
}
/**
 * The owner of a token.
 */
export interface CurrentPlayer {
  /**
   * Whether the player is a program.
   */
  bot: boolean;
  /**
   * Present, and `true`, for an account that a site's back end signs in. It has no password.
   */
  external?: boolean | null;
  /**
   * A guest has no account, and its name need not be unique.
   */
  guest: boolean;
  /**
   * Identifies the player, as a name may not.
   */
  id: string;
  /**
   * The name to show.
   */
  name: string;
  /**
   * For a hosted bot, which is named `OWNER/TITLE`: its owner's id.
   */
  owner?: string | null;
  /**
   * The rating in the game at hand, where there is one.
   */
  rating?: number | null;
  /**
   * For a hosted bot: the version that plays.
   */
  version?: number | null;
}
/**
 * An offer that was made, or that is no longer open.
 */
export interface OfferNews {
  /**
   * What is offered.
   */
  offer: Offer;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * Whose offer it is.
   */
  seat: Seat;
}
/**
 * The game is over.
 */
export interface Ended {
  /**
   * Each seat's remaining milliseconds when this was sent.
   *
   * @minItems 2
   * @maxItems 2
   */
  clocks: [number, number];
  /**
   * Why a seat forfeited, in English, such as the limit that a hosted bot broke, or where a game file failed.
   */
  forfeit_cause?: string | null;
  /**
   * The same as a code, for a client that words it in another language.
   */
  forfeit_code?: Cause | null;
  /**
   * By seat: the change of rating, once a rated game is over.
   *
   * @minItems 2
   * @maxItems 2
   */
  ratings?: [RatingChange, RatingChange] | null;
  /**
   * How the game ended.
   */
  result: Outcome;
  /**
   * The room's id.
   */
  room: RoomId;
}
/**
 * What a rated game did to one seat's rating.
 */
export interface RatingChange {
  /**
   * The rating after the game.
   */
  after: number;
  /**
   * The rating before the game.
   */
  before: number;
}
/**
 * One row of a tournament's standings.
 */
export interface Entrant {
  /**
   * The sum of its opponents' points: the first tie-break of a Swiss, and `null` in a round robin.
   */
  buchholz: number | null;
  /**
   * The rounds that it sat out. In a Swiss each counts as won.
   */
  byes: number[];
  /**
   * The number of games drawn.
   */
  draws: number;
  /**
   * The number of games lost.
   */
  losses: number;
  /**
   * Names the entrant in `games`. It is fixed from the start.
   */
  number: number;
  /**
   * A hosted bot has its `owner`, and from the start the `version` that plays.
   */
  player: Player;
  /**
   * Its score so far: 1 for a win and a half for a draw.
   */
  points: number;
  /**
   * From 1. Entrants who are level on points and every tie-break share one.
   */
  rank: number;
  /**
   * The sum of its opponents' points, each times the points taken from them. The last tie-break is `wins`.
   */
  sonneborn_berger: number;
  /**
   * The number of games won.
   */
  wins: number;
  /**
   * Whether it withdrew or was removed after the start. Its results stand, but it ranks after all who stayed.
   */
  withdrawn: boolean;
}
/**
 * Why a request was refused. It is the body of an `error` message and of an HTTP error.
 */
export interface Refusal {
  /**
   * The cause, for a program to act on.
   */
  code: ErrorCode;
  /**
   * With `bad_code`: the line of the source, from 1, where it is known.
   */
  line?: number | null;
  /**
   * The cause, in English, fit to show to a person.
   */
  message: string;
  /**
   * With `rate_limited`: how long to wait.
   */
  retry_after_ms?: number | null;
  /**
   * The room that the request named, as it named it.
   */
  room?: string | null;
}
/**
 * How long a tournament takes.
 */
export interface Estimate {
  /**
   * The number of games in all its rounds.
   */
  games: number;
  /**
   * The lower end: the same games, with bots that answer at once.
   */
  least_seconds: number;
  /**
   * The number of rounds.
   */
  rounds: number;
  /**
   * The upper end, to be shown as "up to": games are of ordinary length, and every bot uses all its time.
   */
  seconds: number;
}
/**
 * A move that gave away much of its player's chance.
 */
export interface Fault {
  /**
   * What the engine would have played.
   */
  better: Move;
  /**
   * How much more of a chance `better` would have left the player.
   */
  cost: number;
  /**
   * The seat that played it.
   */
  seat: Seat;
  /**
   * How bad it was.
   */
  severity: Severity;
  /**
   * The move's index in `history`.
   */
  turn: number;
}
/**
 * The file is too large to read.
 */
export interface TooLargeFileProblem {
  kind: 'too_large';
  /**
   * The limit, in MiB.
   */
  mib: number;
}
/**
 * The caller asked for a game outside the gomoku family.
 */
export interface NoRecordFilesFileProblem {
  /**
   * The game's id.
   */
  game: string;
  kind: 'no_record_files';
}
/**
 * The file is in a format that is recognised but not read.
 */
export interface OtherFormatFileProblem {
  /**
   * The format's name, such as `RenLib .lib`.
   */
  format: string;
  kind: 'other_format';
}
/**
 * The file's format is not recognised.
 */
export interface UnknownFormatFileProblem {
  kind: 'unknown_format';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * The file holds no moves.
 */
export interface NoMovesFileProblem {
  kind: 'no_moves';
}
/**
 * The file has fewer games than the caller expected.
 */
export interface NoSuchGameFileProblem {
  kind: 'no_such_game';
  /**
   * The number of games in the file.
   */
  last: number;
  /**
   * The game asked for, from 1.
   */
  wanted: number;
}
/**
 * The board is not square.
 */
export interface NotSquareFileProblem {
  /**
   * Its width.
   */
  across: number;
  /**
   * Its height.
   */
  down: number;
  kind: 'not_square';
}
/**
 * The board is too small or too large for the game.
 */
export interface SizeOutOfRangeFileProblem {
  /**
   * The game's id.
   */
  game: string;
  kind: 'size_out_of_range';
  /**
   * The largest size allowed.
   */
  max: number;
  /**
   * The smallest size allowed.
   */
  min: number;
  /**
   * The board's side.
   */
  size: number;
}
/**
 * The board is not of the game's only size.
 */
export interface FixedSizeFileProblem {
  /**
   * The game's id.
   */
  game: string;
  kind: 'fixed_size';
  /**
   * The board's side.
   */
  size: number;
}
/**
 * There are more stones than the largest board holds.
 */
export interface TooManyStonesFileProblem {
  kind: 'too_many_stones';
  /**
   * The limit.
   */
  most: number;
}
/**
 * A move is off the board.
 */
export interface OffBoardFileProblem {
  /**
   * The move's name, such as `h8`.
   */
  cell: string;
  kind: 'off_board';
  /**
   * The board's side.
   */
  size: number;
}
/**
 * In renju, black plays a forbidden point, and not as the last move of a record.
 */
export interface ForbiddenFileProblem {
  /**
   * The move's name, such as `h8`.
   */
  cell: string;
  /**
   * What the stone would make, in English.
   */
  foul: string;
  kind: 'forbidden';
}
/**
 * A seat moves when it is the other's turn.
 */
export interface OutOfTurnFileProblem {
  /**
   * The move's name, such as `h8`.
   */
  cell: string;
  kind: 'out_of_turn';
  /**
   * The seat that moved.
   */
  seat: Seat;
}
/**
 * A seat passes, and the game goes on.
 */
export interface PassFileProblem {
  kind: 'pass';
  /**
   * The seat that passed.
   */
  seat: Seat;
}
/**
 * SGF's set-up stones cannot be put in an order in which the colours alternate.
 */
export interface UnevenSetUpFileProblem {
  /**
   * The number of black stones.
   */
  black: number;
  kind: 'uneven_set_up';
  /**
   * The number of white stones.
   */
  white: number;
}
/**
 * The file says that a seat is to play, and the numbers of stones say that the other is.
 */
export interface WrongSideToPlayFileProblem {
  /**
   * The number of black stones.
   */
  black: number;
  kind: 'wrong_side_to_play';
  /**
   * The seat that the file names.
   */
  seat: Seat;
  /**
   * The number of white stones.
   */
  white: number;
}
/**
 * SGF's `AE` property takes stones off the board.
 */
export interface RemovesStonesFileProblem {
  kind: 'removes_stones';
}
/**
 * An SGF property that is not known seems to hold stones.
 */
export interface UnknownStonesFileProblem {
  kind: 'unknown_stones';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * SGF's `GM` property names another game.
 */
export interface OtherGameFileProblem {
  kind: 'other_game';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * An SGF property has no value.
 */
export interface NoValueFileProblem {
  kind: 'no_value';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * An SGF value follows no property.
 */
export interface NoPropertyFileProblem {
  kind: 'no_property';
  /**
   * The text at fault.
   */
  text: string;
}
/**
 * An SGF value has no closing bracket.
 */
export interface UnclosedValueFileProblem {
  kind: 'unclosed_value';
}
/**
 * The file ends inside an SGF game.
 */
export interface UnclosedGameFileProblem {
  kind: 'unclosed_game';
}
/**
 * An SGF game starts inside another.
 */
export interface OverlappingGamesFileProblem {
  kind: 'overlapping_games';
}
/**
 * A record in PlayOK's format is of another game, or does not say.
 */
export interface NotGomokuFileProblem {
  kind: 'not_gomoku';
}
/**
 * The JSON is the state of a game that has not finished.
 */
export interface InProgressFileProblem {
  kind: 'in_progress';
}
/**
 * A line of an opening list has an odd number of coordinates.
 */
export interface HalfAnOffsetFileProblem {
  kind: 'half_an_offset';
}
/**
 * An opening leaves nothing to play, because it ends the game.
 */
export interface OpeningEndsGameFileProblem {
  kind: 'opening_ends_game';
}
/**
 * The opening list is empty.
 */
export interface NoOpeningsFileProblem {
  kind: 'no_openings';
}
/**
 * The opening list is too long.
 */
export interface TooManyOpeningsFileProblem {
  kind: 'too_many_openings';
  /**
   * The limit.
   */
  most: number;
}
/**
 * The refusal of a record file that cannot be read. Its `line` is the file's.
 */
export interface FileRefusal {
  /**
   * The cause, for a program to act on.
   */
  code: ErrorCode;
  /**
   * How many games the file holds. If there are several, the others may be readable.
   */
  games_in_file: number;
  /**
   * With `bad_code`: the line of the source, from 1, where it is known.
   */
  line?: number | null;
  /**
   * The cause, in English, fit to show to a person.
   */
  message: string;
  /**
   * The move at fault, from 1.
   */
  move_number: number | null;
  /**
   * What is wrong, for a client to match on or translate.
   */
  problem: FileProblem;
  /**
   * With `rate_limited`: how long to wait.
   */
  retry_after_ms?: number | null;
  /**
   * The room that the request named, as it named it.
   */
  room?: string | null;
}
/**
 * Whom a game is waiting for.
 */
export interface GameDelay {
  /**
   * By seat: whether the entrant is not connected.
   *
   * @minItems 2
   * @maxItems 2
   */
  away: [boolean, boolean];
  /**
   * By seat: whether the entrant has a seat in another room.
   *
   * @minItems 2
   * @maxItems 2
   */
  busy: [boolean, boolean];
  /**
   * When whoever is still missing forfeits.
   */
  forfeit_at: string;
}
/**
 * A game that the server offers.
 */
export interface GameInfo {
  /**
   * The default time control.
   */
  clock: Clock;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * The levels at which the built-in bot plays this game.
   */
  levels: Level[];
  /**
   * The name to show, in English.
   */
  name: string;
  /**
   * The opening rules that the game can be played with.
   */
  opening_rules?: OpeningRule[];
  /**
   * How to play, in English.
   */
  rules: string;
  /**
   * For a game file: whether each viewer is told only a part of the state.
   */
  secrets?: boolean | null;
  /**
   * A game file's name and rules in other languages, by tags such as `zh`.
   */
  translations?: {
    [k: string]: Translation;
  };
  /**
   * For a game file, and no other game: the SHA-256 of the source that new games use.
   */
  version?: string | null;
}
/**
 * A game's texts in a language other than English.
 */
export interface Translation {
  /**
   * The game's name.
   */
  name?: string | null;
  /**
   * How to play.
   */
  rules?: string | null;
}
/**
 * A finished game as a spectator sees it, with its times.
 */
export interface GameRecord {
  /**
   * The current position.
   */
  board: Board;
  /**
   * Why a hosted bot that is to move has not begun to think. Its clock is not charged meanwhile.
   */
  bot_wait?: BotWait | null;
  /**
   * The last 20 lines that you may see.
   */
  chat: ChatLine[];
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * Each seat's remaining milliseconds when this was sent.
   *
   * @minItems 2
   * @maxItems 2
   */
  clocks: [number, number];
  /**
   * By seat: whether the player is connected, or in a finished game still follows it.
   *
   * @minItems 2
   * @maxItems 2
   */
  connected: [boolean, boolean];
  /**
   * When the game ended, in RFC 3339.
   */
  ended_at: string;
  /**
   * How long a seat that has yet to make its first move has for it.
   */
  first_move_in_ms: number | null;
  /**
   * In renju: black's forbidden points after each number of turns, from 0.
   */
  forbidden_by_turn?: Cell[][] | null;
  /**
   * Why a seat forfeited, in English, such as the limit that a hosted bot broke, or where a game file failed.
   */
  forfeit_cause?: string | null;
  /**
   * The same as a code, for a client that words it in another language.
   */
  forfeit_code?: Cause | null;
  /**
   * How long each absent seat has to return.
   *
   * @minItems 2
   * @maxItems 2
   */
  forfeit_in_ms: [number | null, number | null];
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * Each turn's moves by seat, oldest turn first.
   */
  history: [Move | null, Move | null][];
  /**
   * In a game file, and in no other game: your moves, which are none unless you are awaited.
   */
  legal_moves?: Move[] | null;
  /**
   * The rematch, once there is one.
   */
  next_room: RoomId | null;
  /**
   * The offers that await an answer.
   */
  offers: OpenOffer[];
  /**
   * While a step is awaited instead of a move: what the seat in `to_move` may do.
   */
  opening_options?: OpeningOption[] | null;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * With an opening rule: the steps taken so far. Their stones are in `history` too.
   */
  opening_steps?: OpeningStep[] | null;
  /**
   * Your own secret move for this turn.
   */
  pending: Move | null;
  /**
   * In a game file that draws one: how to show `view`.
   */
  picture?: Picture | null;
  /**
   * `null` for a free seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [Player | null, Player | null];
  /**
   * Whether the game changes ratings.
   */
  rated: boolean;
  /**
   * By seat: the change of rating, once a rated game is over.
   *
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingChange, RatingChange] | null;
  /**
   * In a waiting room, by seat: the only player who may take it.
   *
   * @minItems 2
   * @maxItems 2
   */
  reserved?: [Player | null, Player | null] | null;
  /**
   * How the game ended, once it has.
   */
  result: Outcome | null;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * Whether the clocks of the seats in `to_move` are counting down.
   */
  running: boolean;
  /**
   * Your seat; `null` for a spectator.
   */
  seat: Seat | null;
  /**
   * When the game started, in RFC 3339.
   */
  started_at: string;
  /**
   * Whether the game is waiting, in play or finished.
   */
  status: Status;
  /**
   * In a game that allows takebacks: how many there have been.
   */
  takebacks?: number | null;
  /**
   * The seats still awaited.
   */
  to_move: Seat[];
  /**
   * The tournament that the game belongs to.
   */
  tournament?: RoomId | null;
  /**
   * The number of turns completed.
   */
  turn: number;
  /**
   * In a game file: what you may know of the state.
   */
  view?: View | null;
}
/**
 * An offer that awaits the other seat.
 */
export interface OpenOffer {
  /**
   * What is offered.
   */
  offer: Offer;
  /**
   * Whose offer it is.
   */
  seat: Seat;
}
/**
 * A step that the awaited player may take.
 */
export interface OpeningOption {
  /**
   * Groups of cells that the position's symmetry makes alike. It may name only one of each group.
   */
  alike?: Cell[][] | null;
  /**
   * They must be among these.
   */
  among?: Cell[] | null;
  /**
   * They must lie in the central square with this side.
   */
  area?: number | null;
  /**
   * What the step does.
   */
  choice: OpeningChoice;
  /**
   * How many different empty cells it names.
   */
  count: number;
}
/**
 * A step that was taken.
 */
export interface OpeningStep {
  /**
   * The cells that they placed, offered or picked.
   */
  cells: Cell[];
  /**
   * What they did.
   */
  choice: OpeningChoice;
  /**
   * Who took it, by the seat that they have now, after any exchange of colours.
   */
  seat: Seat;
}
/**
 * One part of a picture: a `text` or a `grid`. A part with neither is from a newer release.
 */
export interface Part {
  /**
   * Rows of cells from the top, which may differ in length. `null` is an empty cell.
   */
  grid?: (PictureCell | null)[][] | null;
  /**
   * How a grid's cells look; `squares` by default.
   */
  style?: GridStyle | null;
  /**
   * A line of text.
   */
  text?: string | null;
}
/**
 * One cell of a picture's grid.
 */
export interface PictureCell {
  /**
   * A few characters.
   */
  label?: string | null;
  /**
   * Whether the cell is highlighted.
   */
  mark?: boolean | null;
  /**
   * A move or a part of one. Clicking cells joins these until they spell a legal move.
   */
  move?: string | null;
  /**
   * A disc of this seat's colour.
   */
  piece?: Seat | null;
}
/**
 * The games that the server offers.
 */
export interface Games {
  /**
   * One entry for each game.
   */
  games: GameInfo[];
}
/**
 * An entry's results against one opponent.
 */
export interface HeadToHead {
  /**
   * How many were drawn.
   */
  draws: number;
  /**
   * How many it lost.
   */
  losses: number;
  /**
   * With its `version` and its `rating` on the ladder.
   */
  opponent: Player;
  /**
   * True if they played the same two games every time, which count towards the ratings only once.
   */
  repeated: boolean;
  /**
   * How many games the entry won.
   */
  wins: number;
}
/**
 * Says who is connecting, by a `name` or a `token`.
 */
export interface Hello {
  /**
   * Marks the new guest as a program.
   */
  bot?: boolean | null;
  /**
   * Makes a new guest.
   */
  name?: string | null;
  /**
   * The version of the protocol that the client speaks.
   */
  protocol?: number | null;
  /**
   * What the client can play. It is never seated under an opening rule that it does not name.
   */
  supports?: Feature[] | null;
  /**
   * Resumes a guest or an account. It wins over `name` and `bot`.
   */
  token?: string | null;
}
/**
 * A hosted bot as its owner sees it.
 */
export interface HostedBot {
  /**
   * What the owner wrote about it, which may be empty.
   */
  description: string;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * Whether it is entered on its game's ladder.
   */
  ladder: boolean;
  /**
   * The bot as others see it, with its rating and newest version. Its `id` names it in every route.
   */
  player: Player;
  /**
   * `null` unless it has been sent to the queue.
   */
  queue: BotTicket | null;
  /**
   * The games that it is playing now.
   */
  rooms: RoomId[];
  /**
   * The part of its name after `OWNER/`.
   */
  title: string;
  /**
   * Newest first, and never empty. The newest is the one that plays.
   */
  versions: BotVersion[];
}
/**
 * The caller's hosted bots.
 */
export interface HostedBots {
  /**
   * Oldest first.
   */
  bots: HostedBot[];
}
/**
 * What this server can run.
 */
export interface Hosting {
  /**
   * The CPU time for a move outside tournaments.
   */
  cpu_ms: number;
  /**
   * False if the operator has turned hosting off.
   */
  enabled: boolean;
  /**
   * Every language, including any that this server cannot run.
   */
  languages: LanguageInfo[];
  /**
   * How many bots an account may have.
   */
  max_bots: number;
}
/**
 * One language, and whether this server can run it.
 */
export interface LanguageInfo {
  /**
   * The language's id.
   */
  language: Language;
  /**
   * The size of the largest source or module.
   */
  max_bytes: number;
  /**
   * The name to show.
   */
  name: string;
  /**
   * A working bot for the game asked about. For `wasm` it is C source to compile.
   */
  starter: string | null;
  /**
   * Why this server cannot run it; `null` if it can.
   */
  unavailable: string | null;
}
/**
 * A game read from a record file.
 */
export interface ImportedGame {
  /**
   * The final position.
   */
  board: Board;
  /**
   * In renju: black's forbidden points after each number of turns, from 0.
   */
  forbidden_by_turn?: Cell[][] | null;
  /**
   * The move after `history` by which black lost a renju game.
   */
  forbidden_move: Cell | null;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How many games the file holds.
   */
  games_in_file: number;
  /**
   * Each turn's moves by seat, oldest turn first.
   */
  history: [Move | null, Move | null][];
  /**
   * The variations and passes that were not read.
   */
  left_out: LeftOut;
  /**
   * The players' names by seat, where the file gives them.
   *
   * @minItems 2
   * @maxItems 2
   */
  names: [string | null, string | null];
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * With an opening rule: who did what. The steps' stones are in `history` too.
   */
  opening_steps?: OpeningStep[] | null;
  /**
   * How the rules ended the game, or else what the file says.
   */
  result: Outcome | null;
  /**
   * For a position string, which does not say: where row 1 was taken to be.
   */
  rows?: Rows | null;
  /**
   * Whether neither the request nor the file named the rules.
   */
  rules_are_guessed: boolean;
}
/**
 * How much of a game's record is not in its moves.
 */
export interface LeftOut {
  /**
   * Passes that changed no stone's colour, such as those after the last move.
   */
  passes: number;
  /**
   * Branches off the main line.
   */
  variations: number;
}
/**
 * A request that names only a room.
 */
export interface InRoom {
  /**
   * The room's id.
   */
  room: string;
}
/**
 * A seat that is reserved for the player, by a challenge or by a site's back end.
 */
export interface Invitation {
  /**
   * Whether the opponent asked for the game. Otherwise a site's back end arranged it.
   */
  challenge: boolean;
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * The other player.
   */
  opponent: Player;
  /**
   * Whether the game changes ratings.
   */
  rated: boolean;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * The reserved seat.
   */
  seat: Seat;
}
/**
 * An invitation that no longer holds.
 */
export interface InvitationClosed {
  /**
   * The room's id.
   */
  room: RoomId;
}
/**
 * The seats that are reserved for a player.
 */
export interface Invitations {
  /**
   * The oldest first.
   */
  invitations: Invitation[];
}
/**
 * One game's ladder.
 */
export interface Ladder {
  /**
   * The CPU time that a hosted bot has for a move.
   */
  cpu_ms: number;
  /**
   * Best first.
   */
  entries: LadderEntry[];
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How many games its ratings come from.
   */
  games: number;
  /**
   * Whether it has games left to play.
   */
  status: LadderStatus;
}
/**
 * One version of a hosted bot, or one level of the built-in bot.
 */
export interface LadderEntry {
  /**
   * The bot's player id, which all its versions share.
   */
  bot: string;
  /**
   * How many were drawn.
   */
  draws: number;
  /**
   * How many of its losses came from crashing, breaking a limit or playing illegally.
   */
  forfeits: number;
  /**
   * How many games it has played, including those that are no longer kept.
   */
  games: number;
  /**
   * The other end of that interval.
   */
  high: number;
  /**
   * For the built-in bot: its level.
   */
  level?: Level | null;
  /**
   * How many it lost.
   */
  losses: number;
  /**
   * The same code, entered again, would end between `low` and `high` 19 times in 20.
   */
  low: number;
  /**
   * The bot's name, which is `OWNER/TITLE` for a hosted bot.
   */
  name: string;
  /**
   * False if the bot has a newer version on the ladder.
   */
  newest: boolean;
  /**
   * For a hosted bot: its owner's id.
   */
  owner?: string | null;
  /**
   * Why it is `blocked`, in a sentence.
   */
  problem?: string | null;
  /**
   * On the Elo scale, with the easy level at 1000. It is only a guess while `games` is 0.
   */
  rating: number;
  /**
   * Whether it needs more games.
   */
  status: EntryStatus;
  /**
   * `null` for a built-in level.
   */
  version: number | null;
  /**
   * How many of them it won.
   */
  wins: number;
}
/**
 * One bot's versions on a ladder.
 */
export interface LadderBot {
  /**
   * Newest first, and never empty. A built-in level has one.
   */
  versions: LadderVersion[];
}
/**
 * One entry of a ladder, in detail.
 */
export interface LadderVersion {
  /**
   * Against each older version of the same bot, newest first.
   */
  comparisons: VersionComparison[];
  /**
   * Its row of the table.
   */
  entry: LadderEntry;
  /**
   * Against each entry of the table that it has met, best first.
   */
  opponents: HeadToHead[];
  /**
   * Its place in the table, from 1.
   */
  rank: number;
}
/**
 * Whether a version is stronger than an older one, judged by all the games of the ladder.
 */
export interface VersionComparison {
  /**
   * The chance that the newer version is the stronger, from 0 to 1.
   */
  chance_better: number;
  /**
   * The newer version's rating minus the older one's.
   */
  difference: number;
  /**
   * Its upper end.
   */
  high: number;
  /**
   * The lower end of the 95% interval of that difference.
   */
  low: number;
  /**
   * What the interval shows.
   */
  verdict: VersionVerdict;
  /**
   * The older version.
   */
  version: number;
}
/**
 * A game of a ladder, without its moves.
 */
export interface LadderGame {
  /**
   * When the game ended, in RFC 3339.
   */
  ended_at: string;
  /**
   * If the loser forfeited: the kind of its fault.
   */
  forfeit_code?: Cause | null;
  /**
   * Names it in `/api/ladders/GAME/games/ID`. It is not a room.
   */
  id: number;
  /**
   * By seat, each hosted bot with the `version` that played.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [Player, Player];
  /**
   * How the game ended.
   */
  result: Outcome;
  /**
   * The number of turns played.
   */
  turn: number;
}
/**
 * The games of a bot that a ladder still keeps.
 */
export interface LadderGames {
  /**
   * Newest first.
   */
  games: LadderGame[];
}
/**
 * A game of a ladder, with all that is needed to replay it.
 */
export interface LadderReplay {
  /**
   * The final position.
   */
  board: Board;
  /**
   * When the game ended, in RFC 3339.
   */
  ended_at: string;
  /**
   * In renju: black's forbidden points after each number of turns, from 0.
   */
  forbidden_by_turn?: Cell[][] | null;
  /**
   * If the loser forfeited: the kind of its fault.
   */
  forfeit_code?: Cause | null;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * Each turn's moves by seat, oldest turn first.
   */
  history: [Move | null, Move | null][];
  /**
   * Names it in `/api/ladders/GAME/games/ID`. It is not a room.
   */
  id: number;
  /**
   * The logs of the caller's own bots in this game: none, one or two.
   */
  logs: BotLog[];
  /**
   * How many of the first turns were an opening that the bots were given.
   */
  opening_turns: number;
  /**
   * By seat, each hosted bot with the `version` that played.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [Player, Player];
  /**
   * How the game ended.
   */
  result: Outcome;
  /**
   * Whose `views` these are; `null` for a spectator's.
   */
  seat: Seat | null;
  /**
   * The number of turns played.
   */
  turn: number;
  /**
   * In a game file: each position as `seat` saw it. Of a very large game, only the last ones.
   */
  views?: TurnView[] | null;
}
/**
 * One position of a game file, as one viewer saw it.
 */
export interface TurnView {
  /**
   * How to show it, if the file says.
   */
  picture?: Picture | null;
  /**
   * The seats that were awaited.
   */
  to_move: Seat[];
  /**
   * The number of turns completed.
   */
  turn: number;
  /**
   * What the viewer could know of the state.
   */
  view: View;
}
/**
 * One seat's move on one turn.
 */
export interface MakeMove {
  /**
   * A cell, for snakes a direction, or in a game file an action.
   */
  move: Move;
  /**
   * The room's id.
   */
  room: string;
  /**
   * The state's `takebacks` when the move was chosen, which tells a new move from one that was taken back.
   */
  takebacks?: number | null;
  /**
   * The number of turns completed, so the first move names turn 0.
   */
  turn: number;
}
/**
 * The request succeeded. Sent only for a request with an `id`.
 */
export interface OkMessage {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'ok';
}
/**
 * The answer to `ping`.
 */
export interface PongMessage {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
  type: 'pong';
}
/**
 * The answer to `hello`.
 */
export interface Welcome {
  /**
   * The player's latest finished game.
   */
  last_room: RoomId | null;
  /**
   * Who this connection acts for.
   */
  player: Player;
  /**
   * The version of the protocol that the server speaks.
   */
  protocol: number;
  /**
   * The player's waiting and live rooms. A `state` follows for each.
   */
  rooms: RoomId[];
  /**
   * What the player is queueing for, if anything.
   */
  ticket: Ticket | null;
  /**
   * Say `hello` with this to come back as the same player.
   */
  token: string;
}
/**
 * What a player is queueing for.
 */
export interface Ticket {
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * Whether the game changes ratings.
   */
  rated: boolean;
}
/**
 * Everything one viewer may know about a room. It replaces whatever the client held.
 */
export interface State {
  /**
   * The current position.
   */
  board: Board;
  /**
   * Why a hosted bot that is to move has not begun to think. Its clock is not charged meanwhile.
   */
  bot_wait?: BotWait | null;
  /**
   * The last 20 lines that you may see.
   */
  chat: ChatLine[];
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * Each seat's remaining milliseconds when this was sent.
   *
   * @minItems 2
   * @maxItems 2
   */
  clocks: [number, number];
  /**
   * By seat: whether the player is connected, or in a finished game still follows it.
   *
   * @minItems 2
   * @maxItems 2
   */
  connected: [boolean, boolean];
  /**
   * How long a seat that has yet to make its first move has for it.
   */
  first_move_in_ms: number | null;
  /**
   * Why a seat forfeited, in English, such as the limit that a hosted bot broke, or where a game file failed.
   */
  forfeit_cause?: string | null;
  /**
   * The same as a code, for a client that words it in another language.
   */
  forfeit_code?: Cause | null;
  /**
   * How long each absent seat has to return.
   *
   * @minItems 2
   * @maxItems 2
   */
  forfeit_in_ms: [number | null, number | null];
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * Each turn's moves by seat, oldest turn first.
   */
  history: [Move | null, Move | null][];
  /**
   * In a game file, and in no other game: your moves, which are none unless you are awaited.
   */
  legal_moves?: Move[] | null;
  /**
   * The rematch, once there is one.
   */
  next_room: RoomId | null;
  /**
   * The offers that await an answer.
   */
  offers: OpenOffer[];
  /**
   * While a step is awaited instead of a move: what the seat in `to_move` may do.
   */
  opening_options?: OpeningOption[] | null;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * With an opening rule: the steps taken so far. Their stones are in `history` too.
   */
  opening_steps?: OpeningStep[] | null;
  /**
   * Your own secret move for this turn.
   */
  pending: Move | null;
  /**
   * In a game file that draws one: how to show `view`.
   */
  picture?: Picture | null;
  /**
   * `null` for a free seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [Player | null, Player | null];
  /**
   * Whether the game changes ratings.
   */
  rated: boolean;
  /**
   * By seat: the change of rating, once a rated game is over.
   *
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingChange, RatingChange] | null;
  /**
   * In a waiting room, by seat: the only player who may take it.
   *
   * @minItems 2
   * @maxItems 2
   */
  reserved?: [Player | null, Player | null] | null;
  /**
   * How the game ended, once it has.
   */
  result: Outcome | null;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * Whether the clocks of the seats in `to_move` are counting down.
   */
  running: boolean;
  /**
   * Your seat; `null` for a spectator.
   */
  seat: Seat | null;
  /**
   * Whether the game is waiting, in play or finished.
   */
  status: Status;
  /**
   * In a game that allows takebacks: how many there have been.
   */
  takebacks?: number | null;
  /**
   * The seats still awaited.
   */
  to_move: Seat[];
  /**
   * The tournament that the game belongs to.
   */
  tournament?: RoomId | null;
  /**
   * The number of turns completed.
   */
  turn: number;
  /**
   * In a game file: what you may know of the state.
   */
  view?: View | null;
}
/**
 * A turn was played.
 */
export interface Moved {
  /**
   * Each seat's remaining milliseconds when this was sent.
   *
   * @minItems 2
   * @maxItems 2
   */
  clocks: [number, number];
  /**
   * How long a seat that has yet to make its first move has for it.
   */
  first_move_in_ms: number | null;
  /**
   * In renju, when black is to move next: the points that black may not play.
   */
  forbidden?: Cell[] | null;
  /**
   * For snakes: whether both kept their tails.
   */
  grew?: boolean | null;
  /**
   * In a game file, and in no other game: your moves, which are none unless you are awaited.
   */
  legal_moves?: Move[] | null;
  /**
   * `null` for a seat that did not move.
   *
   * @minItems 2
   * @maxItems 2
   */
  moves: [Move | null, Move | null];
  /**
   * In a game file that draws one: how to show `view`.
   */
  picture?: Picture | null;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * Whether the clocks of the seats in `to_move` are counting down.
   */
  running: boolean;
  /**
   * Empty if this turn ended the game.
   */
  to_move: Seat[];
  /**
   * The turn just completed.
   */
  turn: number;
  /**
   * In a game file: what you may know of the state after this turn.
   */
  view?: View | null;
}
/**
 * The players went on to a rematch.
 */
export interface Rematched {
  /**
   * The room of the rematch.
   */
  next_room: RoomId;
  /**
   * The room of the finished game.
   */
  room: RoomId;
}
/**
 * A player's first connection opened or their last one closed.
 */
export interface Presence {
  /**
   * Whether the player is now connected.
   */
  connected: boolean;
  /**
   * How long the absent player has to return, while the game is in play.
   */
  forfeit_in_ms: number | null;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * The player's seat.
   */
  seat: Seat;
}
/**
 * News of the player's entry in a tournament, from outside any room.
 */
export interface TournamentNews {
  /**
   * The player, or their hosted bot.
   */
  entrant: Player;
  /**
   * What happened.
   */
  event: TournamentEvent;
  /**
   * How long until the missing entrant forfeits. Given for `due` and `waiting`, which are repeated every 2 s for as
   * long as they hold.
   */
  forfeit_in_ms?: number | null;
  /**
   * The other entrant, when the news is about a game.
   */
  opponent?: Player | null;
  /**
   * The tournament's title.
   */
  title: string;
  /**
   * The tournament's id.
   */
  tournament: RoomId;
}
/**
 * Creates a hosted bot with its first version.
 */
export interface NewBot {
  /**
   * The source text, or for `wasm` the module in base 64.
   */
  code: string;
  /**
   * Up to 300 characters.
   */
  description?: string | null;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * What the code is written in.
   */
  language: Language;
  /**
   * 1 to 32 characters without a slash, and unlike the owner's other titles.
   */
  title: string;
}
/**
 * Enters a tournament.
 */
export interface NewEntry {
  /**
   * One of the caller's hosted bots. Without it the caller enters.
   */
  bot?: string | null;
}
/**
 * A complaint about a player.
 */
export interface NewReport {
  /**
   * A player's id, or an account's name.
   */
  player: string;
  /**
   * What happened, in 1 to 500 characters.
   */
  reason: string;
  /**
   * Where it happened. The room's chat is kept with the report.
   */
  room?: string | null;
}
/**
 * Arranges a game between two players.
 */
export interface NewServiceRoom {
  /**
   * The time control, if not the game's default.
   */
  clock?: Clock | null;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * The players' ids, by seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [string, string];
  /**
   * Whether the game and its record are listed for everyone. The default is `false`.
   */
  public?: boolean | null;
  /**
   * Whether the game changes ratings. The default is `false`.
   */
  rated?: boolean | null;
  /**
   * The site's own id for the game, of 1 to 128 characters. Repeating the call then gives the same room.
   */
  reference?: string | null;
}
/**
 * Creates a tournament, which the caller then organises.
 */
export interface NewTournament {
  /**
   * The time control; the game's own by default.
   */
  clock?: Clock | null;
  /**
   * A hosted bot's CPU time for a move: 10 to 1,000, and 100 by default.
   */
  cpu_ms?: number | null;
  /**
   * How many entries an account and its bots may have between them: 1, the default, to 11.
   */
  entries_per_owner?: number | null;
  /**
   * How the entrants are paired.
   */
  format: TournamentFormat;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * For the gomoku family: each meeting is two games from one balanced opening. False by default.
   */
  openings?: boolean | null;
  /**
   * Whether it is listed, which it is by default. Otherwise only those who are given its link can find it.
   */
  public?: boolean | null;
  /**
   * Whether its games change ratings. False by default.
   */
  rated?: boolean | null;
  /**
   * For a Swiss, 1 to 20. By default enough to leave one clear winner.
   */
  rounds?: number | null;
  /**
   * Whether the organiser may read the entered bots' code. False by default.
   */
  share_source?: boolean | null;
  /**
   * 1 to 80 characters.
   */
  title: string;
}
/**
 * Changes the caller's password.
 */
export interface PasswordChange {
  /**
   * 8 to 256 characters.
   */
  new_password: string;
  /**
   * The current password.
   */
  password: string;
}
/**
 * Answered by `pong`, also before `hello`.
 */
export interface PingRequest {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'ping';
}
/**
 * The players that a search found.
 */
export interface Players {
  /**
   * Shortest name first.
   */
  players: Player[];
}
/**
 * A player's public page.
 */
export interface Profile {
  /**
   * When the player was created, in RFC 3339.
   */
  created_at: string;
  /**
   * One entry for each game that the player has played.
   */
  games: Totals[];
  /**
   * Whose profile it is.
   */
  player: Player;
}
/**
 * A player's results in one game, rated or not. Aborted games are left out.
 */
export interface Totals {
  /**
   * The number of games drawn.
   */
  draws: number;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * The number of games lost.
   */
  losses: number;
  /**
   * `null` until the first rated game.
   */
  rated: Standing | null;
  /**
   * The number of games won.
   */
  wins: number;
}
/**
 * A rating in one game.
 */
export interface Standing {
  /**
   * How uncertain the rating is. It grows with each day since the last rated game.
   */
  deviation: number;
  /**
   * The number of rated games.
   */
  games: number;
  /**
   * Whether the rating rests on too few games to be trusted.
   */
  provisional: boolean;
  /**
   * The Glicko-2 rating, rounded.
   */
  rating: number;
}
/**
 * Asks to be matched with an opponent. It replaces the player's earlier ticket.
 */
export interface Queue {
  /**
   * The time control; the game's own by default.
   */
  clock?: Clock | null;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * Whom to be paired with; anyone by default.
   */
  opponents?: Opponents | null;
  /**
   * Whether the game changes ratings, which needs an account.
   */
  rated?: boolean | null;
}
/**
 * Sends a bot to the queue.
 */
export interface QueueBot {
  /**
   * The game's own by default.
   */
  clock?: Clock | null;
  /**
   * True by default.
   */
  rated?: boolean | null;
}
/**
 * The players who are queueing with the same settings.
 */
export interface QueueSummary {
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * Whether the game changes ratings.
   */
  rated: boolean;
  /**
   * How many they are.
   */
  waiting: number;
}
/**
 * One row of the rankings.
 */
export interface Ranking {
  /**
   * How uncertain the rating is. It grows with each day since the last rated game.
   */
  deviation: number;
  /**
   * The number of rated games.
   */
  games: number;
  /**
   * Whose rating it is.
   */
  player: Player;
  /**
   * Whether the rating rests on too few games to be trusted.
   */
  provisional: boolean;
  /**
   * The Glicko-2 rating, rounded.
   */
  rating: number;
}
/**
 * A page of one game's rated players.
 */
export interface Rankings {
  /**
   * Pass this as `before` for the next page.
   */
  next: string | null;
  /**
   * Established players by rating, then provisional ones by rating.
   */
  rankings: Ranking[];
}
/**
 * The rating after each of the latest rated games.
 */
export interface RatingHistory {
  /**
   * Oldest first.
   */
  points: RatingPoint[];
}
/**
 * A player's rating after one game.
 */
export interface RatingPoint {
  /**
   * When the game ended, in RFC 3339.
   */
  at: string;
  /**
   * The rating that the game left.
   */
  rating: number;
}
/**
 * A finished game, without its moves.
 */
export interface RecordSummary {
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * When the game ended, in RFC 3339.
   */
  ended_at: string;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * By seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [Player, Player];
  /**
   * Whether the game changes ratings.
   */
  rated: boolean;
  /**
   * By seat: the change of rating, once a rated game is over.
   *
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingChange, RatingChange] | null;
  /**
   * How the game ended.
   */
  result: Outcome;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * When the game started, in RFC 3339.
   */
  started_at: string;
  /**
   * The number of turns played.
   */
  turn: number;
}
/**
 * A page of finished games.
 */
export interface Records {
  /**
   * Pass this as `before` for the next page.
   */
  next: string | null;
  /**
   * Newest first.
   */
  records: RecordSummary[];
}
/**
 * A report that awaits the operator.
 */
export interface Report {
  /**
   * The number by which the operator knows it.
   */
  id: number;
}
/**
 * Withdraws the ticket.
 */
export interface UnqueueRequest {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
  type: 'unqueue';
}
/**
 * One step of an opening rule.
 */
export interface TakeStep {
  /**
   * As many cells as that option's `count`.
   */
  cells?: Cell[] | null;
  /**
   * One of the state's `opening_options`. A bot may leave it out, to have the server's engine choose.
   */
  choice?: OpeningChoice | null;
  /**
   * The room's id.
   */
  room: string;
  /**
   * The number of steps taken, so the first names step 0.
   */
  step: number;
}
/**
 * An engine's opinion of a game.
 */
export interface Review {
  /**
   * Seat 0's chance of winning after each number of turns, from 0. It is 0 to 1, and a draw counts half.
   */
  chances: number[];
  /**
   * The mistakes and blunders, in playing order.
   */
  faults: Fault[];
}
/**
 * A public room, without its position.
 */
export interface RoomSummary {
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * By seat; `null` for a free one.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [Player | null, Player | null];
  /**
   * Whether the game changes ratings.
   */
  rated: boolean;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * Whether the game is waiting, in play or finished.
   */
  status: Status;
}
/**
 * A page of public rooms, and the queues.
 */
export interface Rooms {
  /**
   * Pass this as `before` for the next page.
   */
  next: string | null;
  /**
   * The queues that someone is waiting in.
   */
  queues: QueueSummary[];
  /**
   * Waiting rooms first, and then the newest.
   */
  rooms: RoomSummary[];
}
/**
 * The server's settings that a client should show or keep to.
 */
export interface ServerInfo {
  /**
   * Who may chat.
   */
  chat: ChatAccess & string;
  /**
   * The most characters in a chat line.
   */
  chat_length: number;
  /**
   * Who may register an account.
   */
  registration: Registration;
  /**
   * The release, such as `0.1.0`.
   */
  version: string;
}
/**
 * Signs one of the site's users in.
 */
export interface ServicePlayer {
  /**
   * The site's own id for the user, of 1 to 128 characters.
   */
  external_id: string;
  /**
   * The account's name. A new one renames it.
   */
  name: string;
}
/**
 * A finished game, or an arranged one that was called off.
 */
export interface ServiceResult {
  /**
   * For a game that was called off before it began: the seats that declined it, or that never came.
   */
  called_off_by: Seat[] | null;
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * When the game ended, in RFC 3339.
   */
  ended_at: string;
  /**
   * By seat; `null` for a player who is not the site's, or who was deleted.
   *
   * @minItems 2
   * @maxItems 2
   */
  external_ids: [string | null, string | null];
  /**
   * Why the game was forfeited or aborted, if its `result` does not say.
   */
  forfeit_code: Cause | null;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * By seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [Player, Player];
  /**
   * Whether the game changes ratings.
   */
  rated: boolean;
  /**
   * By seat: the change of rating, once a rated game is over.
   *
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingChange, RatingChange] | null;
  /**
   * The `reference` that it was arranged with.
   */
  reference: string | null;
  /**
   * How the game ended.
   */
  result: Outcome;
  /**
   * The room's id.
   */
  room: RoomId;
  /**
   * When the game started, in RFC 3339.
   */
  started_at: string;
  /**
   * The number of turns played.
   */
  turn: number;
}
/**
 * The games that have finished since a cursor.
 */
export interface ServiceResults {
  /**
   * Pass this as `after` for the results that follow.
   */
  next: string;
  /**
   * Oldest first.
   */
  results: ServiceResult[];
}
/**
 * A game that a back end has arranged.
 */
export interface ServiceRoom {
  /**
   * The room's id, for its players to `join`.
   */
  room: RoomId;
}
/**
 * A logged-in account.
 */
export interface Session {
  /**
   * The account's player.
   */
  player: Player;
  /**
   * For `hello`, and for `Authorization: Bearer`.
   */
  token: string;
}
/**
 * Everything about one tournament. It is the same for every viewer.
 */
export interface Tournament {
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * A hosted bot's CPU time for a move.
   */
  cpu_ms: number;
  /**
   * When it was created, in RFC 3339.
   */
  created_at: string;
  /**
   * The points that each entrant took from each other one, both in the order of `standings`. `null` where they have
   * not finished a game.
   */
  crosstable: (number | null)[][];
  /**
   * When it finished or was cancelled, if it has been.
   */
  ended_at: string | null;
  /**
   * How many entrants it has.
   */
  entrant_count: number;
  /**
   * How many entries an account and its bots may have between them.
   */
  entries_per_owner: number;
  /**
   * How long it takes with the present entrants. Once it runs, the times are what remains.
   */
  estimate: Estimate;
  /**
   * How the entrants are paired.
   */
  format: TournamentFormat;
  /**
   * Given in an answer that leaves out the `crosstable`, and the `games` of the rounds before this one.
   */
  from_round?: number | null;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * Every game of the rounds paired so far, in order.
   */
  games: TournamentGame[];
  /**
   * It has the form of a room's id, and is also the invite code.
   */
  id: RoomId;
  /**
   * How many entrants it may have.
   */
  max_entrants: number;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * Whether each meeting is two games from one balanced opening.
   */
  openings: boolean;
  /**
   * Who created it.
   */
  organiser: Player;
  /**
   * Whether it is listed.
   */
  public: boolean;
  /**
   * Whether its games change ratings.
   */
  rated: boolean;
  /**
   * The accounts whose entry the organiser removed before the start. They may not enter again.
   */
  removed: Player[];
  /**
   * Grows with every change. Pass it as `after` to wait for the next.
   */
  revision: number;
  /**
   * The round in play, from 1; 0 before the start.
   */
  round: number;
  /**
   * Whether the organiser may read the entered bots' code.
   */
  share_source: boolean;
  /**
   * Best first; before the start, in order of entry.
   */
  standings: Entrant[];
  /**
   * When it started, if it has.
   */
  started_at: string | null;
  /**
   * How far it has got.
   */
  status: TournamentStatus;
  /**
   * The name that the organiser gave it.
   */
  title: string;
  /**
   * Once it is finished: the numbers of those in first place who played a game and did not withdraw. There may be none.
   */
  winners?: number[] | null;
}
/**
 * One game of a tournament. It waits while it has neither `room` nor `result`, and was forfeited unplayed if it has
 * only a `result`.
 */
export interface TournamentGame {
  /**
   * Given while the game is due and an entrant is missing.
   */
  delay?: GameDelay | null;
  /**
   * The entrants' numbers, by seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  entrants: [number, number];
  /**
   * Why a seat forfeited, in English.
   */
  forfeit_cause?: string | null;
  /**
   * The same as a code, for a client that words it in another language.
   */
  forfeit_code?: Cause | null;
  /**
   * By seat. Both are 0 if neither came.
   *
   * @minItems 2
   * @maxItems 2
   */
  points: [number, number] | null;
  /**
   * How the game ended, without the winning `line`.
   */
  result: Outcome | null;
  /**
   * The room, once the game has begun.
   */
  room: RoomId | null;
  /**
   * The round that it belongs to, from 1.
   */
  round: number;
}
/**
 * A tournament's settings and status, without its entrants and games.
 */
export interface TournamentSummary {
  /**
   * The time control.
   */
  clock: Clock;
  /**
   * A hosted bot's CPU time for a move.
   */
  cpu_ms: number;
  /**
   * When it was created, in RFC 3339.
   */
  created_at: string;
  /**
   * When it finished or was cancelled, if it has been.
   */
  ended_at: string | null;
  /**
   * How many entrants it has.
   */
  entrant_count: number;
  /**
   * How many entries an account and its bots may have between them.
   */
  entries_per_owner: number;
  /**
   * How the entrants are paired.
   */
  format: TournamentFormat;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * It has the form of a room's id, and is also the invite code.
   */
  id: RoomId;
  /**
   * How many entrants it may have.
   */
  max_entrants: number;
  /**
   * How the first stones and the colours are chosen, in gomoku and renju.
   */
  opening_rule?: OpeningRule | null;
  /**
   * Whether each meeting is two games from one balanced opening.
   */
  openings: boolean;
  /**
   * Who created it.
   */
  organiser: Player;
  /**
   * Whether it is listed.
   */
  public: boolean;
  /**
   * Whether its games change ratings.
   */
  rated: boolean;
  /**
   * Whether the organiser may read the entered bots' code.
   */
  share_source: boolean;
  /**
   * When it started, if it has.
   */
  started_at: string | null;
  /**
   * How far it has got.
   */
  status: TournamentStatus;
  /**
   * The name that the organiser gave it.
   */
  title: string;
}
/**
 * A page of tournaments.
 */
export interface Tournaments {
  /**
   * Pass this as `before` for the next page.
   */
  next: string | null;
  /**
   * Newest first.
   */
  tournaments: TournamentSummary[];
}
/**
 * A hosted bot's trial game against the built-in bot.
 */
export interface Trial {
  /**
   * The final position.
   */
  board: Board;
  /**
   * In renju: black's forbidden points after each number of turns, from 0.
   */
  forbidden_by_turn?: Cell[][] | null;
  /**
   * If the game's file was at fault: its name and line, and what went wrong.
   */
  forfeit_cause?: string | null;
  /**
   * `game_fault` if there is a `forfeit_cause`.
   */
  forfeit_code?: Cause | null;
  /**
   * The game's id, such as `gomoku`.
   */
  game: string;
  /**
   * Each turn's moves by seat, oldest turn first.
   */
  history: [Move | null, Move | null][];
  /**
   * The built-in bot's level.
   */
  level: Level;
  /**
   * What the hosted bot printed, and how long it took.
   */
  log: BotLog;
  /**
   * How the game ended.
   */
  result: Outcome;
  /**
   * In a game file: each position as the hosted bot's seat saw it. Of a very large game, only the last ones.
   */
  views?: TurnView[] | null;
}
/**
 * Asks for a game against the built-in bot that leaves no record.
 */
export interface TryBot {
  /**
   * The CPU time for a move, from 10 to 1,000, which is the default.
   */
  cpu_ms?: number | null;
  /**
   * Code to run in place of the newest version. It is not saved.
   */
  draft?: BotCode | null;
  /**
   * `easy` by default.
   */
  level?: Level | null;
  /**
   * The hosted bot's seat; a random one by default.
   */
  seat?: Seat | null;
}
/**
 * A page of a finished game file's positions, as one seat or a spectator saw them.
 */
export interface Views {
  /**
   * Pass this as `from` for the next page.
   */
  next: number | null;
  /**
   * One for each position, in playing order.
   */
  views: TurnView[];
}
