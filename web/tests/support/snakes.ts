/** Maps are random, so the tests read the map and plan on it. */

import type { Page } from '@playwright/test';

import type { Board, Cell, Direction, Message } from '../../src/protocol';

const STEPS = { up: [-1, 0], right: [0, 1], down: [1, 0], left: [0, -1] } as const;

export interface Field {
  cells: Board['cells'];
  blue: Cell;
  red: Cell;
}

/** Resolves with the next map that the page is sent. Call it before the page connects. */
export function overhearField(page: Page): Promise<Field> {
  return new Promise((resolve) => {
    page.on('websocket', (socket) => {
      socket.on('framereceived', ({ payload }) => {
        const message = JSON.parse(String(payload)) as Message;
        if (message.type !== 'state' || !message.board.snakes) return;
        const [[blue], [red]] = message.board.snakes;
        resolve({ cells: message.board.cells, blue, red });
      });
    });
  });
}

function step({ row, col }: Cell, direction: Direction): Cell {
  return { row: row + STEPS[direction][0], col: col + STEPS[direction][1] };
}

/** How many steps a snake can go straight on. */
export function clearRun(field: Field, from: Cell, direction: Direction): number {
  const next = step(from, direction);
  return field.cells[next.row][next.col] === '.' ? 1 + clearRun(field, next, direction) : 0;
}

/** Two safe steps out of a corner, each in one of the two directions that lead away from it. */
export function wayOut(field: Field, corner: Cell, away: Direction[]): [Direction, Direction] {
  for (const first of away.filter((direction) => clearRun(field, corner, direction) > 0)) {
    const second = away.find((direction) => clearRun(field, step(corner, first), direction) > 0);
    if (second) return [first, second];
  }
  throw new Error(`a snake is walled in:\n${field.cells.join('\n')}`);
}
