import { nextTick } from 'vue';

const ROWS = ':scope > li, tbody > tr';

/** Runs `add`, and moves the focus from the button that asked for more, which may now be gone, to the first new row. */
export async function addRows(list: Element | null, add: () => unknown): Promise<void> {
  const before = new Set(list?.querySelectorAll(ROWS));
  await add();
  await nextTick();
  const row = [...(list?.querySelectorAll(ROWS) ?? [])].find((it) => !before.has(it));
  row?.querySelector<HTMLElement>('a, button')?.focus();
}
