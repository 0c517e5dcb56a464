/** Keeps the second half of a double click off whatever the first half put under the pointer. */

const CONTROLS = 'a, button, input, select, textarea, summary, [role="gridcell"]';
/** Not every browser counts taps as it counts clicks. */
const DOUBLE_TAP_MS = 400;

function controlAround(target: EventTarget | null | undefined): Element | null {
  return target instanceof Element ? (target.closest('label') ?? target.closest(CONTROLS)) : null;
}

export function guardDoubleClicks(): void {
  let first: { control: Element | null; text?: string; x: number; y: number; at: number } | undefined;
  let touched = false;

  function hitsReplacement(event: MouseEvent, control: Element | null): boolean {
    if (!first || !control) return false;
    const isSecond = event.detail > 1 || (touched && event.timeStamp - first.at < DOUBLE_TAP_MS);
    // A button with new words is a new button. One that stays as it was, such as Next, may be clicked at any pace.
    const isNew = control !== first.control || control.textContent !== first.text;
    return isSecond && isNew && control === controlAround(document.elementFromPoint(first.x, first.y));
  }

  function onClick(event: MouseEvent): void {
    // The keyboard's clicks, and a script's, have no count.
    if (event.detail === 0) return;
    const control = controlAround(event.target);
    if (hitsReplacement(event, control)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = { control, text: control?.textContent, x: event.clientX, y: event.clientY, at: event.timeStamp };
    }
  }

  addEventListener('pointerdown', (event) => (touched = event.pointerType === 'touch'), { capture: true });
  addEventListener('click', onClick, { capture: true });
}
