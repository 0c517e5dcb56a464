// Every text that a game can show is markup, a translation's placeholder, or too long.
const TEXT = `<img src=x onerror=alert(1)> {name} @:room.youWin | ${'W'.repeat(12)}`;
const MOVE = '<i>{move}|@:x</i>';
const CELLS = [
  [{ label: '<b>x</b>', move: 'a' }, { piece: 0, label: '象' }, null, { label: '🦁', mark: true }],
  [],
  [{ piece: 1, mark: true }, { label: 'W'.repeat(32) }],
];

export default {
  name: TEXT.slice(0, 40),
  rules: `${TEXT}\n`.repeat(20),
  setup: () => ({ over: false }),
  toMove: () => [0],
  moves: () => ['a', MOVE],
  play: () => ({ over: true }),
  result: ({ over }) => (over ? { winner: 0, text: TEXT } : null),
  picture: () => [
    { text: TEXT + 'W'.repeat(100) },
    ...['squares', 'checkered', 'holes', 'cards'].map((style) => ({ grid: CELLS, style })),
    { grid: [] },
  ],
};
