/** What tournaments have to tell the player, whichever page is open. */

import { shallowReactive, watch } from 'vue';
import { sessionToken } from '../net/identity';
import { onMessage } from '../net/client';
import { playSound } from '../shell/sound';
import type { Message, TournamentEvent } from '../protocol';

/** A reminder comes every 2 s for as long as it holds. Bad news stays until it is closed. */
const SHOWN_MS: Partial<Record<TournamentEvent, number>> = {
  due: 6_000,
  waiting: 6_000,
  walkover: 15_000,
  forfeited: Infinity,
  removed: Infinity,
};

export type News = Extract<Message, { type: 'tournament' }> & { receivedAt: number; closed: boolean };

/** For each tournament, its reminder and its latest other news. */
export const news = shallowReactive(new Map<string, News>());

const reminderKey = (tournament: string) => `${tournament} reminder`;

function receive(message: Extract<Message, { type: 'tournament' }>): void {
  const isReminder = message.forfeit_in_ms != null;
  const key = isReminder ? reminderKey(message.tournament) : message.tournament;
  const before = news.get(key);
  const isRepeat = isReminder && before?.event === message.event;
  const latest = { ...message, receivedAt: performance.now(), closed: isRepeat && before.closed };
  if (!isReminder) news.delete(reminderKey(message.tournament));
  news.set(key, latest);
  if (message.event === 'due' && !isRepeat) playSound('start');
  const forget = () => news.get(key)?.receivedAt === latest.receivedAt && news.delete(key);
  const shownMs = SHOWN_MS[message.event] ?? 0;
  if (shownMs < Infinity) setTimeout(forget, shownMs);
}

onMessage((message) => {
  if (message.type === 'tournament' && message.event in SHOWN_MS) receive(message);
  else if (message.type === 'state' && message.tournament && message.seat != null && message.status === 'playing') {
    news.delete(reminderKey(message.tournament));
  }
});

watch(sessionToken, () => news.clear());
