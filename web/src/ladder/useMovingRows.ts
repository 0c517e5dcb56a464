import { onBeforeUpdate, onUpdated, type Ref } from 'vue';

const GLIDE = { duration: 450, easing: 'ease-in-out' };

/** Lets rows glide to their new places, and keeps the focus, which a browser takes from an element that is moved. */
export function useMovingRows(body: Readonly<Ref<HTMLTableSectionElement | null>>): void {
  let tops = new Map<HTMLElement, number>();
  let focused: Element | null = null;

  onBeforeUpdate(() => {
    tops = new Map([...(body.value?.rows ?? [])].map((row) => [row, row.offsetTop]));
    focused = document.activeElement;
  });

  onUpdated(() => {
    if (focused instanceof HTMLElement && body.value?.contains(focused)) focused.focus({ preventScroll: true });
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    for (const [row, top] of tops) {
      const shift = top - row.offsetTop;
      if (shift && row.isConnected) row.animate({ translate: [`0 ${shift}px`, '0 0'] }, GLIDE);
    }
  });
}
