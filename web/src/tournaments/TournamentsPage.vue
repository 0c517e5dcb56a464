<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { formatDate, t } from '../i18n';
import { get } from '../net/api';
import { usePages } from '../net/pages';
import { useTitle } from '../title';
import AppIcon from '../ui/AppIcon.vue';
import ListedLink from '../ui/ListedLink.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import type { Tournaments } from '../protocol';
import { playerName } from '../labels';
import StatusTag from './StatusTag.vue';
import { summaryOf } from './labels';

const list = useTemplateRef('list');
const pages = usePages(async (before) => {
  const { tournaments, next } = await get<Tournaments>('tournaments', { before });
  return { items: tournaments, next };
});
useTitle(() => t('shell.tournaments'));
</script>

<template>
  <div class="page">
    <div class="spread row">
      <h1>{{ t('shell.tournaments') }}</h1>
      <RouterLink class="button go" to="/tournament/new"><AppIcon name="plus" />{{ t('tournaments.new') }}</RouterLink>
    </div>
    <LoadState :loading="pages" />
    <ul v-if="pages.data?.length" ref="list" class="card ruled">
      <ListedLink
        v-for="tournament in pages.data"
        :key="tournament.id"
        :to="`/tournament/${tournament.id}`"
        :game="tournament.game"
        :title="tournament.title"
      >
        <template #tags><StatusTag :tournament /></template>
        <p>{{ summaryOf(tournament) }}</p>
        <p class="fine">
          {{ t('tournaments.entrantCount', tournament.entrant_count) }} ·
          <bdi>{{ playerName(tournament.organiser) }}</bdi> ·
          {{ formatDate(tournament.started_at ?? tournament.created_at, true) }}
        </p>
      </ListedLink>
    </ul>
    <p v-else-if="pages.data" class="card empty">{{ t('tournaments.none') }}</p>
    <MoreButton :pages :list />
  </div>
</template>
