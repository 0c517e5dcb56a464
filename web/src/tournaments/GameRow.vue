<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { SEATS } from '../board/position';
import SeatMark from '../board/SeatMark.vue';
import { t } from '../i18n';
import PlayerName from '../ui/PlayerName.vue';
import type { Player, TournamentGame } from '../protocol';
import { forfeitCause, resultReason } from '../labels';
import { isLive } from './useTournament';
import { pointsLabel } from './labels';

/** `players` is by entrants' numbers. With an opening rule, a pairing says who opens and not who has black. */
const { game, players } = defineProps<{
  game: TournamentGame;
  kind: string;
  players: Map<number, Player>;
  hasOpeningRule: boolean;
}>();

const seated = computed(() => game.entrants.map((number) => players.get(number)));
const to = computed(() => game.room && `/${game.result ? 'record' : 'room'}/${game.room}`);
const detail = computed(() => {
  if (!game.result) return t(game.room ? 'tournaments.watchLive' : 'tournaments.waiting');
  return [game.room ? resultReason(game.result, seated.value) : t('tournaments.unplayed'), forfeitCause(game)]
    .filter(Boolean)
    .join(': ');
});
</script>

<template>
  <li>
    <component :is="to ? RouterLink : 'div'" class="game" :to>
      <div v-for="seat in SEATS" :key="seat" class="seat">
        <SeatMark :game="kind" :seat :undecided="hasOpeningRule" />
        <PlayerName v-if="seated[seat]" :player="seated[seat]" plain hide-rating hide-version />
        <strong v-if="game.points" class="numeric" :class="game.result?.winner === seat ? 'good' : 'muted'">
          {{ pointsLabel(game.points[seat]) }}
        </strong>
      </div>
      <p class="detail fine wraps">
        {{ t('tournaments.round', { round: game.round }) }} ·
        <span :class="{ 'tag live': isLive(game) }">{{ detail }}</span>
      </p>
    </component>
  </li>
</template>

<style scoped>
.game {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px 28px;
  padding: 10px var(--gap);
  color: inherit;
  text-decoration: none;
  outline-offset: -2px;
}

a:hover {
  background: var(--surface-2);
}

.seat {
  display: flex;
  align-items: center;
  gap: 8px;
}

strong {
  margin-left: auto;
}

@media (min-width: 720px) {
  .game {
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  }

  .seat {
    grid-column: 1;
  }

  .detail {
    grid-area: 1 / 2 / 3;
    align-self: center;
  }
}
</style>
