// Generated from the protocol crate by `npm run generate`. Do not edit.

/**
 * Anything that crosses the wire.
 */
export type Wire =
  | AboutOffer
  | Board
  | BotWait
  | Cause
  | Cell
  | Chat
  | ChatLine
  | Clock
  | Committed
  | Create
  | Direction
  | Ended
  | ErrorCode
  | Hello
  | InRoom
  | Level
  | MakeMove
  | Message
  | Move
  | Moved
  | Offer
  | OfferNews
  | OpenOffer
  | Opponent
  | Opponents
  | Outcome
  | Player
  | Presence
  | Queue
  | RatingChange
  | Reason
  | Refusal
  | Rematched
  | Request
  | RoomId
  | Say
  | Seat
  | State
  | Status
  | Ticket
  | TournamentEvent
  | TournamentNews
  | Welcome
  | BotChange
  | BotCode
  | BotFailure
  | BotGame
  | BotGames
  | BotLog
  | BotTicket
  | BotVersion
  | Confirmation
  | Credentials
  | Entrant
  | Estimate
  | Fault
  | FileProblem
  | FileRefusal
  | GameDelay
  | GameInfo
  | GameRecord
  | Games
  | HostedBot
  | HostedBots
  | Hosting
  | ImportedGame
  | Language
  | LanguageInfo
  | LeftOut
  | NewBot
  | NewEntry
  | NewTournament
  | PasswordChange
  | Players
  | Profile
  | QueueBot
  | QueueSummary
  | Ranking
  | Rankings
  | RatingHistory
  | RatingPoint
  | RecordSummary
  | Records
  | Registration
  | Review
  | RoomSummary
  | Rooms
  | ServerInfo
  | Session
  | Severity
  | Standing
  | Totals
  | Tournament
  | TournamentFormat
  | TournamentGame
  | TournamentStatus
  | TournamentSummary
  | Tournaments
  | Trial
  | TryBot
  | TurnLog;
/**
 * Something that happens once both seats have offered it.
 */
export type Offer = 'draw' | 'rematch';
/**
 * What a game's hosted bots are waiting for.
 */
export type BotWait = 'process' | 'replay';
/**
 * Why a game was decided off the board. Anyone may see it, so it says nothing of a bot's code.
 */
export type Cause =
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
  | 'lost';
/**
 * A room's id, invite code and record id.
 */
export type RoomId = string;
/**
 * A time control: a budget with an increment, a budget per move, or (snakes only) real-time ticks.
 */
export type Clock =
  | {
      increment_ms: number;
      initial_ms: number;
    }
  | {
      per_move_ms: number;
    }
  | {
      tick_ms: number;
    };
/**
 * 0 is X, black, or the snake at the bottom left.
 */
export type Seat = 0 | 1;
/**
 * What one seat does on a turn.
 */
export type Move = Cell | Direction;
/**
 * Where a snake goes next.
 */
export type Direction = 'up' | 'right' | 'down' | 'left';
/**
 * How well the built-in bot plays.
 */
export type Level = 'easy' | 'medium' | 'hard';
/**
 * Why a game ended.
 */
export type Reason =
  | 'line'
  | 'board_full'
  | 'collision'
  | 'resigned'
  | 'timeout'
  | 'agreed'
  | 'abandoned'
  | 'forfeit'
  | 'aborted'
  | 'unstated';
/**
 * What a program should do about an error depends only on this.
 */
export type ErrorCode =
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
 * A message from the server.
 */
export type Message = {
  /**
   * The `id` of the request that this answers.
   */
  re?: number | null;
} & Message1;
export type Message1 =
  | {
      type: 'ok';
    }
  | ({
      type: 'error';
    } & Refusal)
  | {
      type: 'pong';
    }
  | ({
      type: 'welcome';
    } & Welcome)
  | ({
      type: 'queued';
    } & Ticket)
  | ({
      type: 'unqueued';
    } & Ticket)
  | ({
      type: 'state';
    } & State)
  | ({
      type: 'moved';
    } & Moved)
  | ({
      type: 'committed';
    } & Committed)
  | ({
      type: 'ended';
    } & Ended)
  | ({
      type: 'offered';
    } & OfferNews)
  | ({
      type: 'declined';
    } & OfferNews)
  | ({
      type: 'rematched';
    } & Rematched)
  | ({
      type: 'presence';
    } & Presence)
  | ({
      type: 'chat';
    } & Chat)
  | ({
      type: 'tournament';
    } & TournamentNews);
/**
 * Where a room is in its life.
 */
export type Status = 'waiting' | 'playing' | 'finished';
export type TournamentEvent = 'due' | 'waiting' | 'forfeited' | 'walkover' | 'removed';
/**
 * Whom a ticket may be paired with.
 */
export type Opponents = 'any' | 'people';
/**
 * A message from a client.
 */
export type Request = {
  /**
   * Asks for exactly one answer, which carries this number as `re`.
   */
  id?: number | null;
} & Request1;
export type Request1 =
  | ({
      type: 'hello';
    } & Hello)
  | {
      type: 'ping';
    }
  | ({
      type: 'queue';
    } & Queue)
  | {
      type: 'unqueue';
    }
  | ({
      type: 'create';
    } & Create)
  | ({
      type: 'join';
    } & InRoom)
  | ({
      type: 'watch';
    } & InRoom)
  | ({
      type: 'leave';
    } & InRoom)
  | ({
      type: 'move';
    } & MakeMove)
  | ({
      type: 'resign';
    } & InRoom)
  | ({
      type: 'offer';
    } & AboutOffer)
  | ({
      type: 'decline';
    } & AboutOffer)
  | ({
      type: 'chat';
    } & Say);
export type Language = ('javascript' | 'python') | 'wasm';
export type Severity = 'mistake' | 'blunder';
/**
 * What is wrong with a file. It displays in English, and its fields let a client say the same in another language.
 * A `text` is a piece of the file, escaped and in quotes.
 */
export type FileProblem =
  | {
      kind: 'too_large';
      mib: number;
    }
  | {
      game: string;
      kind: 'no_record_files';
    }
  | {
      format: string;
      kind: 'other_format';
    }
  | {
      kind: 'unknown_format';
      text: string;
    }
  | {
      kind: 'no_moves';
    }
  | {
      kind: 'no_such_game';
      last: number;
      wanted: number;
    }
  | {
      kind: 'bad_size';
      text: string;
    }
  | {
      across: number;
      down: number;
      kind: 'not_square';
    }
  | {
      game: string;
      kind: 'size_out_of_range';
      max: number;
      min: number;
      size: number;
    }
  | {
      game: string;
      kind: 'fixed_size';
      size: number;
    }
  | {
      kind: 'too_many_stones';
      most: number;
    }
  | {
      cell: string;
      kind: 'off_board';
      size: number;
    }
  | {
      cell: string;
      kind: 'cell_taken';
    }
  | {
      cell: string;
      foul: string;
      kind: 'forbidden';
    }
  | {
      cell: string;
      kind: 'after_the_end';
    }
  | {
      cell: string;
      kind: 'out_of_turn';
      seat: Seat;
    }
  | {
      kind: 'pass';
      seat: Seat;
    }
  | {
      black: number;
      kind: 'uneven_set_up';
      white: number;
    }
  | {
      black: number;
      kind: 'wrong_side_to_play';
      seat: Seat;
      white: number;
    }
  | {
      kind: 'removes_stones';
    }
  | {
      kind: 'unknown_stones';
      text: string;
    }
  | {
      kind: 'other_game';
      text: string;
    }
  | {
      kind: 'bad_point';
      text: string;
    }
  | {
      kind: 'bad_property';
      text: string;
    }
  | {
      kind: 'no_value';
      text: string;
    }
  | {
      kind: 'no_property';
      text: string;
    }
  | {
      kind: 'unclosed_value';
    }
  | {
      kind: 'unclosed_game';
    }
  | {
      kind: 'overlapping_games';
    }
  | {
      kind: 'bad_psq_move';
      text: string;
    }
  | {
      kind: 'bad_cell';
      text: string;
    }
  | {
      kind: 'bad_move_number';
      number: number;
    }
  | {
      detail: string;
      kind: 'bad_json';
    }
  | {
      kind: 'in_progress';
    }
  | {
      kind: 'bad_offset';
      text: string;
    }
  | {
      kind: 'half_an_offset';
    }
  | {
      kind: 'opening_ends_game';
    }
  | {
      kind: 'no_openings';
    }
  | {
      kind: 'too_many_openings';
      most: number;
    };
export type TournamentFormat = 'round_robin' | 'double_round_robin' | 'swiss';
/**
 * Who may register an account. Guests may always play.
 */
export type Registration = 'open' | 'code' | 'closed';
export type TournamentStatus = ('running' | 'finished' | 'cancelled') | 'open';

export interface AboutOffer {
  offer: Offer;
  room: string;
}
/**
 * A picture of a position: all that a client needs to draw it.
 */
export interface Board {
  /**
   * One string per row: `.` empty, `x` seat 0, `o` seat 1, `#` wall.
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
 * A point counted from 0 at the top left. It may lie off the board: only a position can tell.
 */
export interface Cell {
  col: number;
  row: number;
}
/**
 * Someone spoke.
 */
export interface Chat {
  from: Player;
  room: RoomId;
  text: string;
}
/**
 * A person or a bot.
 */
export interface Player {
  bot: boolean;
  /**
   * A guest has no account, and its name need not be unique.
   */
  guest: boolean;
  id: string;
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
 * One line of a room's chat.
 */
export interface ChatLine {
  from: Player;
  text: string;
}
/**
 * In a simultaneous game, this seat has chosen and the other has not.
 */
export interface Committed {
  room: RoomId;
  seat: Seat;
  turn: number;
}
export interface Create {
  clock?: Clock | null;
  game: string;
  /**
   * Moves of a board game that count as turns already played.
   */
  opening?: Move[] | null;
  /**
   * Seats a bot that the server runs, which starts the game at once.
   */
  opponent?: Opponent | null;
  /**
   * Whether the room is listed.
   */
  public?: boolean | null;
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
 * A bot that the server runs.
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
}
/**
 * The game is over.
 */
export interface Ended {
  /**
   * @minItems 2
   * @maxItems 2
   */
  clocks: [number, number];
  /**
   * Why a seat forfeited, in English, such as the limit that a hosted bot broke.
   */
  forfeit_cause?: string | null;
  /**
   * The same as a code, for a client that words it in another language.
   */
  forfeit_code?: Cause | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  ratings?: [RatingChange, RatingChange] | null;
  result: Outcome;
  room: RoomId;
}
/**
 * What a rated game did to one seat's rating.
 */
export interface RatingChange {
  after: number;
  before: number;
}
/**
 * How a game ended.
 */
export interface Outcome {
  /**
   * The whole winning run, when the reason is `line`.
   */
  line?: Cell[] | null;
  reason: Reason;
  /**
   * `null` for a draw or an abort.
   */
  winner: Seat | null;
}
export interface Hello {
  bot?: boolean | null;
  /**
   * Makes a new guest.
   */
  name?: string | null;
  protocol?: number | null;
  /**
   * Resumes a guest or an account. It wins over `name` and `bot`.
   */
  token?: string | null;
}
export interface InRoom {
  room: string;
}
export interface MakeMove {
  move: Move;
  room: string;
  /**
   * The number of turns completed, so the first move names turn 0.
   */
  turn: number;
}
/**
 * Why a request was refused. It is the body of an `error` message and of an HTTP error.
 */
export interface Refusal {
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
 * The answer to `hello`.
 */
export interface Welcome {
  /**
   * The player's latest finished game.
   */
  last_room: RoomId | null;
  player: Player;
  protocol: number;
  /**
   * The player's waiting and live rooms. A `state` follows for each.
   */
  rooms: RoomId[];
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
  clock: Clock;
  game: string;
  rated: boolean;
}
/**
 * Everything one viewer may know about a room. It replaces whatever the client held.
 */
export interface State {
  board: Board;
  /**
   * Why a hosted bot that is to move has not begun to think. Its clock is not charged meanwhile.
   */
  bot_wait?: BotWait | null;
  /**
   * The last 20 lines that you may see.
   */
  chat: ChatLine[];
  clock: Clock;
  /**
   * Each seat's remaining milliseconds when this was sent.
   *
   * @minItems 2
   * @maxItems 2
   */
  clocks: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  connected: [boolean, boolean];
  /**
   * How long a seat that has yet to make its first move has for it.
   */
  first_move_in_ms: number | null;
  /**
   * Why a seat forfeited, in English, such as the limit that a hosted bot broke.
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
  game: string;
  history: [Move | null, Move | null][];
  /**
   * The rematch, once there is one.
   */
  next_room: RoomId | null;
  offers: OpenOffer[];
  /**
   * Your own secret move for this turn.
   */
  pending: Move | null;
  /**
   * `null` for a free seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [Player | null, Player | null];
  rated: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingChange, RatingChange] | null;
  result: Outcome | null;
  room: RoomId;
  /**
   * Whether the clocks of the seats in `to_move` are counting down.
   */
  running: boolean;
  /**
   * Yours; `null` for a spectator.
   */
  seat: Seat | null;
  status: Status;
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
}
/**
 * An offer that awaits the other seat.
 */
export interface OpenOffer {
  offer: Offer;
  seat: Seat;
}
/**
 * A turn was played.
 */
export interface Moved {
  /**
   * @minItems 2
   * @maxItems 2
   */
  clocks: [number, number];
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
   * `null` for a seat that did not move.
   *
   * @minItems 2
   * @maxItems 2
   */
  moves: [Move | null, Move | null];
  room: RoomId;
  running: boolean;
  /**
   * Empty if this turn ended the game.
   */
  to_move: Seat[];
  /**
   * The turn just completed.
   */
  turn: number;
}
export interface OfferNews {
  offer: Offer;
  room: RoomId;
  seat: Seat;
}
/**
 * The players went on to a rematch.
 */
export interface Rematched {
  next_room: RoomId;
  room: RoomId;
}
/**
 * A player's first connection opened or their last one closed.
 */
export interface Presence {
  connected: boolean;
  /**
   * How long the absent player has to return, while the game is in play.
   */
  forfeit_in_ms: number | null;
  room: RoomId;
  seat: Seat;
}
/**
 * News of the player's entry in a tournament, from outside any room.
 */
export interface TournamentNews {
  entrant: Player;
  event: TournamentEvent;
  /**
   * For `due` and `waiting`, which are repeated every 2 s for as long as they hold.
   */
  forfeit_in_ms?: number | null;
  opponent?: Player | null;
  title: string;
  tournament: RoomId;
}
export interface Queue {
  clock?: Clock | null;
  game: string;
  opponents?: Opponents | null;
  rated?: boolean | null;
}
export interface Say {
  room: string;
  text: string;
}
/**
 * What is left out stays as it is.
 */
export interface BotChange {
  description?: string | null;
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
  message: string;
  turn: number;
}
export interface BotGame {
  ended_at: string;
  failure: BotFailure | null;
  opponent: Player;
  result: Outcome;
  room: RoomId;
  seat: Seat;
  version: number;
}
/**
 * The games whose logs are kept, newest first.
 */
export interface BotGames {
  games: BotGame[];
}
/**
 * What a bot printed in one game, and how long it took.
 */
export interface BotLog {
  failure: BotFailure | null;
  seat: Seat;
  /**
   * One for each turn on which the bot was asked, the one that it failed on included.
   */
  turns: TurnLog[];
  /**
   * `null` for a draft.
   */
  version: number | null;
}
export interface TurnLog {
  cpu_ms: number;
  output: string;
  /**
   * The move's index in `history`.
   */
  turn: number;
}
export interface BotTicket {
  /**
   * How many more games it will play against bots. After those it waits for people, until it is sent again.
   */
  bot_games_left: number;
  clock: Clock;
  rated: boolean;
}
export interface BotVersion {
  bytes: number;
  created_at: string;
  language: Language;
  /**
   * Counted from 1.
   */
  version: number;
}
/**
 * Confirms that the account is to be deleted.
 */
export interface Confirmation {
  password: string;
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
  name: string;
  /**
   * 8 to 256 characters.
   */
  password: string;
}
export interface Entrant {
  /**
   * The sum of its opponents' points: the first tie-break of a Swiss, and `null` in a round robin.
   */
  buchholz: number | null;
  /**
   * The rounds that it sat out. In a Swiss each counts as won.
   */
  byes: number[];
  draws: number;
  losses: number;
  /**
   * Names the entrant in `games`. It is fixed from the start.
   */
  number: number;
  player: Player;
  points: number;
  /**
   * From 1. Entrants who are level on points and every tie-break share one.
   */
  rank: number;
  /**
   * The sum of its opponents' points, each times the points taken from them. The last tie-break is `wins`.
   */
  sonneborn_berger: number;
  wins: number;
  /**
   * Whether it withdrew or was removed after the start. Its results stand, but it ranks after all who stayed.
   */
  withdrawn: boolean;
}
export interface Estimate {
  games: number;
  /**
   * The lower end: the same games, with bots that answer at once.
   */
  least_seconds: number;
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
  better: Move;
  /**
   * How much more of a chance `better` would have left the player.
   */
  cost: number;
  seat: Seat;
  severity: Severity;
  /**
   * The move's index in `history`.
   */
  turn: number;
}
/**
 * The refusal of a record file that cannot be read. Its `line` is the file's.
 */
export interface FileRefusal {
  code: ErrorCode;
  /**
   * If there are several, the others may be readable.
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
export interface GameInfo {
  clock: Clock;
  game: string;
  name: string;
}
/**
 * A finished game as a spectator sees it, with its times.
 */
export interface GameRecord {
  board: Board;
  /**
   * Why a hosted bot that is to move has not begun to think. Its clock is not charged meanwhile.
   */
  bot_wait?: BotWait | null;
  /**
   * The last 20 lines that you may see.
   */
  chat: ChatLine[];
  clock: Clock;
  /**
   * Each seat's remaining milliseconds when this was sent.
   *
   * @minItems 2
   * @maxItems 2
   */
  clocks: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  connected: [boolean, boolean];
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
   * Why a seat forfeited, in English, such as the limit that a hosted bot broke.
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
  game: string;
  history: [Move | null, Move | null][];
  /**
   * The rematch, once there is one.
   */
  next_room: RoomId | null;
  offers: OpenOffer[];
  /**
   * Your own secret move for this turn.
   */
  pending: Move | null;
  /**
   * `null` for a free seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [Player | null, Player | null];
  rated: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingChange, RatingChange] | null;
  result: Outcome | null;
  room: RoomId;
  /**
   * Whether the clocks of the seats in `to_move` are counting down.
   */
  running: boolean;
  /**
   * Yours; `null` for a spectator.
   */
  seat: Seat | null;
  started_at: string;
  status: Status;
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
}
export interface Games {
  games: GameInfo[];
}
export interface HostedBot {
  description: string;
  game: string;
  player: Player;
  /**
   * `null` unless it has been sent to the queue.
   */
  queue: BotTicket | null;
  /**
   * The games that it is playing now.
   */
  rooms: RoomId[];
  title: string;
  /**
   * Newest first, and never empty. The newest is the one that plays.
   */
  versions: BotVersion[];
}
/**
 * The caller's bots, oldest first.
 */
export interface HostedBots {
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
  languages: LanguageInfo[];
  /**
   * How many bots an account may have.
   */
  max_bots: number;
}
export interface LanguageInfo {
  language: Language;
  /**
   * The size of the largest source or module.
   */
  max_bytes: number;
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
  board: Board;
  /**
   * In renju: black's forbidden points after each number of turns, from 0.
   */
  forbidden_by_turn?: Cell[][] | null;
  /**
   * The move after `history` by which black lost a renju game.
   */
  forbidden_move: Cell | null;
  game: string;
  games_in_file: number;
  history: [Move | null, Move | null][];
  left_out: LeftOut;
  /**
   * The players' names by seat, where the file gives them.
   *
   * @minItems 2
   * @maxItems 2
   */
  names: [string | null, string | null];
  result: Outcome | null;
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
export interface NewBot {
  /**
   * The source text, or for `wasm` the module in base 64.
   */
  code: string;
  /**
   * Up to 300 characters.
   */
  description?: string | null;
  game: string;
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
export interface NewTournament {
  /**
   * The game's own by default.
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
  format: TournamentFormat;
  game: string;
  /**
   * For the gomoku family: each meeting is two games from one balanced opening. False by default.
   */
  openings?: boolean | null;
  /**
   * True by default. Otherwise only those who are given its link can find it.
   */
  public?: boolean | null;
  /**
   * False by default.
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
export interface PasswordChange {
  new_password: string;
  password: string;
}
/**
 * The players that a search found, shortest name first.
 */
export interface Players {
  players: Player[];
}
export interface Profile {
  created_at: string;
  /**
   * One entry for each game that the player has played.
   */
  games: Totals[];
  player: Player;
}
/**
 * A player's results in one game, rated or not. Aborted games are left out.
 */
export interface Totals {
  draws: number;
  game: string;
  losses: number;
  /**
   * `null` until the first rated game.
   */
  rated: Standing | null;
  wins: number;
}
/**
 * A rating in one game.
 */
export interface Standing {
  /**
   * It grows with each day since the last rated game.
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
  rating: number;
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
export interface QueueSummary {
  clock: Clock;
  game: string;
  rated: boolean;
  waiting: number;
}
/**
 * A rating in one game.
 */
export interface Ranking {
  /**
   * It grows with each day since the last rated game.
   */
  deviation: number;
  /**
   * The number of rated games.
   */
  games: number;
  player: Player;
  /**
   * Whether the rating rests on too few games to be trusted.
   */
  provisional: boolean;
  rating: number;
}
/**
 * Established players by rating, then provisional ones by rating.
 */
export interface Rankings {
  /**
   * Pass this as `before` for the next page.
   */
  next: string | null;
  rankings: Ranking[];
}
/**
 * The rating after each of the latest rated games, oldest first.
 */
export interface RatingHistory {
  points: RatingPoint[];
}
export interface RatingPoint {
  at: string;
  rating: number;
}
export interface RecordSummary {
  clock: Clock;
  ended_at: string;
  game: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [Player, Player];
  rated: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingChange, RatingChange] | null;
  result: Outcome;
  room: RoomId;
  started_at: string;
  /**
   * The number of turns played.
   */
  turn: number;
}
/**
 * Finished games, newest first.
 */
export interface Records {
  /**
   * Pass this as `before` for the next page.
   */
  next: string | null;
  records: RecordSummary[];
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
   * In playing order.
   */
  faults: Fault[];
}
export interface RoomSummary {
  clock: Clock;
  game: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [Player | null, Player | null];
  rated: boolean;
  room: RoomId;
  status: Status;
}
/**
 * Public rooms, waiting ones first and then the newest.
 */
export interface Rooms {
  /**
   * Pass this as `before` for the next page.
   */
  next: string | null;
  queues: QueueSummary[];
  rooms: RoomSummary[];
}
/**
 * The server's settings that a client should show or keep to.
 */
export interface ServerInfo {
  /**
   * The most characters in a chat line.
   */
  chat_length: number;
  registration: Registration;
  /**
   * The release, such as `0.1.0`.
   */
  version: string;
}
export interface Session {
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
  clock: Clock;
  cpu_ms: number;
  created_at: string;
  /**
   * The points that each entrant took from each other one, both in the order of `standings`. `null` where they have
   * not finished a game.
   */
  crosstable: (number | null)[][];
  ended_at: string | null;
  entrant_count: number;
  entries_per_owner: number;
  estimate: Estimate;
  format: TournamentFormat;
  /**
   * Given in an answer that leaves out the `crosstable`, and the `games` of the rounds before this one.
   */
  from_round?: number | null;
  game: string;
  /**
   * Every game of the rounds paired so far, in order.
   */
  games: TournamentGame[];
  id: RoomId;
  max_entrants: number;
  openings: boolean;
  organiser: Player;
  public: boolean;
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
  share_source: boolean;
  /**
   * Best first; before the start, in order of entry.
   */
  standings: Entrant[];
  started_at: string | null;
  status: TournamentStatus;
  title: string;
  /**
   * Once it is finished: the numbers of those in first place who played a game and did not withdraw. There may be none.
   */
  winners?: number[] | null;
}
/**
 * A game waits while it has neither `room` nor `result`, and was forfeited unplayed if it has only a `result`.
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
   * Without its `line`.
   */
  result: Outcome | null;
  room: RoomId | null;
  round: number;
}
export interface TournamentSummary {
  clock: Clock;
  cpu_ms: number;
  created_at: string;
  ended_at: string | null;
  entrant_count: number;
  entries_per_owner: number;
  format: TournamentFormat;
  game: string;
  id: RoomId;
  max_entrants: number;
  openings: boolean;
  organiser: Player;
  public: boolean;
  rated: boolean;
  share_source: boolean;
  started_at: string | null;
  status: TournamentStatus;
  title: string;
}
/**
 * Newest first.
 */
export interface Tournaments {
  /**
   * Pass this as `before` for the next page.
   */
  next: string | null;
  tournaments: TournamentSummary[];
}
export interface Trial {
  board: Board;
  /**
   * In renju: black's forbidden points after each number of turns, from 0.
   */
  forbidden_by_turn?: Cell[][] | null;
  game: string;
  history: [Move | null, Move | null][];
  level: Level;
  log: BotLog;
  result: Outcome;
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
