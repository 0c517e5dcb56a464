/** The lobby's choices, kept while the site is open, and the requests that they make. */

import { computed, reactive } from 'vue';
import { DEFAULT_GAME, hasChoiceOfSize, isGameId } from '../games';
import { account } from '../net/identity';
import { stored } from '../stored';
import type { Level, Request, Ticket } from '../protocol';
import { chosenClock, firstClockChoice } from './clocks';

export const SIDES = ['random', 'first', 'second'] as const;

export const setup = reactive({
  game: stored('game', DEFAULT_GAME, isGameId),
  ...firstClockChoice,
  rated: false,
  size: 15,
  side: 'random' as (typeof SIDES)[number],
  listed: false,
  peopleOnly: false,
});

export const terms = computed<Ticket>(() => ({
  game: setup.game,
  clock: chosenClock(setup),
  rated: setup.rated && account.value !== null,
}));

export function queueRequest({ game, clock, rated }: Ticket): Extract<Request, { type: 'queue' }> {
  return { type: 'queue', game, clock, rated, opponents: setup.peopleOnly ? 'people' : 'any' };
}

function casualRoom({ game, clock }: Ticket): Extract<Request, { type: 'create' }> {
  const seat = ({ random: null, first: 0, second: 1 } as const)[setup.side];
  return { type: 'create', game, clock, seat, size: hasChoiceOfSize(game) ? setup.size : null };
}

export function botRequest(chosen: Ticket, level: Level): Request {
  return { ...casualRoom(chosen), opponent: { level } };
}

export function inviteRequest(chosen: Ticket): Request {
  return { ...(chosen.rated ? { type: 'create', ...chosen } : casualRoom(chosen)), public: setup.listed };
}
