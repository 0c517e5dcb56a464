// What a game file finds around it, beyond the language itself. Nothing here keeps anything between calls.

const CONSOLE_PRINTS = ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table', 'trace', 'group', 'groupCollapsed'];
const CONSOLE_IGNORES = ['groupEnd', 'clear', 'count', 'countReset', 'time', 'timeLog', 'timeEnd'];

/** @param {unknown} value */
function show(value) {
  try {
    return typeof value === 'object' && !(value instanceof Error) ? JSON.stringify(value) : String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/**
 * @param {unknown} value
 * @returns {unknown}
 */
function structuredClone(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(structuredClone);
  if (value instanceof Map || value instanceof Set) return new value.constructor(structuredClone([...value]));
  if (ArrayBuffer.isView(value)) return value.slice();
  const copy = { ...value };
  for (const key in copy) copy[key] = structuredClone(copy[key]);
  return copy;
}

/**
 * @param {string} reason Why there is no other source of chance or time.
 * @param {((text: string) => void) | undefined} print Absent where no one may read what a game prints.
 */
export function install(reason, print) {
  const refuse = (name) =>
    function () {
      throw new Error(`${name} cannot be used: ${reason}`);
    };
  const ignore = () => {};
  const log = print ? (...values) => print(values.map(show).join(' ').toWellFormed()) : ignore;
  const console = { assert: (holds, ...values) => void (holds || log('Assertion failed:', ...values)) };
  for (const name of CONSOLE_PRINTS) console[name] = log;
  for (const name of CONSOLE_IGNORES) console[name] = ignore;

  Math.random = refuse('Math.random');
  const globals = {
    console,
    structuredClone,
    Date: Object.assign(refuse('Date'), { now: refuse('Date'), parse: refuse('Date'), UTC: refuse('Date') }),
    performance: { now: refuse('performance.now') },
    crypto: { getRandomValues: refuse('crypto'), randomUUID: refuse('crypto') },
    setTimeout: refuse('setTimeout'),
    setInterval: refuse('setInterval'),
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true, enumerable: false });
  }
  // What these do depends on when garbage is collected, so a replay could differ.
  delete globalThis.WeakRef;
  delete globalThis.FinalizationRegistry;
}
