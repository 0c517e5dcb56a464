// A game in which a bot's strength can be set exactly, and which costs next to nothing to play.
export default {
  name: 'Bids',
  rules: 'Add two numbers, and then bid. The higher bid wins, but after a wrong sum it counts as less than any other.',
  setup: ({ random }) => ({ terms: [0, 1].map(() => Math.floor(random() * 200)), sums: null, bids: null }),
  toMove: () => [0, 1],
  moves: () => Array.from({ length: 400 }, (_, number) => String(number)),
  play(state, moves) {
    state[state.sums ? 'bids' : 'sums'] = moves.map(Number);
  },
  result({ terms, sums, bids }) {
    if (!bids) return null;
    const [first, second] = bids.map((bid, seat) => (sums[seat] === terms[0] + terms[1] ? bid : -1));
    return { winner: first === second ? null : Number(second > first) };
  },
  view: ({ terms, bids }) => ({ terms, bids }),
};
