const COLUMNS = ['1', '2', '3', '4', '5', '6', '7'];
const ROWS_FROM_TOP = [5, 4, 3, 2, 1, 0];
const DIRECTIONS = [
  { right: 1, up: 0 },
  { right: 0, up: 1 },
  { right: 1, up: 1 },
  { right: 1, up: -1 },
];

/** The discs of a line of four or more through this one, each as [column, row], or null. */
function lineThrough(columns, x, y) {
  const seat = columns[x][y];
  for (const { right, up } of DIRECTIONS) {
    let back = 0;
    let on = 1;
    while (columns[x + (back - 1) * right]?.[y + (back - 1) * up] === seat) back--;
    while (columns[x + on * right]?.[y + on * up] === seat) on++;
    if (on - back >= 4)
      return Array.from({ length: on - back }, (_, i) => [x + (back + i) * right, y + (back + i) * up]);
  }
  return null;
}

export default {
  name: { en: 'Connect Four', zh: '四子棋' },
  rules: {
    en: 'Take turns dropping a disc into a column. The first to line up four, across, down or diagonally, wins.',
    zh: '双方轮流把一枚棋子投入一列。先在横、竖或斜线上连成四子者获胜。',
  },

  // Each column lists the seats of its discs, from the bottom up.
  setup: () => ({ columns: COLUMNS.map(() => []), turn: 0, last: null, line: null }),
  toMove: (state) => [state.turn % 2],
  moves: (state) => COLUMNS.filter((_, x) => state.columns[x].length < 6),

  play(state, moves) {
    const seat = state.turn++ % 2;
    const x = Number(moves[seat]) - 1;
    const y = state.columns[x].push(seat) - 1;
    state.last = [x, y];
    state.line = lineThrough(state.columns, x, y);
  },

  result(state) {
    if (state.line) return { winner: (state.turn - 1) % 2 };
    return state.turn === 42 ? { winner: null } : null;
  },

  picture({ columns, last, line }) {
    const grid = ROWS_FROM_TOP.map((y) => COLUMNS.map((move, x) => ({ piece: columns[x][y], move })));
    for (const [x, y] of line ?? (last ? [last] : [])) grid[5 - y][x].mark = true;
    return [{ grid, style: 'holes' }];
  },
};
