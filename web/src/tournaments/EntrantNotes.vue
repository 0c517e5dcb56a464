<!-- What happened to the reader's entry, which they may have been away for. -->
<script setup lang="ts">
import { computed } from 'vue';
import { t } from '../i18n';
import { account } from '../net/identity';
import type { Tournament } from '../protocol';
import { isOwn } from './useTournament';

const { tournament } = defineProps<{ tournament: Tournament }>();

const missedRounds = computed(() => {
  const own = tournament.standings.find(({ player, withdrawn }) => player.id === account.value?.id && !withdrawn);
  const unplayed = tournament.games.filter(({ room, points }) => points && !room);
  const missed = unplayed.filter(({ entrants, points }) => own && points?.[entrants.indexOf(own.number)] === 0);
  return [...new Set(missed.map(({ round }) => round))];
});
</script>

<template>
  <p v-if="tournament.removed?.some(isOwn)" class="callout">{{ t('tournaments.youWereRemoved') }}</p>
  <p v-if="missedRounds.length" class="callout">
    {{ t('tournaments.youMissed', { rounds: missedRounds.join(', ') }, missedRounds.length) }}
  </p>
</template>
