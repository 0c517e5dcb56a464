<script setup lang="ts">
import { computed } from 'vue';
import GameIcon from '../board/GameIcon.vue';
import { t } from '../i18n';
import AppIcon from '../ui/AppIcon.vue';
import type { Tournament } from '../protocol';
import { playerName } from '../labels';
import StatusTag from './StatusTag.vue';
import { summaryOf } from './labels';

const MOST_WINNERS_NAMED = 3;

const { tournament } = defineProps<{ tournament: Tournament }>();

const played = computed(() => tournament.games.filter((game) => game.result).length);
const outcome = computed(() => {
  const winners = tournament.standings.filter(({ number }) => tournament.winners?.includes(number));
  const names = winners.map(({ player }) => playerName(player));
  if (names.length > MOST_WINNERS_NAMED) return t('tournaments.manyWinners', { count: names.length });
  return t(names.length === 1 ? 'tournaments.winner' : 'tournaments.winners', { names: names.join(', ') });
});
</script>

<template>
  <section class="card padded">
    <GameIcon :game="tournament.game" />
    <div class="wraps">
      <div class="row">
        <h1 class="wraps">
          <bdi>{{ tournament.title }}</bdi>
        </h1>
        <StatusTag :tournament />
      </div>
      <p class="muted">{{ summaryOf(tournament) }}</p>
    </div>
    <div class="progress wraps" role="status">
      <template v-if="tournament.status === 'running'">
        <strong>{{ t('tournaments.roundOf', { round: tournament.round, rounds: tournament.estimate.rounds }) }}</strong>
        <progress :value="played" :max="tournament.estimate.games" aria-hidden="true" />
      </template>
      <strong v-else-if="tournament.winners?.length" class="winner"><AppIcon name="trophy" />{{ outcome }}</strong>
      <span v-else-if="tournament.winners" class="muted">{{ t('tournaments.noWinner') }}</span>
    </div>
  </section>
</template>

<style scoped>
section {
  display: grid;
  grid-template-columns: 56px minmax(0, 1fr);
  align-items: center;
  gap: 10px 16px;
}

.row {
  row-gap: 0;
}

.progress {
  display: grid;
  grid-column: 1 / -1;
}

.progress:empty {
  position: absolute;
}

progress {
  width: 100%;
  accent-color: var(--good-fill);
}

.winner {
  display: flex;
  align-items: center;
  gap: 10px;
  color: var(--warn);
  font-size: 1.15rem;
}

@media (min-width: 1000px) {
  section {
    grid-template-columns: 56px minmax(0, 1fr) 308px;
  }

  .progress {
    grid-column: auto;
  }
}
</style>
