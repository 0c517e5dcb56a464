<script setup lang="ts">
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { t } from '../i18n';
import type { Tournament } from '../protocol';
import { playerName } from '../labels';
import { isLive, isOwn } from './useTournament';
import { pointsLabel } from './labels';

const { tournament } = defineProps<{ tournament: Tournament }>();
const router = useRouter();

const rows = computed(() => {
  const { standings, games } = tournament;
  // Counted here, since the server leaves its own table out of a follower's updates.
  const scores = new Map<string, number>();
  const score = (meeting: string, points: number) => scores.set(meeting, (scores.get(meeting) ?? 0) + points);
  for (const { entrants, points } of games) {
    if (!points) continue;
    const [one, other] = entrants;
    score(`${one} ${other}`, points[0]);
    score(`${other} ${one}`, points[1]);
  }
  const live = new Set(
    games.filter(isLive).flatMap(({ entrants: [one, other] }) => [`${one} ${other}`, `${other} ${one}`]),
  );
  return standings.map((entrant, row) => {
    const cells = standings.map((opponent, column) => {
      const taken = scores.get(`${entrant.number} ${opponent.number}`) ?? null;
      const given = scores.get(`${opponent.number} ${entrant.number}`) ?? 0;
      const playing = live.has(`${entrant.number} ${opponent.number}`);
      return {
        text: taken === null ? (playing ? '●' : '') : pointsLabel(taken),
        tone:
          row === column
            ? 'self'
            : playing
              ? 'playing'
              : taken === null || taken === given
                ? ''
                : taken > given
                  ? 'won'
                  : 'lost',
        title: `${playerName(entrant.player)} ${t('common.versus')} ${playerName(opponent.player)}`,
        href: `?view=games&entrant=${entrant.number}&opponent=${opponent.number}`,
      };
    });
    return { entrant, cells };
  });
});

/** One listener stands in for a router link in each of a thousand cells. */
function open(event: MouseEvent): void {
  const link = event.target instanceof HTMLAnchorElement ? event.target : null;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void router.push(link.pathname + link.search);
}
</script>

<template>
  <div class="scroller card" role="region" tabindex="0" :aria-label="t('tournaments.views.crosstable')">
    <table class="numeric" @click="open">
      <thead>
        <tr>
          <th class="who" scope="col">{{ t('tournaments.entrant') }}</th>
          <th scope="col">{{ t('tournaments.points') }}</th>
          <th v-for="({ entrant }, index) in rows" :key="index" scope="col" :title="playerName(entrant.player)">
            {{ index + 1 }}<span class="visually-hidden"> {{ playerName(entrant.player) }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ entrant, cells }, index) in rows" :key="index" :class="{ own: isOwn(entrant.player) }">
          <th class="who" scope="row">
            <a :href="`?view=games&entrant=${entrant.number}`" :title="playerName(entrant.player)">
              {{ index + 1 }}. {{ playerName(entrant.player) }}
            </a>
          </th>
          <td class="total">{{ pointsLabel(entrant.points) }}</td>
          <td v-for="({ text, tone, title, href }, column) in cells" :key="column" :class="tone">
            <a v-if="text" :href :title tabindex="-1">{{ text }}</a>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
  <p class="fine">{{ t('tournaments.aboutCrosstable') }}</p>
</template>

<style scoped>
.scroller {
  position: relative;
  justify-self: start;
  max-width: 100%;
  max-height: max(100svh - 40px, 320px);
  overflow: auto;
  isolation: isolate;
}

table {
  --cell: 24px;

  border-spacing: 0;
  font-size: 0.78rem;
  line-height: calc(var(--cell) - 1px);
  text-align: center;
  white-space: nowrap;
}

table:not(:has(tr:nth-child(13))) {
  --cell: 44px;

  font-size: 1rem;
}

th,
td {
  min-width: var(--cell);
  padding: 0;
  border: solid var(--border);
  border-width: 0 1px 1px 0;
}

th {
  position: sticky;
  background: var(--surface);
  font-weight: 600;
}

thead th {
  top: 0;
  z-index: 1;
  padding-inline: 2px;
  color: var(--muted);
}

.who {
  left: 0;
  max-width: min(220px, 40vw);
  padding-inline: 10px;
  text-align: left;
}

thead .who {
  z-index: 2;
}

a {
  display: block;
  overflow: hidden;
  color: inherit;
  text-decoration: none;
  text-overflow: ellipsis;
  outline-offset: -2px;
}

/* Cut short to fit a phone, one owner's bots would all read the same. */
@media (max-width: 719px) {
  .who a {
    width: max-content;
    max-width: calc(40vw - 20px);
    padding-block: 4px;
    font-size: 0.78rem;
    line-height: 1.2;
    white-space: normal;
    overflow-wrap: anywhere;
  }
}

td a:hover {
  box-shadow: inset 0 0 0 2px var(--accent);
}

tbody tr:hover th,
.own th,
.own .total {
  background: var(--accent-soft);
}

.total {
  padding-inline: 4px;
  font-weight: 600;
}

.self {
  background: var(--surface-3);
}

.won {
  background: var(--good-soft);
  color: var(--good);
}

.lost {
  background: var(--bad-soft);
  color: var(--bad);
}

.playing {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
