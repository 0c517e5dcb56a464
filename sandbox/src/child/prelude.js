// What a JavaScript bot finds around it, and the steps of running one that are easiest said in JavaScript.

const { parse, stringify } = JSON;
const MODULE_WORDS = /\b(export|import)\b/;
const CONVERSIONS = { d: Number, i: (value) => parseInt(value), f: parseFloat, c: () => '' };

/** @param {unknown} value */
export function show(value) {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  try {
    return stringify(value, (_, part) => {
      if (part instanceof Set || part instanceof Map) return [...part];
      const isNotJson = typeof part === 'bigint' || (typeof part === 'number' && !Number.isFinite(part));
      return isNotJson ? String(part) : part;
    });
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/**
 * Fills in `%s` and its like from the values that follow, and adds the rest.
 * @param {unknown[]} values
 */
function format(values) {
  if (typeof values[0] !== 'string' || values.length === 1) return values.map(show).join(' ');
  const [template, ...rest] = values;
  const fill = (specifier, letter) => {
    if (letter === '%') return letter;
    return rest.length ? show((CONVERSIONS[letter] ?? show)(rest.shift())) : specifier;
  };
  const filled = template.replace(/%([sdifoOjc%])/g, fill);
  return [filled, ...rest.map(show)].join(' ');
}

/**
 * Every method of the Console Standard. Its timers count CPU time.
 * @param {(text: string) => void} write
 * @param {() => number} now
 */
function makeConsole(write, now) {
  const [counts, timers] = [new Map(), new Map()];
  let indent = '';
  const log = (...values) => write(`${indent}${format(values).replaceAll('\n', `\n${indent}`)}\n`.toWellFormed());
  const group = (...label) => {
    if (label.length) log(...label);
    indent += '  ';
  };
  const timeLog = (label = 'default', ...values) => {
    const time = timers.has(label) ? `${(now() - timers.get(label)).toFixed(3)}ms` : 'no such timer';
    log('%s: %s', label, time, ...values);
  };
  return {
    ...Object.fromEntries(['log', 'info', 'warn', 'error', 'debug', 'dirxml'].map((name) => [name, log])),
    dir: (value) => log(value),
    table: (rows) => log(Array.isArray(rows) ? rows.map(show).join('\n') : rows),
    clear() {},
    assert: (holds, ...values) => void (holds || log(`Assertion failed${values.length ? `: ${format(values)}` : ''}`)),
    trace(...values) {
      const frames = String(new Error().stack).match(/at .*bot\.js.*/g) ?? [];
      log([`Trace${values.length ? `: ${format(values)}` : ''}`, ...frames].join('\n  '));
    },
    count: (label = 'default') => log('%s: %d', label, counts.set(label, (counts.get(label) ?? 0) + 1).get(label)),
    countReset: (label = 'default') => void counts.delete(label),
    group,
    groupCollapsed: group,
    groupEnd: () => void (indent = indent.slice(2)),
    time: (label = 'default') => void timers.set(label, now()),
    timeLog,
    timeEnd(label = 'default') {
      timeLog(label);
      timers.delete(label);
    },
  };
}

/**
 * As in browsers, an object of the bot's own class becomes a plain one, and a function cannot be copied.
 * @param {unknown} value
 * @param {Map<object, object>} copies What has been copied so far, so that cycles are kept.
 */
function deepCopy(value, copies) {
  if (typeof value === 'function' || typeof value === 'symbol') {
    throw new TypeError(`structuredClone cannot copy a ${typeof value}`);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const begin = (copy) => copies.set(value, copy).get(value);
  if (value instanceof ArrayBuffer) return begin(value.slice(0));
  if (value instanceof DataView) {
    return begin(new DataView(deepCopy(value.buffer, copies), value.byteOffset, value.byteLength));
  }
  if (ArrayBuffer.isView(value) || value instanceof Date || value instanceof RegExp) {
    return begin(new value.constructor(value));
  }
  if (value instanceof Map) {
    const copy = begin(new Map());
    value.forEach((item, key) => copy.set(deepCopy(key, copies), deepCopy(item, copies)));
    return copy;
  }
  if (value instanceof Set) {
    const copy = begin(new Set());
    value.forEach((item) => copy.add(deepCopy(item, copies)));
    return copy;
  }
  const copy = begin(Array.isArray(value) ? new Array(value.length) : {});
  for (const key of Object.keys(value)) copy[key] = deepCopy(value[key], copies);
  return copy;
}

/**
 * @param {(text: string) => void} write
 * @param {() => number} now
 */
export function install(write, now) {
  const console = makeConsole(write, now);
  const structuredClone = (value) => deepCopy(value, new Map());
  const module = { exports: {} };
  const require = (name) => {
    throw new Error(`a bot is one file, and cannot require ${show(name)}`);
  };
  Object.assign(globalThis, { console, print: console.log, structuredClone, module, exports: module.exports, require });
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
