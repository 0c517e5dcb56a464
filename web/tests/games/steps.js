// Has every way of making a move, and gives each turn to the first seat.
const NUMBERS = Array.from({ length: 200 }, (_, number) => `bid ${number}`);

export default {
  name: 'Steps',
  rules: 'Any move will do.',
  clock: { per_move_ms: 90_000 },
  setup: () => ({ played: 0 }),
  toMove: () => [0],
  moves: () => ['ab', 'abc', 'cb', '1', '11', 'fail', ...NUMBERS],
  play(state, [move]) {
    if (move === 'fail') throw new Error('out of order');
    state.played++;
  },
  result: () => null,
  picture: () => [{ grid: [['a', 'b', 'c'], [], ['1', '11']].map((row) => row.map((move) => ({ move }))) }],
};
