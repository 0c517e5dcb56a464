<script setup lang="ts">
import { t } from '../i18n';
import type { TournamentSummary } from '../protocol';

defineProps<{ tournament: TournamentSummary }>();
</script>

<template>
  <span class="tag" :class="{ live: tournament.status === 'running', open: tournament.status === 'open' }">
    {{ t(`tournaments.status.${tournament.status}`) }}
  </span>
  <span v-if="!tournament.public" class="tag">{{ t('tournaments.byInvitation') }}</span>
</template>

<style scoped>
.open {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
