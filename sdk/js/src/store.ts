/** A value that changes. Its functions need no `this`, so they can be passed straight to `useSyncExternalStore`. */
export interface Store<T> {
  /** The current value. It is never modified, and is the same object until something changes. */
  getSnapshot: () => T;
  /** Calls `listener` now and after each change. Returns the function that stops it. */
  subscribe: (listener: (snapshot: T) => void) => () => void;
  /** Resolves with the first snapshot that passes `test`, and rejects once there can be none. */
  until: (test: (snapshot: T) => unknown) => Promise<T>;
}

interface WritableStore<T> {
  store: Store<T>;
  set(value: T): void;
  /** Says that the value will not change again. */
  end(why: Error): void;
}

/** A fault in the application's listener is reported as uncaught, without leaving the client half updated. */
export function callListener<T>(listener: (value: T) => void, value: T): void {
  try {
    listener(value);
  } catch (error) {
    setTimeout(() => {
      throw error;
    });
  }
}

export function createStore<T>(value: T): WritableStore<T> {
  const listeners = new Set<() => void>();
  let ended: Error | undefined;

  function listen(listener: () => void): () => void {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  function notify(): void {
    for (const listener of [...listeners]) if (listeners.has(listener)) listener();
  }

  return {
    store: {
      getSnapshot: () => value,
      subscribe(listener) {
        let told: T | undefined;
        // A listener that causes a change makes the others skip to it, and never hear of the older value afterwards.
        const tell = (): void => void (told !== value && callListener(listener, (told = value)));
        const stop = listen(tell);
        tell();
        return stop;
      },
      until: (test) =>
        new Promise((resolve, reject) => {
          const stop = listen(check);
          function check(): void {
            try {
              if (test(value)) resolve(value);
              else if (ended) reject(ended);
              else return;
            } catch (error) {
              reject(error);
            }
            stop();
          }
          check();
        }),
    },
    set(next) {
      value = next;
      notify();
    },
    end(why) {
      ended = why;
      notify();
    },
  };
}
