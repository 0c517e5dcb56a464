// The rules that both peers check moves by.
const SIZE = 15;
const EMPTY = -1;
const AXES = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

export class Gomoku {
  stones = new Int8Array(SIZE * SIZE).fill(EMPTY);
  turn = 0;
  won = false;

  /**
   * Plays the move if it is legal, and says whether it was.
   * @type {(seat: number, row: number, col: number) => boolean}
   */
  play(seat, row, col) {
    if (this.won || seat !== this.turn % 2 || this.stoneAt(row, col) !== EMPTY) return false;
    this.stones[row * SIZE + col] = seat;
    this.won = AXES.some(([down, across]) => this.run(row, col, down, across) + this.run(row, col, -down, -across) > 5);
    this.turn++;
    return true;
  }

  /** @type {(row: number, col: number) => number | undefined} */
  stoneAt(row, col) {
    return row >= 0 && row < SIZE && col >= 0 && col < SIZE ? this.stones[row * SIZE + col] : undefined;
  }

  /** @type {(row: number, col: number, down: number, across: number) => number} */
  run(row, col, down, across) {
    let length = 1;
    while (this.stoneAt(row + length * down, col + length * across) === this.stoneAt(row, col)) length++;
    return length;
  }
}
