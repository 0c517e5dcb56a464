import { onBeforeUnmount, onMounted } from 'vue';
import type { Direction } from '../protocol';

export const ARROW_KEYS: Partial<Record<string, Direction>> = {
  ArrowUp: 'up',
  ArrowRight: 'right',
  ArrowDown: 'down',
  ArrowLeft: 'left',
};

export function hasModifier(event: KeyboardEvent): boolean {
  return event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
}

/** The control that has the focus because it was clicked, and not because it was reached by keyboard. */
let clicked: Element | null = null;
addEventListener(
  'pointerdown',
  ({ target }) => (clicked = target instanceof Element ? target.closest('button, select') : null),
  true,
);
addEventListener('keydown', ({ key }) => key === 'Tab' && (clicked = null), true);

/** Whether this is a Space meant for the control that has the focus. A slider has no use for one. */
export function pressesControl({ key, target }: KeyboardEvent): boolean {
  return key === ' ' && target !== clicked && target instanceof Element && target.matches('button, select');
}

/** Hears keys pressed anywhere on the page, except those meant for a field, a dialog or the browser. */
export function usePageKeys(handle: (event: KeyboardEvent) => void): void {
  function filter(event: KeyboardEvent): void {
    // The code editor is in a shadow root, which `event.target` does not see into.
    const [target] = event.composedPath();
    const fields = event.key === ' ' ? 'input:not([type=range])' : 'input:not([type=checkbox]), select';
    const claimed = target instanceof Element && target.closest(`${fields}, textarea, dialog, .cm-editor`);
    if (!claimed && !event.defaultPrevented && !hasModifier(event)) handle(event);
  }
  onMounted(() => window.addEventListener('keydown', filter));
  onBeforeUnmount(() => window.removeEventListener('keydown', filter));
}
