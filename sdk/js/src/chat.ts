import type { ChatLine } from './protocol.js';

const LINES_KEPT = 200;

export function withLine(lines: ChatLine[], line: ChatLine): ChatLine[] {
  return [...lines, line].slice(-LINES_KEPT);
}

/**
 * Puts the latest lines, which are all that a `state` has, after the older ones that are held. The two overlap,
 * and `latest` may add spectators' lines between those held, or lack those of a deleted account.
 */
export function withLatestLines(held: ChatLine[], latest: ChatLine[]): ChatLine[] {
  let overlapStart = held.length;
  let unmatched = latest;
  for (const [index, { from, text }] of [...held.entries()].reverse()) {
    if (!latest.some((line) => line.from.id === from.id)) continue;
    const match = unmatched.findLastIndex((line) => line.from.id === from.id && line.text === text);
    if (match < 0) break;
    [overlapStart, unmatched] = [index, unmatched.slice(0, match)];
  }
  return [...held.slice(0, overlapStart), ...latest].slice(-LINES_KEPT);
}
