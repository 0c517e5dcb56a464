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
    // The code editor is in a shadow root, which `event.target` does not see into.
    const [target] = event.composedPath();
    const claimed = target instanceof Element && target.closest('input, textarea, select, dialog, .cm-editor');
    if (!claimed && !event.defaultPrevented && !hasModifier(event)) handle(event);
  }
  onMounted(() => window.addEventListener('keydown', filter));
  onBeforeUnmount(() => window.removeEventListener('keydown', filter));
}
