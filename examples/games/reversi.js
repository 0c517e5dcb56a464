// Squares are numbered from 0 at a1, the top left, to 63 at h8.
const LINES = [0, 1, 2, 3, 4, 5, 6, 7];
const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const STEPS = [-9, -8, -7, -1, 1, 7, 8, 9];
const NAMES = SQUARES.map((square) => 'abcdefgh'[square % 8] + ((square >> 3) + 1));

/** How many of the other seat's discs a disc on `square` would turn over, going one way. */
function captures(board, seat, square, step) {
  for (let from = square, count = 0; ; from += step, count++) {
    const to = from + step;
    const crossesEdge = Math.abs((to % 8) - (from % 8)) > 1;
    if (crossesEdge) return 0;
    if (board[to] !== 1 - seat) return board[to] === seat ? count : 0;
  }
}

function canPlace(board, seat, square) {
  if (board[square] !== null) return false;
  for (const step of STEPS) if (board[square + step] === 1 - seat && captures(board, seat, square, step)) return true;
  return false;
}

const placements = (board, seat) => NAMES.filter((_, square) => canPlace(board, seat, square));
const discs = (board, seat) => board.filter((disc) => disc === seat).length;

// Each corner, and the square diagonally next to it, which tends to give the corner away.
const CORNERS = [
  { corner: 0, inner: 9 },
  { corner: 7, inner: 14 },
  { corner: 56, inner: 49 },
  { corner: 63, inner: 54 },
];

function strength(board, seat) {
  let points = placements(board, seat).length;
  for (const { corner, inner } of CORNERS) {
    if (board[corner] === seat) points += 10;
    if (board[corner] === null && board[inner] === seat) points -= 5;
  }
  return points;
}

export default {
  name: { en: 'Reversi', zh: '黑白棋' },
  rules: {
    en:
      "Place a disc so that it traps a straight line of the other side's discs against one of yours, and they turn " +
      'over. If you cannot, pass. When neither side can, whoever has more discs wins.',
    zh: '落子须与己方棋子夹住对方一条直线上的棋子，被夹住的棋子随即翻转。无处可下时停一手（pass）。双方都无处可下时，棋子多者获胜。',
  },

  setup() {
    const board = SQUARES.map(() => null);
    board[28] = board[35] = 0;
    board[27] = board[36] = 1;
    return { board, seat: 0, last: null };
  },

  toMove: (state) => [state.seat],

  moves(state, seat) {
    const moves = placements(state.board, seat);
    return moves.length ? moves : ['pass'];
  },

  play(state, moves) {
    const { board, seat } = state;
    state.seat = 1 - seat;
    if (moves[seat] === 'pass') return;
    const square = (state.last = NAMES.indexOf(moves[seat]));
    board[square] = seat;
    for (const step of STEPS) {
      for (let i = captures(board, seat, square, step); i > 0; i--) board[square + i * step] = seat;
    }
  },

  result({ board }) {
    if (SQUARES.some((square) => canPlace(board, 0, square) || canPlace(board, 1, square))) return null;
    const [first, second] = [discs(board, 0), discs(board, 1)];
    const text = `${Math.max(first, second)} discs to ${Math.min(first, second)}`;
    return { winner: first === second ? null : Number(second > first), text };
  },

  evaluate: ({ board }, seat) => Math.tanh((strength(board, seat) - strength(board, 1 - seat)) / 20),

  picture({ board, last }) {
    const cell = (square) => ({ piece: board[square], move: NAMES[square], mark: square === last });
    return [
      { grid: LINES.map((row) => LINES.map((column) => cell(row * 8 + column))) },
      { grid: [[0, 1].map((seat) => ({ piece: seat, label: String(discs(board, seat)) }))], style: 'cards' },
    ];
  },
};
