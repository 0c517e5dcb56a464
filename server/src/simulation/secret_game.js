// The simulation's game file. Each of its secrets says whose it is, so that the audit can find one in any message.

/** Seat 0 moves twice, then seat 1, and then both at once. */
const AWAITED = [[0], [0], [1], [0, 1], [1], [0, 1]];

export default {
  name: 'Secrets',
  rules: 'Chance decides.',
  setup: ({ random }) => ({ turn: 0, hands: [0, 1].map((seat) => `hand-of-${seat}-${random()}`), deck: 'deck' }),
  toMove: (state) => AWAITED[state.turn],
  moves: (_, seat) => [`move-of-${seat}-a`, `move-of-${seat}-b`],
  play(state, _, { random }) {
    if (random() < 0.04) throw new Error(JSON.stringify(state));
    state.hands = state.hands.map((_, seat) => `hand-of-${seat}-${random()}`);
    state.deck = `deck-${random()}`;
    state.turn++;
  },
  result: ({ turn, deck }) => (turn < AWAITED.length ? null : { winner: Number(deck > 'deck-0.5') }),
  view: ({ turn, hands }, seat) => ({ turn, hand: hands[seat] }),
  publicMove: () => 'something',
  picture: ({ hand }) => [{ text: hand ?? 'nothing' }],
};
