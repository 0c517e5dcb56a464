import type { Refusal } from '../wire';
import { session, sessionToken } from './identity';
import { Refused } from './refused';

const TIMEOUT_MS = 20_000;

/** Calls the HTTP API as whoever is logged in. It rejects only with `Refused`. */
export async function call<T = void>(method: string, path: string, body?: object): Promise<T> {
  const token = sessionToken.value;
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(`/api/${path}`, {
      method,
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = response.status === 204 ? undefined : await response.json();
  } catch {
    throw new Refused();
  }
  if (response.ok) return answer as T;

  const refused = new Refused(answer as Refusal);
  if (refused.code === 'bad_token' && token) {
    if (session.value?.token === token) session.value = null;
    // Whatever can be read can also be read by no one in particular.
    if (method === 'GET') return call(method, path);
  }
  throw refused;
}

/** Empty parameters are left out. */
export function get<T>(path: string, query: Record<string, string | number | null | undefined> = {}): Promise<T> {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return call('GET', given.length ? `${path}?${new URLSearchParams(given)}` : path);
}
