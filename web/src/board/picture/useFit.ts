/**
 * Sizes a picture's cells to the space that it has. Parts come and go as a game is played, so within one space cells
 * never grow again and the picture keeps the height that it once needed. It would otherwise jump from turn to turn.
 */

import { computed, reactive, type Ref, ref, watch } from 'vue';
import { useSpace } from '../useSpace';
import { widthOf } from './lettering';
import { type Block, type Grid, isGrid, type Lines } from './parts';

/** In CSS pixels. A picture that needs smaller cells scrolls, or wraps its cards. */
const CELL = { least: 16, most: 150, beside: 44 };
const CARD = { least: 33, most: 112, beside: 50 };
const FONT = { least: 11, usual: 14.5, large: 19, most: 44 };

interface Fit {
  /** The width of the space, or 0 until it is known. */
  readonly width: number;
  readonly height: number;
  readonly scrolls: boolean;
  cellSize(grid: Grid): number;
  fontSize(lines: Lines): number;
}

/** `content` holds the blocks, and `region` is the space for it. */
export function useFit(
  blocks: Ref<Block[]>,
  region: Readonly<Ref<HTMLElement | null>>,
  content: Readonly<Ref<HTMLElement | null>>,
): Fit {
  const space = useSpace(region);
  const width = computed(() => (space.value ? space.value.width / space.value.density : 0));
  const grids = computed(() => blocks.value.filter(isGrid));
  const boards = computed(() => grids.value.filter(({ style }) => style !== 'cards'));
  const mainBoard = computed(() => boards.value.toSorted((one, other) => areaOf(other) - areaOf(one))[0]);
  const mostCards = useMost(() => grids.value.map(({ style, cols }) => (style === 'cards' ? cols : 0)));
  const lines = computed(() => blocks.value.flatMap((block) => (isGrid(block) ? [] : block.lines)));
  const longestLine = useMost(() => lines.value.map((line) => widthOf(line.slice(0, 100))));
  const mostLines = useMost(() => [lines.value.length]);
  const [scale, height, scrolls] = [ref(1), ref(0), ref(false)];

  function widestCell(grid: Grid): number {
    if (grid.style === 'cards') {
      const most = mainBoard.value ? Math.min(CARD.beside, width.value / 10) : Math.min(CARD.most, width.value / 4);
      return Math.min(width.value / mostCards.value, most);
    }
    const isMain = !mainBoard.value || grid === mainBoard.value;
    const most = isMain ? CELL.most : Math.max(CELL.beside, widestCell(mainBoard.value));
    return Math.min(width.value / (grid.cols + 2 * grid.rim), most);
  }

  function cellSize(grid: Grid, atScale = scale.value): number {
    const keepsItsSize = grid.style === 'cards' && mainBoard.value;
    const size = Math.floor(widestCell(grid) * (keepsItsSize ? 1 : atScale));
    return Math.max(size, grid.style === 'cards' ? CARD.least : CELL.least);
  }

  /** Lines that have the picture to themselves are as large as they can be. A sentence may wrap, but a drawing shrinks. */
  function fontSize({ aligned }: Lines): number {
    const usual = Math.min(Math.max(FONT.usual, width.value / 36), FONT.large);
    const unbroken = width.value / longestLine.value;
    const allInView = (space.value ? space.value.height / space.value.density : 0) / (mostLines.value * 1.5);
    const most = grids.value.length ? usual : Math.min(FONT.most, Math.max(FONT.usual, allInView));
    return Math.min(most, Math.max(unbroken, aligned ? FONT.least : usual));
  }

  function heightOfGrids(atScale: number): number {
    return grids.value.reduce(
      (sum, grid) => sum + cellSize(grid, atScale) * (grid.rows.length * grid.rowHeight + 2 * grid.rim),
      0,
    );
  }

  function refit(afresh: boolean): void {
    if (!space.value || !content.value) return;
    const available = space.value.height / space.value.density;
    const rest = content.value.getBoundingClientRect().height - heightOfGrids(scale.value);
    let fitting = afresh ? 1 : scale.value;
    while (rest + heightOfGrids(fitting) > available && heightOfGrids(fitting) > heightOfGrids(0)) fitting *= 0.99;
    const needed = rest + heightOfGrids(fitting);
    height.value = Math.min(available, Math.max(needed, afresh ? 0 : height.value));
    const isTooWide = boards.value.some((grid) => grid.cols * CELL.least > width.value);
    scrolls.value = needed > available + 1 || isTooWide || content.value.scrollWidth > width.value + 1;
    scale.value = fitting;
  }

  watch([space, blocks], ([now], [before]) => refit(now !== before), { flush: 'post' });
  return reactive({ width, fontSize, height, scrolls, cellSize: (grid: Grid) => cellSize(grid) });
}

function areaOf(grid: Grid): number {
  return grid.rows.length * grid.cols;
}

/** The largest of the values that there has ever been. */
function useMost(values: () => number[]): Ref<number> {
  return computed((most) => values().reduce((one, other) => Math.max(one, other), most ?? 1));
}
