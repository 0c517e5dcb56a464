/** The rows of a ladder, and where they lead. */

import type { RouteLocationRaw } from 'vue-router';
import { t } from '../i18n';
import { account } from '../net/identity';
import type { Ladder, LadderEntry } from '../protocol';
import { playerName } from '../labels';

type Named = Pick<LadderEntry, 'bot' | 'version'>;

export const keyOf = ({ bot, version }: Named): string => `${bot} ${version}`;
export const entryName = ({ bot, name }: LadderEntry): string => playerName({ id: bot, name });
export const isOwnEntry = ({ owner }: LadderEntry): boolean => account.value !== null && owner === account.value.id;

/** Before its first game, an entry's rating is only a guess. */
export const isRated = ({ games }: LadderEntry): boolean => games > 0;

/** The entries that have a rank. The server orders the others by a guess, which must not push these down. */
export const rankedEntries = ({ entries }: Ladder): LadderEntry[] => entries.filter(isRated);

/** Each entry's rank, from 1, by `keyOf`. */
export function ranksOf(ladder: Ladder): Map<string, number> {
  return new Map(rankedEntries(ladder).map((entry, index) => [keyOf(entry), index + 1]));
}

export function ladderLink(game?: string): RouteLocationRaw {
  return { path: '/ladder/', query: { game } };
}

/** Without a version it leads to whichever is the newest. */
export function entryLink(game: string, bot: string, version?: number | null): RouteLocationRaw {
  return { path: `/ladder/${game}/bot/${bot}`, query: { version: version ?? undefined } };
}

/** With a true minus sign. */
export function numberLabel(value: number): string {
  return String(value).replace('-', '−');
}

export function rangeLabel({ low, high }: LadderEntry): string {
  return t('ladder.range', { low: numberLabel(low), high: numberLabel(high) });
}
