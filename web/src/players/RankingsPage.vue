<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { useRoute } from 'vue-router';
import { DEFAULT_GAME, isGameId } from '../games';
import { t } from '../i18n';
import { get } from '../net/api';
import { account } from '../net/identity';
import { usePages } from '../net/pages';
import { useTitle } from '../title';
import GameFilter from '../ui/GameFilter.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import PlaceBadge from '../ui/PlaceBadge.vue';
import PlayerName from '../ui/PlayerName.vue';
import type { Rankings } from '../protocol';
import { gameName } from '../labels';
import RatingValue from './RatingValue.vue';

const route = useRoute();
const list = useTemplateRef('list');
const game = computed(() => (isGameId(route.query.game) ? route.query.game : DEFAULT_GAME));
const pages = usePages(async (before) => {
  const { rankings, next } = await get<Rankings>(`rankings/${game.value}`, { before });
  return { items: rankings, next };
});
useTitle(() => `${t('players.rankings')} · ${gameName(game.value)}`);
</script>

<template>
  <div class="page">
    <h1>{{ t('players.rankings') }}</h1>
    <GameFilter :chosen="game" :link-to="(id) => ({ query: { game: id } })" />
    <section class="card">
      <LoadState :loading="pages" />
      <table v-if="pages.data?.length" ref="list" class="ruled-table">
        <thead>
          <tr class="caption">
            <th class="rank">{{ t('players.rank') }}</th>
            <th>{{ t('players.player') }}</th>
            <th class="figure">{{ t('players.rating') }}</th>
            <th class="figure">{{ t('players.games') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(entry, index) in pages.data" :key="index" :class="{ own: entry.player.id === account?.id }">
            <td class="rank numeric">
              <PlaceBadge :place="index + 1" />
            </td>
            <td><PlayerName :player="entry.player" hide-rating hide-version /></td>
            <td class="figure">
              <strong><RatingValue :rating="entry.rating" :provisional="entry.provisional" /></strong>
            </td>
            <td class="figure numeric muted">{{ entry.games }}</td>
          </tr>
        </tbody>
      </table>
      <p v-else-if="pages.data" class="empty">{{ t('players.noOneRanked') }}</p>
    </section>
    <MoreButton :pages :list />
    <p v-if="pages.data?.some((entry) => entry.provisional)" class="muted">{{ t('players.provisionalNote') }}</p>
  </div>
</template>

<style scoped>
th,
td {
  padding: 10px var(--gap);
  text-align: left;
}

.own {
  background: var(--accent-soft);
}

.rank {
  width: calc(40px + 2 * var(--gap));
  text-align: center;
}

.figure {
  width: calc(54px + 2 * var(--gap));
  text-align: right;
}
</style>
