import { onBeforeUnmount, onMounted, type Ref, shallowRef } from 'vue';

/** Room for a board, in device pixels, so that cells can be whole ones on any screen. */
export interface Space {
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  density: number;
}

export function useSpace(element: Readonly<Ref<HTMLElement | null>>): Ref<Space | null> {
  const space = shallowRef<Space | null>(null);
  const observer = new ResizeObserver(measure);
  let densityQuery: MediaQueryList | undefined;

  function measure(): void {
    const box = element.value?.getBoundingClientRect();
    const density = window.devicePixelRatio;
    space.value =
      box?.width && box.height ? { width: box.width * density, height: box.height * density, density } : null;
  }

  // Dragging the window to another screen changes the density without resizing anything.
  function followDensity(): void {
    densityQuery = matchMedia(`(resolution: ${window.devicePixelRatio}dppx)`);
    densityQuery.addEventListener('change', followDensity, { once: true });
    measure();
  }

  onMounted(() => {
    if (element.value) observer.observe(element.value);
    followDensity();
  });
  onBeforeUnmount(() => {
    observer.disconnect();
    densityQuery?.removeEventListener('change', followDensity);
  });
  return space;
}

export function cssLength(devicePixels: number, space: Space): string {
  return `${devicePixels / space.density}px`;
}
