// move is called on each of your turns, and returns one of state.legal_moves, such as { row: 0, col: 2 }.
// state.board.cells is the board, as rows like 'x.o'. You are x if state.seat is 0, and otherwise o.
// console.log writes to your log. Variables outside move last for the whole game.

export function move(state) {
  const [mine, theirs] = state.seat === 0 ? 'xo' : 'ox';

  // Win if we can, or else stop them from winning.
  for (const mark of [mine, theirs]) {
    const cell = state.legal_moves.find((cell) => wins(state.board.cells, cell, mark));
    if (cell) {
      console.log('three in a row for', mark, 'at', cell);
      return cell;
    }
  }

  // Can you do better than chance? Try looking further ahead.
  return state.legal_moves[Math.floor(Math.random() * state.legal_moves.length)];
}

// Would this mark, played on this cell, make three in a row?
function wins(cells, { row, col }, mark) {
  const has = (r, c) => (r === row && c === col) || cells[r][c] === mark;
  const all = (test) => [0, 1, 2].every(test);
  return all((i) => has(row, i)) || all((i) => has(i, col)) || all((i) => has(i, i)) || all((i) => has(i, 2 - i));
}
