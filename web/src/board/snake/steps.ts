/** The turns that a player has asked of a snake in real time, which it takes one to a step. */

import type { Direction } from '../../protocol';
import { opposite } from './directions';

const MOST_STEPS = 3;

/** Adds a key to `steps`. The opposite of the last one corrects it, since no snake could take one after the other. */
export function withKey(steps: Direction[], facing: Direction | undefined, key: Direction): Direction[] {
  const kept = steps.at(-1) === opposite(key) ? steps.slice(0, -1) : steps;
  const before = kept.at(-1) ?? facing;
  return key === before || opposite(key) === before || kept.length === MOST_STEPS ? steps : [...kept, key];
}

/** What is left of `steps` once the snake has gone `played`. A first step that came too late is still to be taken. */
export function afterStep(steps: Direction[], played: Direction): Direction[] {
  // The server counts a late correction for the next step, where it would turn the snake into its own neck.
  if (steps[0] === opposite(played)) return [played];
  return steps[0] === played ? steps.slice(1) : steps;
}
