/** Aborts when `signal` does, or after `ms`. `AbortSignal.any` would do this, but Safari before 17.4 lacks it. */
export function withTimeLimit(signal: AbortSignal, ms: number): AbortSignal {
  if (signal.aborted) return signal;
  const limited = new AbortController();
  signal.addEventListener('abort', () => limited.abort(), { signal: limited.signal });
  setTimeout(() => limited.abort(), ms);
  return limited.signal;
}
