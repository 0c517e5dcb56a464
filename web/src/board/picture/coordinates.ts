import type { Grid } from './parts';

export interface Coordinates {
  cols: string[];
  rows: string[];
}

/**
 * The names of a board's columns and rows, which make its list of moves readable. It has them if each cell's step is a
 * letter for its column and a number for its row, or if each column has one step of its own.
 */
export function coordinatesOf(grid: Grid): Coordinates {
  const rows = grid.rows.map((cells) => cells.map((cell) => cell?.move));
  const cols = Array.from({ length: grid.cols }, (_, col) => rows.map((steps) => steps[col]));
  if (grid.style === 'cards' || rows.length < 3) return { cols: [], rows: [] };
  const [letters, numbers] = [namesOf(cols, /^([a-z])\d\d?$/i), namesOf(rows, /^[a-z](\d\d?)$/i)];
  return letters.length && numbers.length
    ? { cols: letters, rows: numbers }
    : { cols: namesOf(cols, /^(\w\w?)$/), rows: [] };
}

/** What `pattern` finds in every step of each line, or nothing unless each line has a name that is its own. */
function namesOf(lines: (string | null | undefined)[][], pattern: RegExp): string[] {
  const names = lines.flatMap((steps) => {
    const [name, ...others] = new Set(steps.filter(Boolean).map((step) => pattern.exec(step ?? '')?.[1]));
    return name && !others.length ? name : [];
  });
  return new Set(names).size === lines.length ? names : [];
}
