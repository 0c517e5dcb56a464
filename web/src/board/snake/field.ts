import type { Board } from '../../protocol';
import { isWall, sizeOf } from '../position';
import { GRASS, WALL } from './colours';

/** Paints the grass and the walls, `cell` device pixels to a cell. */
export function paintField(pen: CanvasRenderingContext2D, board: Board, cell: number): void {
  const { rows, cols } = sizeOf(board);
  const bevel = Math.max(1, Math.round(cell * 0.07));

  function band(colour: string, row: number, col: number, top: number, height: number): void {
    pen.fillStyle = colour;
    pen.fillRect(col * cell, row * cell + top, cell, height);
  }

  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const underWall = isWall(board, { row: row - 1, col });
      if (isWall(board, { row, col })) {
        band(WALL.face, row, col, 0, cell);
        if (!underWall) band(WALL.lit, row, col, 0, bevel);
        if (!isWall(board, { row: row + 1, col })) band(WALL.shaded, row, col, cell - 2 * bevel, 2 * bevel);
      } else {
        band((row + col) % 2 === 0 ? GRASS[0] : GRASS[1], row, col, 0, cell);
        if (underWall) band('rgb(40 70 0 / 16%)', row, col, 0, bevel);
      }
    }
  }
}
