"""The messages of the socket, generated from its schema by running `datamodel-codegen` in sdk/python. Do not edit."""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Action(TypedDict):
    action: str


class Cell(TypedDict):
    col: int
    row: int


Direction: TypeAlias = Literal["up", "right", "down", "left"]


class InRoom(TypedDict):
    room: str


class IncrementClock(TypedDict):
    increment_ms: int
    initial_ms: int


class JoinRequest(InRoom):
    id: NotRequired[int | None]
    type: Literal["join"]


KnownBotWait: TypeAlias = Literal["process", "replay"]


KnownCause: TypeAlias = Literal[
    "cpu",
    "sleep",
    "memory",
    "output",
    "crash",
    "answer",
    "cannot_run",
    "deleted",
    "withdrew",
    "no_show",
    "busy",
    "cancelled",
    "lost",
    "game_fault",
    "declined",
]


KnownErrorCode: TypeAlias = Literal[
    "bad_message",
    "unknown_type",
    "unsupported_protocol",
    "hello_required",
    "bad_token",
    "banned",
    "bad_name",
    "unknown_game",
    "account_required",
    "already_playing",
    "no_such_room",
    "room_full",
    "not_a_player",
    "not_started",
    "game_over",
    "wrong_turn",
    "not_your_turn",
    "already_moved",
    "off_board",
    "cell_taken",
    "forbidden_move",
    "illegal_move",
    "rate_limited",
    "unavailable",
    "not_allowed",
    "bad_password",
    "wrong_password",
    "name_taken",
    "not_found",
    "bad_code",
    "limit_reached",
    "wrong_stage",
    "registration_closed",
    "wrong_registration_code",
]


KnownFeature: TypeAlias = Literal["swap2", "taraguchi10"]


KnownGridStyle: TypeAlias = Literal["squares", "checkered", "holes", "cards"]


KnownLevel: TypeAlias = Literal["easy", "medium", "hard"]


KnownOffer: TypeAlias = Literal["draw", "rematch", "takeback"]


KnownOpeningChoice: TypeAlias = Literal["place", "take_black", "take_white", "swap", "offer", "pick"]


KnownOpeningRule: TypeAlias = Literal["swap2", "taraguchi10"]


KnownReason: TypeAlias = Literal[
    "line",
    "board_full",
    "collision",
    "resigned",
    "timeout",
    "agreed",
    "abandoned",
    "forfeit",
    "aborted",
    "unstated",
    "rules",
    "passes",
]


KnownTournamentEvent: TypeAlias = Literal["due", "waiting", "forfeited", "walkover", "removed"]


class LeaveRequest(InRoom):
    id: NotRequired[int | None]
    type: Literal["leave"]


Level: TypeAlias = KnownLevel | str


Move: TypeAlias = Cell | Direction | Action


Offer: TypeAlias = KnownOffer | str


class OkMessage(TypedDict):
    re: NotRequired[int | None]
    type: Literal["ok"]


OpeningChoice: TypeAlias = KnownOpeningChoice | str


class OpeningOption(TypedDict):
    alike: NotRequired[list[list[Cell]] | None]
    among: NotRequired[list[Cell] | None]
    area: NotRequired[int | None]
    choice: OpeningChoice
    count: int


OpeningRule: TypeAlias = KnownOpeningRule | str


class Opponent(TypedDict):
    bot: NotRequired[str | None]
    level: NotRequired[Level | None]
    player: NotRequired[str | None]


Opponents: TypeAlias = Literal["any", "people"]


class PerMoveClock(TypedDict):
    per_move_ms: int


class PingRequest(TypedDict):
    id: NotRequired[int | None]
    type: Literal["ping"]


class Player(TypedDict):
    bot: bool
    guest: bool
    id: str
    name: str
    owner: NotRequired[str | None]
    rating: NotRequired[int | None]
    version: NotRequired[int | None]


class PongMessage(TypedDict):
    re: NotRequired[int | None]
    type: Literal["pong"]


class RatingChange(TypedDict):
    after: int
    before: int


Reason: TypeAlias = KnownReason | str


class ResignRequest(InRoom):
    id: NotRequired[int | None]
    type: Literal["resign"]


RoomId: TypeAlias = str


class Say(TypedDict):
    key: NotRequired[str | None]
    room: str
    text: str


Seat: TypeAlias = Literal[0, 1]


Status: TypeAlias = Literal["waiting", "playing", "finished"]


class TakeStep(TypedDict):
    cells: NotRequired[list[Cell] | None]
    choice: NotRequired[OpeningChoice | None]
    room: str
    step: int


class TickClock(TypedDict):
    tick_ms: int


TournamentEvent: TypeAlias = KnownTournamentEvent | str


class TournamentNews(TypedDict):
    entrant: Player
    event: TournamentEvent
    forfeit_in_ms: NotRequired[int | None]
    opponent: NotRequired[Player | None]
    title: str
    tournament: RoomId


class UnqueueRequest(TypedDict):
    id: NotRequired[int | None]
    type: Literal["unqueue"]


View: TypeAlias = dict[str, Any] | list[Any] | str | int | float | bool | None


class WatchRequest(InRoom):
    id: NotRequired[int | None]
    type: Literal["watch"]


class AboutOffer(TypedDict):
    offer: Offer
    room: str
    takebacks: NotRequired[int | None]


class Board(TypedDict):
    cells: list[str]
    forbidden: NotRequired[list[Cell] | None]
    snakes: NotRequired[list[list[Cell]] | None]


BotWait: TypeAlias = KnownBotWait | str


Cause: TypeAlias = KnownCause | str


Chat = TypedDict(
    "Chat",
    {
        "from": Player,
        "room": RoomId,
        "text": str,
    },
)


ChatLine = TypedDict(
    "ChatLine",
    {
        "from": Player,
        "text": str,
    },
)


class ChatMessage(Chat):
    re: NotRequired[int | None]
    type: Literal["chat"]


class ChatRequest(Say):
    id: NotRequired[int | None]
    type: Literal["chat"]


Clock: TypeAlias = IncrementClock | PerMoveClock | TickClock


class Committed(TypedDict):
    room: RoomId
    seat: Seat
    turn: int


class CommittedMessage(Committed):
    re: NotRequired[int | None]
    type: Literal["committed"]


class Create(TypedDict):
    clock: NotRequired[Clock | None]
    game: str
    key: NotRequired[str | None]
    opening: NotRequired[list[Move] | None]
    opening_rule: NotRequired[OpeningRule | None]
    opponent: NotRequired[Opponent | None]
    public: NotRequired[bool | None]
    rated: NotRequired[bool | None]
    seat: NotRequired[Seat | None]
    seed: NotRequired[int | None]
    size: NotRequired[int | None]


class CreateRequest(Create):
    id: NotRequired[int | None]
    type: Literal["create"]


class DeclineRequest(AboutOffer):
    id: NotRequired[int | None]
    type: Literal["decline"]


ErrorCode: TypeAlias = KnownErrorCode | str


Feature: TypeAlias = KnownFeature | str


GridStyle: TypeAlias = KnownGridStyle | str


class Hello(TypedDict):
    bot: NotRequired[bool | None]
    name: NotRequired[str | None]
    protocol: NotRequired[int | None]
    supports: NotRequired[list[Feature] | None]
    token: NotRequired[str | None]


class HelloRequest(Hello):
    id: NotRequired[int | None]
    type: Literal["hello"]


class Invitation(TypedDict):
    challenge: bool
    clock: Clock
    game: str
    opening_rule: NotRequired[OpeningRule | None]
    opponent: Player
    rated: bool
    room: RoomId
    seat: Seat


class InvitationClosed(TypedDict):
    room: RoomId


class InvitationClosedMessage(InvitationClosed):
    re: NotRequired[int | None]
    type: Literal["invitation_closed"]


class InvitationMessage(Invitation):
    re: NotRequired[int | None]
    type: Literal["invitation"]


class MakeMove(TypedDict):
    move: Move
    room: str
    takebacks: NotRequired[int | None]
    turn: int


class MoveRequest(MakeMove):
    id: NotRequired[int | None]
    type: Literal["move"]


class OfferNews(TypedDict):
    offer: Offer
    room: RoomId
    seat: Seat


class OfferRequest(AboutOffer):
    id: NotRequired[int | None]
    type: Literal["offer"]


class OfferedMessage(OfferNews):
    re: NotRequired[int | None]
    type: Literal["offered"]


class OpenOffer(TypedDict):
    offer: Offer
    seat: Seat


class OpeningStep(TypedDict):
    cells: list[Cell]
    choice: OpeningChoice
    seat: Seat


class Outcome(TypedDict):
    line: NotRequired[list[Cell] | None]
    reason: Reason
    text: NotRequired[str | None]
    winner: Seat | None


class PictureCell(TypedDict):
    label: NotRequired[str | None]
    mark: NotRequired[bool | None]
    move: NotRequired[str | None]
    piece: NotRequired[Seat | None]


class Presence(TypedDict):
    connected: bool
    forfeit_in_ms: int | None
    room: RoomId
    seat: Seat


class PresenceMessage(Presence):
    re: NotRequired[int | None]
    type: Literal["presence"]


class Queue(TypedDict):
    clock: NotRequired[Clock | None]
    game: str
    opening_rule: NotRequired[OpeningRule | None]
    opponents: NotRequired[Opponents | None]
    rated: NotRequired[bool | None]


class QueueRequest(Queue):
    id: NotRequired[int | None]
    type: Literal["queue"]


class Refusal(TypedDict):
    code: ErrorCode
    line: NotRequired[int | None]
    message: str
    retry_after_ms: NotRequired[int | None]
    room: NotRequired[str | None]


class Rematched(TypedDict):
    next_room: RoomId
    room: RoomId


class RematchedMessage(Rematched):
    re: NotRequired[int | None]
    type: Literal["rematched"]


class StepRequest(TakeStep):
    id: NotRequired[int | None]
    type: Literal["step"]


class Ticket(TypedDict):
    clock: Clock
    game: str
    opening_rule: NotRequired[OpeningRule | None]
    rated: bool


class TournamentMessage(TournamentNews):
    re: NotRequired[int | None]
    type: Literal["tournament"]


class UnqueuedMessage(Ticket):
    re: NotRequired[int | None]
    type: Literal["unqueued"]


class Welcome(TypedDict):
    last_room: RoomId | None
    player: Player
    protocol: int
    rooms: list[RoomId]
    ticket: Ticket | None
    token: str


class WelcomeMessage(Welcome):
    re: NotRequired[int | None]
    type: Literal["welcome"]


class DeclinedMessage(OfferNews):
    re: NotRequired[int | None]
    type: Literal["declined"]


class Ended(TypedDict):
    clocks: list[int]
    forfeit_cause: NotRequired[str | None]
    forfeit_code: NotRequired[Cause | None]
    ratings: NotRequired[list[RatingChange] | None]
    result: Outcome
    room: RoomId


class EndedMessage(Ended):
    re: NotRequired[int | None]
    type: Literal["ended"]


class ErrorMessage(Refusal):
    re: NotRequired[int | None]
    type: Literal["error"]


class Part(TypedDict):
    grid: NotRequired[list[list[PictureCell | None]] | None]
    style: NotRequired[GridStyle | None]
    text: NotRequired[str | None]


Picture: TypeAlias = list[Part]


class QueuedMessage(Ticket):
    re: NotRequired[int | None]
    type: Literal["queued"]


Request: TypeAlias = (
    HelloRequest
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
    | StepRequest
)


class State(TypedDict):
    board: Board
    bot_wait: NotRequired[BotWait | None]
    chat: list[ChatLine]
    clock: Clock
    clocks: list[int]
    connected: list[bool]
    first_move_in_ms: int | None
    forfeit_cause: NotRequired[str | None]
    forfeit_code: NotRequired[Cause | None]
    forfeit_in_ms: list[int | None]
    game: str
    history: list[list[Move | None]]
    legal_moves: NotRequired[list[Move] | None]
    next_room: RoomId | None
    offers: list[OpenOffer]
    opening_options: NotRequired[list[OpeningOption] | None]
    opening_rule: NotRequired[OpeningRule | None]
    opening_steps: NotRequired[list[OpeningStep] | None]
    pending: Move | None
    picture: NotRequired[Picture | None]
    players: list[Player | None]
    rated: bool
    ratings: list[RatingChange] | None
    reserved: NotRequired[list[Player | None] | None]
    result: Outcome | None
    room: RoomId
    running: bool
    seat: Seat | None
    status: Status
    takebacks: NotRequired[int | None]
    to_move: list[Seat]
    tournament: NotRequired[RoomId | None]
    turn: int
    view: NotRequired[View | None]


class StateMessage(State):
    re: NotRequired[int | None]
    type: Literal["state"]


class Moved(TypedDict):
    clocks: list[int]
    first_move_in_ms: int | None
    forbidden: NotRequired[list[Cell] | None]
    grew: NotRequired[bool | None]
    legal_moves: NotRequired[list[Move] | None]
    moves: list[Move | None]
    picture: NotRequired[Picture | None]
    room: RoomId
    running: bool
    to_move: list[Seat]
    turn: int
    view: NotRequired[View | None]


class MovedMessage(Moved):
    re: NotRequired[int | None]
    type: Literal["moved"]


Message: TypeAlias = (
    OkMessage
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
    | InvitationClosedMessage
)


BoardwireProtocol: TypeAlias = Request | Message
