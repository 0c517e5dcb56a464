/** The lobby's choices, kept while the site is open, and the requests that they make. */

import { computed, reactive } from 'vue';
import { suitedRule } from '../catalogue';
import { DEFAULT_GAME, hasChoiceOfSize, isGameId } from '../games';
import { account } from '../net/identity';
import { stored } from '../stored';
import type { Level, OpeningRule, Request, Ticket } from '../protocol';
import { chosenClock, firstClockChoice } from './clocks';

export const SIDES = ['random', 'first', 'second'] as const;

export const setup = reactive({
  game: stored('game', DEFAULT_GAME, isGameId),
  ...firstClockChoice,
  openingRule: stored<OpeningRule | null>('opening-rule', null, (value) => typeof value === 'string'),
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
  opening_rule: suitedRule(setup.game, setup.openingRule),
}));

export function queueRequest({ game, clock, rated, opening_rule }: Ticket): Extract<Request, { type: 'queue' }> {
  return { type: 'queue', game, clock, rated, opening_rule, opponents: setup.peopleOnly ? 'people' : 'any' };
}

function casualRoom({ game, clock, opening_rule }: Ticket): Extract<Request, { type: 'create' }> {
  const seat = ({ random: null, first: 0, second: 1 } as const)[setup.side];
  return { type: 'create', game, clock, opening_rule, seat, size: hasChoiceOfSize(game) ? setup.size : null };
}

export function botRequest(chosen: Ticket, level: Level): Request {
  return { ...casualRoom(chosen), opponent: { level } };
}

export function inviteRequest(chosen: Ticket): Extract<Request, { type: 'create' }> {
  return { ...(chosen.rated ? { type: 'create', ...chosen } : casualRoom(chosen)), public: setup.listed };
}
