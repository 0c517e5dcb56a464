<script setup lang="ts">
import { computed } from 'vue';
import { formatDate, t } from '../i18n';
import AppIcon from '../ui/AppIcon.vue';
import CopyLink from '../ui/CopyLink.vue';
import PlayerName from '../ui/PlayerName.vue';
import type { Tournament } from '../protocol';
import { isOver } from './useTournament';
import { estimateLabel } from './labels';

const { tournament } = defineProps<{ tournament: Tournament }>();

const link = computed(() => `${location.origin}/tournament/${tournament.id}`);
const facts = computed(() => {
  const { started_at, ended_at, entrant_count, estimate } = tournament;
  const all = {
    entriesPerOwner: tournament.entries_per_owner,
    cpuMs: tournament.cpu_ms,
    source: t(tournament.share_source ? 'tournaments.sourceShared' : 'tournaments.sourcePrivate'),
    openingsTerm: tournament.openings && t('tournaments.openingsUsed'),
    estimatedLength: !isOver(tournament) && entrant_count > 1 && estimateLabel(estimate),
    started: started_at && formatDate(started_at, true),
    ended: ended_at && formatDate(ended_at, true),
  };
  return Object.entries(all).filter(([, value]) => value);
});
</script>

<template>
  <section v-if="tournament.status === 'open'" class="card padded stack">
    <h2>{{ t('tournaments.invite') }}</h2>
    <CopyLink :link :label="t('room.inviteLink')">{{ t('tournaments.inviteHint') }}</CopyLink>
  </section>
  <section class="card padded stack">
    <h2>{{ t('tournaments.terms') }}</h2>
    <dl>
      <dt>{{ t('tournaments.organiser') }}</dt>
      <dd><PlayerName :player="tournament.organiser" hide-rating /></dd>
      <template v-for="[name, value] in facts" :key="name">
        <dt>{{ t(`tournaments.${name}`) }}</dt>
        <dd>{{ value }}</dd>
      </template>
    </dl>
    <p v-if="tournament.opening_rule" class="fine">{{ t(`opening.about.${tournament.opening_rule}`) }}</p>
    <div v-if="tournament.round" class="row">
      <a
        v-for="table in ['standings', 'games']"
        :key="table"
        class="button small"
        :href="`/api/tournaments/${tournament.id}/csv?table=${table}`"
        :download="`${tournament.id}-${table}.csv`"
      >
        <AppIcon name="download" />{{ t(`tournaments.csv.${table}`) }}
      </a>
    </div>
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 6px 14px;
  font-size: 0.9rem;
}

dt {
  color: var(--muted);
}
</style>
