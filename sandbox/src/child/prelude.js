// What a JavaScript bot finds around it, and the steps of running one that are easiest said in JavaScript.

const { parse, stringify } = JSON;
const MODULE_WORDS = /\b(export|import)\b/;

/** @param {unknown} value */
export function show(value) {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  try {
    return stringify(value, (_, part) => {
      if (part instanceof Set || part instanceof Map) return [...part];
      return typeof part === 'bigint' ? String(part) : part;
    });
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/**
 * @param {(text: string) => void} log
 * @param {() => number} now
 */
export function install(log, now) {
  const print = (...values) => log(`${values.map(show).join(' ')}\n`.toWellFormed());
  const console = Object.fromEntries(['log', 'info', 'warn', 'error', 'debug', 'dir', 'table'].map((n) => [n, print]));
  const module = { exports: {} };
  const require = (name) => {
    throw new Error(`a bot is one file, and cannot require ${show(name)}`);
  };
  Object.assign(globalThis, { console, print, module, exports: module.exports, require });
  Object.defineProperty(globalThis, 'performance', { value: { now }, writable: true, configurable: true });
}

/**
 * A module is strict and keeps its names to itself, so only code that must be one is run as one.
 * @param {string} source
 */
export function isModule(source) {
  try {
    if (MODULE_WORDS.test(source)) new Function(source);
    return false;
  } catch {
    return true;
  }
}

/**
 * @param {unknown} declared What the name `move` means at the bot's top level.
 * @param {Record<string, unknown>} [exported]
 */
export function findMove(declared, exported) {
  const common = globalThis.module?.exports;
  const places = [declared, exported?.move, exported?.default, exported?.default?.move, common?.move, common];
  return places.find((place) => typeof place === 'function');
}

/**
 * @param {(state: unknown) => unknown} move
 * @param {string} line
 */
export async function answer(move, line) {
  const chosen = await move(parse(line));
  if (chosen === undefined) return undefined;
  return (typeof chosen === 'string' ? stringify(chosen) : show(chosen)).slice(0, 1000).toWellFormed();
}
