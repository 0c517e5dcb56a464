/** Carries a search for an opponent over a reload. The server drops the ticket with the old page's connection. */

import type { Request } from '../protocol';
import { sessionToken } from './identity';

export type QueueRequest = Extract<Request, { type: 'queue' }>;

const KEY = 'boardwire.search';
/** Someone who comes back to the tab later than this no longer expects a game. */
const KEPT_MS = 30_000;

interface Kept {
  request: QueueRequest | null;
  token?: string;
  at: number;
}

export function saveSearch(request: QueueRequest | null): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ request, token: sessionToken.value, at: Date.now() } satisfies Kept));
  } catch {
    // Storage is blocked, so the next page will be someone else anyway.
  }
}

/** The search that this player had in this tab a moment ago. */
export function takeSavedSearch(): QueueRequest | null {
  try {
    const { request, token, at } = JSON.parse(sessionStorage.getItem(KEY) ?? '') as Kept;
    sessionStorage.removeItem(KEY);
    return token && token === sessionToken.value && Date.now() - at < KEPT_MS ? request : null;
  } catch {
    return null;
  }
}
