import type { Refusal } from '../protocol';
import { withTimeLimit } from '../timeLimit';
import { session, sessionToken } from './identity';
import { RequestError } from './requestError';

const TIMEOUT_MS = 20_000;
/** How long each early try of a `GET` waits for its answer to begin. The last try has the usual time limit. */
const EARLY_TRIES_MS = [5_000, 5_000, 10_000];

type Query = Record<string, string | number | null | undefined>;

/** A request that hangs on a dead connection gets a new one only by being sent again, which is safe for a `GET`. */
async function fetchInTime(url: string, request: RequestInit): Promise<Response> {
  for (const limitMs of request.method === 'GET' ? EARLY_TRIES_MS : []) {
    const hung = new AbortController();
    const timer = setTimeout(() => hung.abort(), limitMs);
    try {
      return await fetch(url, { ...request, signal: withTimeLimit(hung.signal, TIMEOUT_MS) });
    } catch (error) {
      if (!hung.signal.aborted) throw error;
    } finally {
      clearTimeout(timer);
    }
  }
  return fetch(url, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

/** Calls the HTTP API as whoever is logged in. It rejects only with `RequestError`. `signal` replaces the usual time limit. */
export async function call<T = void>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<T> {
  const token = sessionToken.value;
  const isFile = body instanceof Blob;
  const type = isFile ? 'application/octet-stream' : 'application/json';
  let response: Response;
  let answer: unknown;
  try {
    response = await (signal ? fetch : fetchInTime)(`/api/${path}`, {
      method,
      headers: { 'content-type': type, ...(token && { authorization: `Bearer ${token}` }) },
      body: isFile ? body : body && JSON.stringify(body),
      signal,
    });
    answer = response.status === 204 ? undefined : await response.json();
  } catch {
    throw new RequestError();
  }
  if (response.ok) return answer as T;

  const refused = new RequestError(answer as Refusal);
  if (refused.code === 'bad_token' && token) {
    if (session.value?.token === token) session.value = null;
    // Reading needs no login, so the request is repeated without the token.
    if (method === 'GET' || isFile) return call(method, path, body, signal);
  }
  throw refused;
}

/** Empty parameters are left out. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export function get<T>(path: string, query: Query = {}): Promise<T> {
  return call('GET', withQuery(path, query));
}
