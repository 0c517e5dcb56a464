<!-- One round's games, or one entrant's. The choice is in the address. -->
<script setup lang="ts">
import { computed } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { t } from '../i18n';
import type { Tournament } from '../protocol';
import { playerName } from '../labels';
import GameRow from './GameRow.vue';

const { tournament } = defineProps<{ tournament: Tournament }>();
const [route, router] = [useRoute(), useRouter()];

const byNumber = computed(() => new Map(tournament.standings.map(({ number, player }) => [number, player])));
const choices = computed(() =>
  [...byNumber.value]
    .map(([number, player]) => ({ number, name: playerName(player) }))
    .sort((a, b) => a.name.localeCompare(b.name)),
);

function filter(name: string) {
  return computed({
    get: () =>
      typeof route.query[name] === 'string' && /^\d+$/.test(route.query[name]) ? Number(route.query[name]) : null,
    set: (value) => void router.replace({ query: { ...route.query, [name]: value ?? undefined } }),
  });
}
const [round, entrant, opponent] = [filter('round'), filter('entrant'), filter('opponent')];
const shownRound = computed(() => round.value ?? tournament.round);

const games = computed(() =>
  tournament.games.filter((game) =>
    entrant.value === null
      ? game.round === shownRound.value
      : [entrant.value, opponent.value].every((number) => number === null || game.entrants.includes(number)),
  ),
);
const byes = computed(() =>
  tournament.standings
    .flatMap(({ number, player, byes }) => byes.map((round) => ({ number, round, name: playerName(player) })))
    .filter((bye) =>
      entrant.value === null ? bye.round === shownRound.value : bye.number === entrant.value && opponent.value === null,
    ),
);
</script>

<template>
  <div class="filters">
    <label class="field">
      {{ t('tournaments.entrant') }}
      <select v-model="entrant" class="input">
        <option :value="null">{{ t('tournaments.everyone') }}</option>
        <option v-for="{ number, name } in choices" :key="number" :value="number">{{ name }}</option>
      </select>
    </label>
    <label v-if="entrant === null" class="field">
      {{ t('tournaments.roundLabel') }}
      <select v-model="round" class="input">
        <option :value="null">{{ t('tournaments.latestRound', { round: tournament.round }) }}</option>
        <option v-for="number in tournament.round" :key="number" :value="number">
          {{ t('tournaments.round', { round: number }) }}
        </option>
      </select>
    </label>
    <label v-else class="field">
      {{ t('tournaments.opponent') }}
      <select v-model="opponent" class="input">
        <option :value="null">{{ t('tournaments.everyone') }}</option>
        <option v-for="{ number, name } in choices" :key="number" :value="number" :disabled="number === entrant">
          {{ name }}
        </option>
      </select>
    </label>
  </div>
  <ul v-if="games.length" class="card ruled" :aria-label="t('tournaments.views.games')">
    <GameRow
      v-for="(game, index) in games"
      :key="index"
      :game
      :kind="tournament.game"
      :players="byNumber"
      :has-opening-rule="Boolean(tournament.opening_rule)"
    />
  </ul>
  <p v-else class="card empty">{{ t('records.noMatches') }}</p>
  <p v-for="(bye, index) in byes" :key="index" class="muted wraps">{{ t('tournaments.bye', bye) }}</p>
</template>

<style scoped>
.filters {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 260px));
  gap: 10px;
}

ul {
  overflow: hidden;
}
</style>
