import type { LadderEntry } from '../protocol';
import { isRated } from './entries';

const STEPS = [25, 50, 100, 200, 500, 1000, 2000];
const MOST_STEPS = 5;

/** One axis for the intervals of a table. */
export interface Scale {
  /** The round ratings that get a label and a line. */
  ticks: number[];
  /** Where a rating is along the axis, as a CSS percentage. */
  at(rating: number): string;
}

/** Its ends are round numbers, so that it seldom moves while the ratings do. */
export function scaleOf(entries: LadderEntry[]): Scale {
  const ends = entries.filter(isRated).flatMap(({ low, high }) => [low, high]);
  if (!ends.length) return { ticks: [], at: () => '0%' };
  const [least, most] = [Math.min(...ends) - 1, Math.max(...ends) + 1];
  const step = STEPS.find((size) => most - least <= size * MOST_STEPS) ?? 5000;
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    at: (rating) => `${(100 * (rating / step - first)) / (last - first)}%`,
  };
}
