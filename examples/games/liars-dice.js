const DICE_EACH = 5;
const FACES = [1, 2, 3, 4, 5, 6];
const PIPS = '⚀⚁⚂⚃⚄⚅';

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const roll = (count, random) =>
  upTo(count)
    .map(() => 1 + Math.floor(random() * 6))
    .sort();
const cards = (cells) => ({ grid: [cells], style: 'cards' });

// Every bid, from the lowest to the highest. "3x5" says that there are at least three fives.
const BIDS = upTo(2 * DICE_EACH).flatMap((count) => FACES.map((face) => `${count}x${face}`));
const readBid = (bid) => bid.split('x').map(Number);

export default {
  name: { en: "Liar's dice", zh: '大话骰' },
  rules: {
    en:
      'You each roll five dice in secret, and take turns bidding on all the dice together: 3x5 says that there are at ' +
      'least three fives. Bid more dice, or as many of a higher face, or call "liar". Then the dice are shown, and ' +
      'whoever was wrong loses one and opens the next round. Lose all your dice and you lose the game.',
    zh:
      '双方各暗掷五颗骰子，轮流对全部骰子叫点：3x5 表示至少有三个五点。你可以叫更多的个数，或同样个数而更大的点数，' +
      '也可以喊“liar”开骰。开骰后，判断错的一方失去一颗骰子，并在下一轮先叫。失去全部骰子者输。',
  },

  setup: ({ random }) => ({
    dice: [roll(DICE_EACH, random), roll(DICE_EACH, random)],
    seat: 0,
    bid: null,
    lastRound: null,
  }),

  toMove: (state) => [state.seat],

  moves({ dice, bid }) {
    const higher = BIDS.slice(BIDS.indexOf(bid) + 1, (dice[0].length + dice[1].length) * FACES.length);
    return bid ? ['liar', ...higher] : higher;
  },

  play(state, moves, { random }) {
    const { dice, seat, bid } = state;
    if (moves[seat] !== 'liar') return { ...state, seat: 1 - seat, bid: moves[seat] };
    const [count, face] = readBid(bid);
    const found = dice.flat().filter((die) => die === face).length;
    const loser = found >= count ? seat : 1 - seat;
    return {
      dice: dice.map((hand, owner) => roll(owner === loser ? hand.length - 1 : hand.length, random)),
      seat: loser,
      bid: null,
      lastRound: { dice, bid, found, loser },
    };
  },

  result({ dice }) {
    const loser = dice.findIndex((hand) => hand.length === 0);
    return loser < 0 ? null : { winner: 1 - loser };
  },

  // A die that this seat may not see is null. The bids are no secret.
  view: (state, seat) => ({
    ...state,
    dice: state.dice.map((hand, owner) => (owner === seat ? hand : hand.map(() => null))),
  }),
  publicMove: (move) => move,
  guess: (view, seat, { random }) => ({
    ...view,
    dice: view.dice.map((hand, owner) => (owner === seat ? hand : roll(hand.length, random))),
  }),
  evaluate: ({ dice }, seat) => Math.tanh((dice[seat].length - dice[1 - seat].length) / 2),

  // Every part is there on every turn, if only as a blank, so that nothing moves about on the screen.
  picture({ dice, bid, lastRound }, seat) {
    const hand = (dice, owner, face) => [
      { piece: owner },
      ...dice[owner].map((die) => ({ label: die ? PIPS[die - 1] : '?', mark: die === face })),
    ];
    const table = (dice, bid) => ({
      grid: (seat === 1 ? [0, 1] : [1, 0]).map((owner) => (dice ? hand(dice, owner, bid ? readBid(bid)[1] : 0) : [])),
      style: 'cards',
    });
    const name = (player) => (seat === null ? `Player ${player + 1}` : player === seat ? 'You' : 'Your opponent');
    const parts = [
      { text: lastRound ? `Last round: ${lastRound.bid} was bid, ${lastRound.found} showed.` : '' },
      { text: lastRound ? `${name(lastRound.loser)} lost a die.` : '' },
      table(lastRound?.dice, lastRound?.bid),
    ];
    if (dice.some((hand) => hand.length === 0)) return parts;
    parts.push({ text: bid ? `This round: the bid is ${bid}.` : 'This round: no bid yet.' }, table(dice, bid));
    if (seat === null) return parts;
    // Two clicks spell a bid: "3", and then "x5".
    return [
      ...parts,
      { text: 'To bid, choose how many and which face.' },
      cards(upTo(dice.flat().length).map((count) => ({ label: `${count}x`, move: String(count) }))),
      cards(FACES.map((face) => ({ label: PIPS[face - 1], move: `x${face}` }))),
    ];
  },
};
