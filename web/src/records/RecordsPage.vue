<script setup lang="ts">
import { computed, ref, useTemplateRef, watchEffect } from 'vue';
import { type RouteLocationRaw, useRoute, useRouter } from 'vue-router';
import FileDrop from '../files/FileDrop.vue';
import { isGameId } from '../games';
import { t } from '../i18n';
import { get } from '../net/api';
import { session } from '../net/identity';
import { usePages } from '../net/pages';
import { useTitle } from '../title';
import AppIcon from '../ui/AppIcon.vue';
import GameFilter from '../ui/GameFilter.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import type { Records } from '../protocol';
import NameMatches from './NameMatches.vue';
import RecordList from './RecordList.vue';

const PLAYER_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const [route, router] = [useRoute(), useRouter()];
const game = computed(() => (isGameId(route.query.game) ? route.query.game : undefined));
const parameter = (name: string) =>
  computed(() => (typeof route.query[name] === 'string' ? route.query[name] : undefined));
/** An account's name or any player's id, and the part of a name that was typed to find it. */
const [player, sought] = [parameter('player'), parameter('search')];
const awaitsChoice = computed(() => Boolean(sought.value) && !player.value);
const ownId = computed(() => session.value?.player.id);
const showsOwn = computed(() => ownId.value !== undefined && player.value === ownId.value);

const list = useTemplateRef('list');
const typedPlayer = ref('');
watchEffect(() => (typedPlayer.value = showsOwn.value ? '' : (sought.value ?? player.value ?? '')));

const pages = usePages(async (before) => {
  if (awaitsChoice.value) return { items: [] };
  const { records, next } = await get<Records>('records', { game: game.value, player: player.value, before });
  return { items: records, next };
});

// The filter may be a name, and results are coloured by id.
const perspective = computed(() => {
  const name = player.value?.toLowerCase();
  const named = pages.data?.[0]?.players.find((seated) => !seated.guest && seated.name.toLowerCase() === name);
  return named?.id ?? player.value;
});

function filteredBy(change: { game?: string; player?: string; search?: string }): RouteLocationRaw {
  return { query: { game: game.value, search: sought.value, player: player.value, ...change } };
}

function search(): void {
  const typed = typedPlayer.value.trim() || undefined;
  const isId = PLAYER_ID.test(typed ?? '');
  if (typed && typed === sought.value) return;
  void router.push(filteredBy({ search: isId ? undefined : typed, player: isId ? typed : undefined }));
}

useTitle(() => t('records.title'));
</script>

<template>
  <div class="page">
    <div class="row">
      <h1>{{ t('records.title') }}</h1>
      <RouterLink
        v-if="ownId"
        class="chip"
        :class="{ chosen: showsOwn }"
        :to="filteredBy({ search: undefined, player: showsOwn ? undefined : ownId })"
        :aria-current="showsOwn"
      >
        {{ t('records.mine') }}
      </RouterLink>
      <RouterLink class="button" to="/record/open"><AppIcon name="file" />{{ t('files.open') }}</RouterLink>
      <form role="search" @submit.prevent="search">
        <input
          v-model="typedPlayer"
          class="input"
          type="search"
          autocapitalize="off"
          :aria-label="t('records.player')"
          :placeholder="t('records.player')"
          @input="typedPlayer === '' && search()"
        />
        <button class="button" :aria-label="t('records.search')"><AppIcon name="search" /></button>
      </form>
    </div>
    <GameFilter :chosen="game" :link-to="(id) => filteredBy({ game: id })" :all-label="t('records.allGames')" />
    <NameMatches v-if="sought" :search="sought" :chosen="player" />
    <template v-if="!awaitsChoice">
      <LoadState :loading="pages" />
      <RecordList v-if="pages.data?.length" ref="list" :records="pages.data" :perspective />
      <p v-else-if="pages.data" class="card empty">
        {{ t(player ? 'records.noneOfPlayer' : game ? 'records.noMatches' : 'records.none') }}
      </p>
      <MoreButton :pages :list="list?.$el" />
    </template>
    <FileDrop />
  </div>
</template>

<style scoped>
h1 {
  flex: 1000 0 auto;
}

form {
  display: flex;
  flex: 1 0 260px;
  gap: 6px;
}

.input {
  flex: 1;
  width: 0;
}
</style>
