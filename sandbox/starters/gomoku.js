// move is called on each of your turns, and returns one of state.legal_moves, such as { row: 7, col: 7 }.
// state.board.cells is the board, as rows like '..xo...'. You are x if state.seat is 0, and otherwise o.
// console.log writes to your log. Variables outside move last for the whole game.

export function move(state) {
  const { cells } = state.board;
  const [mine, theirs] = state.seat === 0 ? 'xo' : 'ox';
  const centre = (cells.length - 1) / 2;

  let best = { score: -Infinity };
  for (const cell of state.legal_moves) {
    // Extend our longest run or block theirs, near the centre. Can you tell open runs from blocked ones?
    const run = Math.max(longestRun(cells, cell, mine) + 0.5, longestRun(cells, cell, theirs));
    const score = run - Math.hypot(cell.row - centre, cell.col - centre) / 100 + Math.random() / 50;
    if (score > best.score) best = { cell, score };
  }
  console.log('playing', best.cell, 'for', best.score.toFixed(2));
  return best.cell;
}

// The most stones of this mark that the cell would join in one line.
function longestRun(cells, { row, col }, mark) {
  const count = (down, across) => {
    let steps = 1;
    while (cells[row + steps * down]?.[col + steps * across] === mark) steps++;
    return steps - 1;
  };
  const line = (down, across) => count(down, across) + count(-down, -across);
  return Math.max(line(0, 1), line(1, 0), line(1, 1), line(1, -1));
}
