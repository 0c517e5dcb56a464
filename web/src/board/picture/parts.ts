/** A game file's picture, made regular for drawing. */

import type { Picture, PictureCell } from '../../protocol';
import { widthOf } from './lettering';

const STYLES = ['squares', 'checkered', 'holes', 'cards'] as const;

export interface Grid {
  rows: (PictureCell | null)[][];
  /** The length of its longest row. */
  cols: number;
  style: (typeof STYLES)[number];
  /** The height of a row and the width of the rim, as multiples of a cell's width. */
  rowHeight: number;
  rim: number;
}

/** Lines that follow one another. */
export interface Lines {
  lines: string[];
  /** Whether they were lined up with spaces, as for a terminal. */
  aligned: boolean;
}

export type Block = Grid | Lines;

export function isGrid(block: Block): block is Grid {
  return 'rows' in block;
}

/** Among cards, a disc with at most a number on it stands alone, as a score or a seat's token does. */
export function isCard({ piece, label }: PictureCell): boolean {
  return piece == null || widthOf(label ?? '') > 2.1 || /\p{So}/u.test(label ?? '');
}

/** From 1 to 6 for a label that is the face of a die, and otherwise 0. */
export function dieNumber(label: string | null | undefined): number {
  return [...'⚀⚁⚂⚃⚄⚅'].indexOf(label ?? '') + 1;
}

export function cellsOf(grids: Grid[]): PictureCell[] {
  return grids.flatMap(({ rows }) => rows.flat()).filter((cell) => cell !== null);
}

/** A part that a newer server may send is left out, and a newer style is drawn as squares. */
export function blocksOf(picture: Picture): Block[] {
  const blocks: Block[] = [];
  for (const part of picture) {
    const last = blocks.at(-1);
    if (part.grid) {
      blocks.push(gridOf(part.grid, STYLES.find((known) => known === part.style) ?? 'squares'));
    } else if (part.text != null) {
      const block = last && !isGrid(last) ? last : { lines: [], aligned: false };
      if (block !== last) blocks.push(block);
      block.lines.push(...part.text.split(/\r?\n/));
      block.aligned = block.lines.filter(isDrawn).length > 1;
    }
  }
  // Among dice, cards are square tiles.
  const grids = blocks.filter(isGrid);
  if (cellsOf(grids).some(({ label }) => dieNumber(label))) for (const grid of grids) grid.rowHeight = 1;
  return blocks;
}

function gridOf(rows: Grid['rows'], style: Grid['style']): Grid {
  const cols = Math.max(0, ...rows.map((row) => row.length));
  const hasCards = style === 'cards' && (cols === 0 || rows.flat().some((cell) => cell && isCard(cell)));
  return { rows, cols, style, rowHeight: hasCards ? 1.32 : 1, rim: style === 'holes' ? 0.14 : 0 };
}

/** Whether a line is part of a drawing: it has a run of spaces, box lines, or no word. */
function isDrawn(line: string): boolean {
  return /\S {2,}\S|^ +\S|[─-▟]/.test(line) || (line.length > 2 && !/\p{L}\p{Ll}|\p{Ideographic}/u.test(line));
}

/** The view of a game that has no picture, with a line for each field and each row of a table. */
export function blocksOfView(view: unknown): Block[] {
  return view === undefined ? [] : [{ lines: linesOf(view), aligned: true }];
}

function linesOf(value: unknown): string[] {
  if (typeof value === 'string') return value.split(/\r?\n/);
  const isPlain = (item: unknown): boolean => typeof item !== 'object' || item === null;
  const isFlat = isPlain(value) || Object.values(value as object).length === 0;
  if (isFlat) return [JSON.stringify(value)];
  if (Array.isArray(value) && value.every(isPlain)) return [`[${value.map(String).join(', ')}]`];
  return Object.entries(value as object).flatMap(([key, item]) => {
    const lines = linesOf(item);
    if (Array.isArray(value)) return lines.map((line, index) => (index ? '  ' : '- ') + line);
    return lines.length > 1 ? [`${key}:`, ...lines.map((line) => `  ${line}`)] : `${key}: ${lines.join('')}`;
  });
}
