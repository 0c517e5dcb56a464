import { ref, watchPostEffect, type Ref } from 'vue';

/** Whether nearly all of an element is on the screen. */
export function useInView(element: Readonly<Ref<Element | null>>): Ref<boolean> {
  const threshold = 0.9;
  const inView = ref(true);
  watchPostEffect((onStale) => {
    const observer = new IntersectionObserver(
      (entries) => entries.forEach((entry) => (inView.value = entry.intersectionRatio >= threshold)),
      { threshold },
    );
    if (element.value) observer.observe(element.value);
    onStale(() => observer.disconnect());
  });
  return inView;
}
