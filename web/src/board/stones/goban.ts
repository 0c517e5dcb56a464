import type { Cell } from '../../protocol';
import { columnName } from '../notation';
import type { Space } from '../useSpace';

/** The measures of a gomoku board, in device pixels. */
export interface Goban {
  size: number;
  cell: number;
  /** The rim that holds the coordinates. */
  margin: number;
  side: number;
  line: number;
}

const INK = '#4a3112';
const TINY_CELL = 24;
const GRAIN_LINES = 220;

export function fitGoban(size: number, space: Space): Goban {
  const room = Math.min(space.width, space.height);
  const margin = Math.round(Math.max(room * 0.034, 13 * space.density));
  const line = Math.max(1, Math.floor(space.density));
  const widest = Math.floor((room - 2 * margin) / size);
  // A line is only centred under a stone if it and the cell are both odd or both even. Tiny cells cannot spare
  // the pixel.
  const cell = widest > TINY_CELL ? widest - ((widest - line) % 2) : Math.max(1, widest);
  return { size, cell, margin, line, side: cell * size + 2 * margin };
}

/** The centre where there is one, the corner points, and on the largest boards those between them. */
export function starPoints(size: number): Cell[] {
  const middle = (size - 1) / 2;
  const hasCentre = Number.isInteger(middle);
  const inset = size >= 12 ? 3 : size >= 8 ? 2 : 1;
  const edges = size === 5 ? [] : [inset, size - 1 - inset];
  const hasSides = hasCentre && size >= 17;
  const lines = hasSides ? [...edges, middle] : edges;
  const points = lines.flatMap((row) => lines.map((col) => ({ row, col })));
  return hasCentre && !hasSides ? [...points, { row: middle, col: middle }] : points;
}

/** `rowNames` go from the top. */
export function paintGoban(canvas: HTMLCanvasElement, goban: Goban, rowNames: string[]): void {
  canvas.width = canvas.height = goban.side;
  const pen = canvas.getContext('2d');
  if (!pen) return;
  paintWood(pen, goban.side);
  pen.fillStyle = INK;
  paintLines(pen, goban);
  paintCoordinates(pen, goban, rowNames, getComputedStyle(canvas).fontFamily);
}

function centreOf(index: number, { margin, cell, line }: Goban): number {
  return margin + index * cell + Math.floor((cell - line) / 2) + line / 2;
}

/** Scattered over 0 to 1 but repeatable, so that the grain survives a resize. */
function scatter(seed: number): number {
  return Math.abs(Math.sin(seed * 91.7) * 4375.85) % 1;
}

function paintWood(pen: CanvasRenderingContext2D, side: number): void {
  const light = pen.createLinearGradient(0, 0, side, side);
  light.addColorStop(0, '#edc787');
  light.addColorStop(1, '#dbaa60');
  pen.fillStyle = light;
  pen.fillRect(0, 0, side, side);
  for (let index = 0; index < GRAIN_LINES; index++) {
    const across = scatter(index) * 1.1 - 0.05;
    const isBand = index % 8 === 0;
    pen.lineWidth = side * (isBand ? 0.03 : 0.0022) * (0.3 + scatter(index + 0.3));
    pen.strokeStyle = `rgb(150 90 25 / ${(isBand ? 0.035 : 0.11) * scatter(index + 0.6)})`;
    pen.beginPath();
    for (let along = -0.05; along < 1.1; along += 0.05) {
      const sway = 0.009 * Math.sin(along * 4 + across * 7) + 0.002 * Math.sin(along * 11 + index);
      pen.lineTo((across + sway) * side, along * side);
    }
    pen.stroke();
  }
}

function paintLines(pen: CanvasRenderingContext2D, goban: Goban): void {
  const { size, cell, line } = goban;
  const start = centreOf(0, goban) - line / 2;
  const length = (size - 1) * cell + line;
  for (let index = 0; index < size; index++) {
    pen.fillRect(start, start + index * cell, length, line);
    pen.fillRect(start + index * cell, start, line, length);
  }
  pen.strokeStyle = INK;
  pen.lineWidth = line;
  pen.strokeRect(start - line / 2, start - line / 2, length + line, length + line);
  for (const { row, col } of starPoints(size)) {
    pen.beginPath();
    pen.arc(
      centreOf(col, goban),
      centreOf(row, goban),
      Math.min(Math.max(cell * 0.09, 2 * line), 6 * line),
      0,
      2 * Math.PI,
    );
    pen.fill();
  }
}

function paintCoordinates(pen: CanvasRenderingContext2D, goban: Goban, rowNames: string[], fontFamily: string): void {
  const { cell, margin, side } = goban;
  const height = Math.min(Math.max(margin * 0.58, Math.min(margin * 0.7, 10 * goban.line)), cell * 0.7);
  pen.font = `500 ${Math.round(height)}px ${fontFamily}`;
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  for (const [index, rowName] of rowNames.entries()) {
    for (const rim of [margin * 0.6, side - margin * 0.6]) {
      pen.fillText(columnName(index), centreOf(index, goban), rim);
      pen.fillText(rowName, rim, centreOf(index, goban));
    }
  }
}
