// @ts-check

/**
 * All that lasts from one turn to the next. It must be plain JSON.
 * @typedef {{ left: number, seat: number }} State
 */

/** @type {Game<State>} */
export default {
  name: 'NAME',
  rules: 'Take one, two or three matches. Whoever takes the last one wins.',

  setup: ({ random }) => ({ left: 13 + Math.floor(random() * 3), seat: 0 }),

  toMove: (state) => [state.seat],

  moves: (state) => ['1', '2', '3'].slice(0, state.left),

  play(state, moves) {
    state.left -= Number(moves[state.seat]);
    state.seat = 1 - state.seat;
  },

  result: (state) => (state.left ? null : { winner: 1 - state.seat }),

  picture: (state) => [
    { text: `${'| '.repeat(state.left)}(${state.left} left)` },
    { grid: [['1', '2', '3'].map((move) => ({ label: move, move }))], style: 'cards' },
  ],
};

// The rest is for your editor, which can then complete names and point out mistakes.

/**
 * `S` is the state, and `V` is what a seat sees of it. A seat is 0 or 1.
 * @template S
 * @template [V=S]
 * @typedef {object} Game
 * @property {Words} name
 * @property {Words} rules
 * @property {(chance: Chance) => S} setup The first state.
 * @property {(state: S) => number[]} toMove `[0]`, `[1]`, or `[0, 1]` to choose at once and in secret.
 * @property {(state: S, seat: number) => string[]} moves At least one, each of 1 to 24 characters.
 * @property {(state: S, moves: string[], chance: Chance) => S | void} play Change the state, or return a new one.
 *   `moves` is indexed by seat, and holds `null` for a seat that was not to move.
 * @property {(state: S) => { winner: number | null, text?: string } | null} result `null` while the game is on.
 * @property {(view: V, seat: number | null) => Part[]} [picture] How to show it, from top to bottom.
 * @property {(state: S, seat: number | null) => V} [view] What that seat, or with `null` a spectator, may know.
 * @property {(move: string) => string} [publicMove] With `view`: what others are told of a move. The default is "?".
 * @property {(view: V, seat: number, chance: Chance) => S} [guess] With `view`: a state that fits it, for the bots.
 * @property {(state: S, seat: number) => number} [evaluate] From -1 (lost) to 1 (won), for the bots.
 * @property {{ per_move_ms: number } | { initial_ms: number, increment_ms: number }} [clock] 30 s a move by default.
 * @property {2} [seats]
 */

/** @typedef {string | Record<string, string>} Words One text, or one for each language, as `{ en, zh }`. */
/** @typedef {{ random: () => number }} Chance `random()` gives a number from 0 up to 1. */
/** @typedef {{ text: string } | { grid: Cell[][], style?: 'squares' | 'checkered' | 'holes' | 'cards' }} Part */
/** @typedef {{ piece?: number | null, label?: string, move?: string, mark?: boolean } | null} Cell */
