import { onBeforeUnmount, onMounted } from 'vue';
import type { Direction } from '../wire';

export const ARROW_KEYS: Partial<Record<string, Direction>> = {
  ArrowUp: 'up',
  ArrowRight: 'right',
  ArrowDown: 'down',
  ArrowLeft: 'left',
};

export function hasModifier(event: KeyboardEvent): boolean {
  return event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
}

/** Hears keys pressed anywhere on the page, except those meant for a field, a dialog or the browser. */
export function usePageKeys(handle: (event: KeyboardEvent) => void): void {
  function filter(event: KeyboardEvent): void {
    const claimed = event.target instanceof Element && event.target.closest('input, textarea, select, dialog');
    if (!claimed && !event.defaultPrevented && !hasModifier(event)) handle(event);
  }
  onMounted(() => window.addEventListener('keydown', filter));
  onBeforeUnmount(() => window.removeEventListener('keydown', filter));
}
