// Both seats choose at once. It has no picture and no `guess`, and its id begins like a built-in game's.
export default {
  name: { en: 'Snake eyes', zh: '蛇眼' },
  rules: { en: 'The first seat wins if both choose the same.', zh: '双方选择相同则先手获胜。' },
  setup: () => ({ round: 1, chosen: [] }),
  toMove: () => [0, 1],
  moves: () => ['odd', 'even'],
  play: ({ round }, chosen) => ({ round: round + 1, chosen }),
  result: ({ round, chosen }) => (round < 3 ? null : { winner: chosen[0] === chosen[1] ? 0 : 1 }),
  view: (state) => state,
};
