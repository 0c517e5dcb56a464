<!-- One entry's results against each opponent that it has met. -->
<script setup lang="ts">
import { t } from '../i18n';
import PlayerName from '../ui/PlayerName.vue';
import type { HeadToHead } from '../protocol';
import { entryLink, keyOf } from './entries';

const RESULTS = ['wins', 'draws', 'losses'] as const;

defineProps<{ game: string; opponents: HeadToHead[] }>();
</script>

<template>
  <table v-if="opponents.length" class="ruled-table" :aria-label="t('ladder.headToHead')">
    <thead>
      <tr class="muted">
        <th class="who">{{ t('bots.opponent') }}</th>
        <th v-for="result in RESULTS" :key="result">{{ t(`ladder.${result}`) }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="met in opponents" :key="keyOf({ bot: met.opponent.id, version: met.opponent.version ?? null })">
        <td class="who">
          <RouterLink :to="entryLink(game, met.opponent.id, met.opponent.version)">
            <PlayerName :player="{ ...met.opponent, bot: false }" plain />
          </RouterLink>
          <abbr v-if="met.repeated" class="muted" :title="t('ladder.repeated')"> *</abbr>
          <div class="shares" aria-hidden="true">
            <span v-for="result in RESULTS" :key="result" :class="result" :style="{ flexGrow: met[result] }" />
          </div>
        </td>
        <td v-for="result in RESULTS" :key="result" class="numeric" :class="{ muted: !met[result] }">
          {{ met[result] }}
        </td>
      </tr>
    </tbody>
  </table>
  <p v-else class="muted">{{ t('ladder.noGames') }}</p>
  <p v-if="opponents.some(({ repeated }) => repeated)" class="fine">* {{ t('ladder.repeated') }}</p>
</template>

<style scoped>
th,
td {
  width: 48px;
  padding-block: 7px;
  text-align: right;
}

th {
  font-size: 0.8rem;
  font-weight: 500;
}

.who {
  width: auto;
  text-align: left;
}

a {
  display: inline-flex;
  max-width: calc(100% - 14px);
  color: inherit;
  text-decoration: none;
}

.player {
  flex-wrap: wrap;
  row-gap: 0;
}

a:hover {
  color: var(--accent);
}

abbr {
  text-decoration: none;
}

.shares {
  display: flex;
  height: 5px;
  margin-top: 3px;
  border-radius: 3px;
  overflow: hidden;
}

.wins {
  background: var(--good-fill);
}

.draws {
  background: var(--field-border);
}

.losses {
  background: var(--bad-fill);
}
</style>
