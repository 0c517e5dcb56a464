<!-- Whom the round is waiting for, and for how long. -->
<script setup lang="ts">
import { computed } from 'vue';
import { SEATS } from '../board/position';
import { t } from '../i18n';
import { useNow } from '../ui/now';
import type { Tournament } from '../protocol';
import { playerName } from '../labels';

const LONGEST_WAIT_SECONDS = 61;
const MOST_NAMED = 5;

const { tournament } = defineProps<{ tournament: Tournament }>();

const missing = computed(() =>
  tournament.games.flatMap(({ entrants, delay }) =>
    SEATS.flatMap((seat) => {
      if (!delay?.away[seat] && !delay?.busy[seat]) return [];
      const entrant = tournament.standings.find(({ number }) => number === entrants[seat]);
      const why = t(delay.away[seat] ? 'tournaments.delay.away' : 'tournaments.delay.busy', {
        name: entrant && playerName(entrant.player),
      });
      return [{ number: entrants[seat], why, forfeitAt: Date.parse(delay.forfeit_at) }];
    }),
  ),
);
const tick = useNow(500, () => missing.value.length > 0);

/** This computer's clock may be wrong, and then there is no countdown. */
function consequence(forfeitAt: number): string {
  void tick.value;
  const seconds = Math.ceil((forfeitAt - Date.now()) / 1000);
  return seconds >= 0 && seconds <= LONGEST_WAIT_SECONDS
    ? t('tournaments.delay.left', seconds)
    : t('tournaments.delay.rule');
}
</script>

<template>
  <div v-if="missing.length" class="callout">
    <p v-for="{ number, why, forfeitAt } in missing.slice(0, MOST_NAMED)" :key="number" class="wraps">
      {{ why }} <span class="numeric">{{ consequence(forfeitAt) }}</span>
    </p>
    <p v-if="missing.length > MOST_NAMED">{{ t('tournaments.delay.more', missing.length - MOST_NAMED) }}</p>
  </div>
</template>

<style scoped>
.numeric {
  display: inline-block;
}
</style>
