// move is called on each turn, and returns 'up', 'right', 'down' or 'left'. Both snakes move at once.
// state.board.cells is the map, as rows with '#' for a wall. state.board.snakes[state.seat] is you, head first.
// console.log writes to your log. Variables outside move last for the whole game.

const STEPS = { up: [-1, 0], right: [0, 1], down: [1, 0], left: [0, -1] };

export function move(state) {
  const { cells, snakes } = state.board;
  const isFree = ({ row, col }) =>
    cells[row][col] !== '#' && !snakes.flat().some((part) => part.row === row && part.col === col);

  // Go where there are most ways on. Can you count all the space that each move leaves you?
  let best = { way: 'up', score: -1 };
  for (const way of state.legal_moves) {
    const next = step(snakes[state.seat][0], way);
    if (!isFree(next)) continue;
    const score = state.legal_moves.filter((then) => isFree(step(next, then))).length + Math.random();
    if (score > best.score) best = { way, score };
  }
  console.log('going', best.way);
  return best.way;
}

function step({ row, col }, way) {
  const [down, across] = STEPS[way];
  return { row: row + down, col: col + across };
}
