import type { Direction } from '../../protocol';
import { ARROW_KEYS, usePageKeys } from '../keys';

// By place on the keyboard rather than by letter, so that the cluster works in every layout.
const WASD: Partial<Record<string, Direction>> = { KeyW: 'up', KeyD: 'right', KeyS: 'down', KeyA: 'left' };
const SWIPE_PIXELS = 24;

type SwipeListeners = Record<'pointerdown' | 'pointermove', (event: PointerEvent) => void>;

/** Turns keys and swipes into directions while `isPlaying`. Returns the listeners for the surface to be swiped. */
export function useSteering(isPlaying: () => boolean, steer: (direction: Direction) => void): SwipeListeners {
  let swipe: { x: number; y: number; direction?: Direction } | null = null;

  usePageKeys((event) => {
    const direction = ARROW_KEYS[event.key] ?? WASD[event.code];
    if (!direction || !isPlaying()) return;
    event.preventDefault();
    if (!event.repeat) steer(direction);
  });

  function pointerdown(event: PointerEvent): void {
    swipe = { x: event.clientX, y: event.clientY };
  }

  // A finger may turn corners without lifting, but one long stroke is one move.
  function pointermove({ buttons, clientX: x, clientY: y }: PointerEvent): void {
    if (buttons === 0) swipe = null;
    if (!swipe || !isPlaying()) return;
    const [across, down] = [x - swipe.x, y - swipe.y];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    const direction = directionOf(across, down);
    if (direction !== swipe.direction) steer(direction);
    swipe = { x, y, direction };
  }

  return { pointerdown, pointermove };
}

function directionOf(across: number, down: number): Direction {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? 'right' : 'left';
  return down > 0 ? 'down' : 'up';
}
