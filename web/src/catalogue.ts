/** The games that the server offers. Its operator can add, change and remove game files while a page is open. */

import { onScopeDispose, shallowReactive, watch } from 'vue';
import { BUILT_IN_GAMES, OPENING_RULES } from './games';
import { get } from './net/api';
import { connection } from './net/client';
import type { GameInfo, Games, Level, OpeningRule } from './protocol';

const REFRESH_MS = 10_000;
const RETRY_MS = 3_000;
const JUST_NOW_MS = 500;

/** Beyond this many, a tile or a chip for each game would fill the page. */
export const MANY_GAMES = 12;

/** `data` has the ids of the games on offer: the built-in ones, and then the files. */
export const catalogue = shallowReactive({ data: null as string[] | null, error: null as unknown, retry: refresh });

/** Keeps a game that is removed, since it may still be in play. */
const described = shallowReactive(new Map<string, GameInfo>());
const sought = new Set<string>();
let loading = false;
let loadedAt = -Infinity;
let retry: ReturnType<typeof setTimeout> | undefined;

async function refresh(): Promise<void> {
  if (loading) return;
  loading = true;
  clearTimeout(retry);
  try {
    const { games } = await get<Games>('games');
    for (const info of games) {
      if (JSON.stringify(info) !== JSON.stringify(described.get(info.game))) described.set(info.game, info);
    }
    const ids = games.map(({ game }) => game);
    catalogue.data = [...new Set([...BUILT_IN_GAMES.filter((game) => ids.includes(game)), ...ids])];
    catalogue.error = null;
    loadedAt = performance.now();
  } catch (error) {
    if (catalogue.data) return;
    catalogue.error = error;
    retry = setTimeout(() => void refresh(), RETRY_MS);
  } finally {
    loading = false;
  }
}

/** A game that the page has not heard of may be new, so the first mention of one asks for the list again. */
export function gameInfo(game: string): GameInfo | undefined {
  if (!described.has(game) && !sought.has(game)) {
    sought.add(game);
    void refresh();
  }
  return described.get(game);
}

/** The built-in bots that can play this game. */
export function levelsOf(game: string): Level[] {
  return gameInfo(game)?.levels ?? [];
}

export function openingRulesOf(game: string): OpeningRule[] {
  return OPENING_RULES.filter((rule) => gameInfo(game)?.opening_rules?.includes(rule));
}

/** The rule that was chosen, perhaps for another game, if this one has it. */
export function suitedRule(game: string, wanted: OpeningRule | null): OpeningRule | undefined {
  return openingRulesOf(game).find((rule) => rule === wanted);
}

/** Keeps the list current while the calling page is in view. An author comes back to it straight from their editor. */
export function useFreshCatalogue(): void {
  const timer = setInterval(() => document.hidden || void refresh(), REFRESH_MS);
  addEventListener('focus', refresh);
  onScopeDispose(() => {
    clearInterval(timer);
    removeEventListener('focus', refresh);
  });
  // The lobby shows its games the moment that they have loaded.
  if (performance.now() - loadedAt > JUST_NOW_MS) void refresh();
}

// The server may have restarted with other files.
watch(connection, (now, before) => now === 'online' && before === 'reconnecting' && refresh());
void refresh();
