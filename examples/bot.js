// A bot for every Boardwire game. Change `move` to make it your own.
//
//   boardwire arena gomoku examples/bot.js easy
//   boardwire arena gomoku "json:node examples/bot.js" easy
//   boardwire bot snake --exec "node examples/bot.js"

/**
 * @typedef {{row: number, col: number}} Cell
 * @typedef {'up' | 'right' | 'down' | 'left'} Direction
 * @typedef {{cells: string[], snakes?: Cell[][]}} Board
 * @typedef {{seat: number, board: Board, legal_moves: (Cell | Direction)[], time_ms: number}} State
 */

const STEPS = { up: [-1, 0], right: [0, 1], down: [1, 0], left: [0, -1] };

/**
 * Plays at random, but keeps a snake from crashing while it can.
 * @param {State} state
 * @returns {Cell | Direction}
 */
function move({ seat, board, legal_moves }) {
  const safe = legal_moves.filter((option) => typeof option !== 'string' || isFree(board, seat, option));
  const options = safe.length > 0 ? safe : legal_moves;
  return options[Math.floor(Math.random() * options.length)];
}

/**
 * @param {Board} board
 * @param {number} seat
 * @param {Direction} way
 * @returns {boolean}
 */
function isFree({ cells, snakes = [] }, seat, way) {
  const head = snakes[seat][0];
  const [row, col] = [head.row + STEPS[way][0], head.col + STEPS[way][1]];
  return cells[row][col] !== '#' && !snakes.flat().some((part) => part.row === row && part.col === col);
}

// The sandbox calls `move` itself. Under Node, standard output is for moves only: print with console.error.
if (require.main === module) {
  require('node:readline')
    .createInterface({ input: process.stdin })
    .on('line', (line) => {
      const state = JSON.parse(line);
      console.log(JSON.stringify({ turn: state.turn, move: move(state) }));
    });
}
