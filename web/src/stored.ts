import { ref, watch, type Ref } from 'vue';

const PREFIX = 'boardwire.';
const unwritten = new Set<string>();

/** The name of every value that the browser holds, from any visit. */
export function storedNames(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}

/** Whether the browser refused to keep this value as it last was. */
export function isUnwritten(name: string): boolean {
  return unwritten.has(name);
}

/** A value kept in the browser and shared by its tabs. Where storage is blocked, it lasts as long as the page. */
export function stored<T>(name: string, fallback: T, isValid: (value: unknown) => boolean): Ref<T> {
  const key = PREFIX + name;
  const read = (): T => {
    try {
      const value: unknown = JSON.parse(localStorage.getItem(key) ?? '');
      return isValid(value) ? (value as T) : fallback;
    } catch {
      return fallback;
    }
  };
  const write = (value: T): void => {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      unwritten.delete(name);
    } catch {
      // Blocked or full.
      unwritten.add(name);
    }
  };
  const value = ref(read()) as Ref<T>;
  watch(value, write, { flush: 'sync' });
  addEventListener('storage', (event) => {
    if (event.key === key) value.value = read();
  });
  // A page that comes back from the browser's history has missed those events.
  addEventListener('pageshow', (event) => {
    if (event.persisted) value.value = read();
  });
  return value;
}

export function storedChoice<T extends string>(name: string, choices: readonly [T, ...T[]]): Ref<T> {
  return stored(name, choices[0], (value) => choices.includes(value as T));
}
