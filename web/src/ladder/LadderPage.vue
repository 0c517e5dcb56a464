<script setup lang="ts">
import { computed, watchEffect } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import AccountNeeded from '../account/AccountNeeded.vue';
import { useOwnBots } from '../bots/useOwnBots';
import { DEFAULT_GAME, isGameId } from '../games';
import { t } from '../i18n';
import { account } from '../net/identity';
import { usePolling } from '../net/polling';
import { useTitle } from '../title';
import AppIcon from '../ui/AppIcon.vue';
import GameFilter from '../ui/GameFilter.vue';
import LoadState from '../ui/LoadState.vue';
import type { HostedBot } from '../protocol';
import { gameName } from '../labels';
import { entryLink, entryName, isOwnEntry, isRated, ladderLink, rankedEntries } from './entries';
import EntryTable from './EntryTable.vue';
import LadderStatus from './LadderStatus.vue';
import LadderSwitch from './LadderSwitch.vue';
import { isPlaying, loadLadder } from './useLadder';

const [route, router] = [useRoute(), useRouter()];
const { bots, update } = useOwnBots();

const game = computed(() => (isGameId(route.query.game) ? route.query.game : undefined));
const live = usePolling(async () => (game.value ? loadLadder(game.value) : null), isPlaying);
const own = computed(() => bots.data?.filter((bot) => bot.game === game.value));

const newestOnly = computed({
  get: () => route.query.versions === 'newest',
  set: (only) => void router.replace({ query: { ...route.query, versions: only ? 'newest' : undefined } }),
});
const entries = computed(() =>
  live.data ? [...rankedEntries(live.data), ...live.data.entries.filter((entry) => !isRated(entry))] : [],
);

// An address without a game leads to the one that the reader writes bots for.
watchEffect(() => {
  if (route.name !== 'ladder' || game.value || !(bots.data || bots.error)) return;
  const likeliest = bots.data?.find((bot) => bot.ladder) ?? bots.data?.[0];
  void router.replace(ladderLink(likeliest?.game ?? DEFAULT_GAME));
});

function onSwitch(bot: HostedBot): void {
  update(bot);
  live.retry();
}

useTitle(() => [t('shell.ladder'), ...(game.value ? [gameName(game.value)] : [])].join(' · '));
</script>

<template>
  <div class="page">
    <h1>{{ t('ladder.heading') }}</h1>
    <p class="muted">{{ t('ladder.about') }}</p>
    <GameFilter :chosen="game" :link-to="ladderLink" />
    <LoadState v-if="!live.data" class="card" :loading="live" />
    <template v-else>
      <section v-if="own?.length" class="own card ruled" :aria-label="t('shell.myBots')">
        <LadderSwitch v-for="bot in own" :key="bot.player.id" :bot :ladder="live.data" named @change="onSwitch" />
      </section>
      <div class="spread row">
        <LadderStatus :ladder="live.data" :stale="Boolean(live.error)" />
        <label v-if="entries.some(({ newest }) => !newest)" class="check">
          <input v-model="newestOnly" type="checkbox" />{{ t('ladder.newestOnly') }}
        </label>
      </div>
      <section v-if="entries.length" class="table card">
        <EntryTable
          v-slot="{ entry }"
          :key="live.data.game"
          :ladder="live.data"
          :entries="entries.filter(({ newest }) => newest || !newestOnly)"
          :heading="t('ladder.bot')"
          :highlights="isOwnEntry"
          :aria-label="t('shell.ladder')"
        >
          <RouterLink :to="entryLink(live.data.game, entry.bot, entry.newest ? null : entry.version)">
            <bdi>{{ entryName(entry) }}</bdi>
          </RouterLink>
          <span v-if="entry.level" class="tag">{{ t('ladder.builtIn') }}</span>
          <span v-else class="tag" :title="t('common.version', { version: entry.version })">v{{ entry.version }}</span>
          <span v-if="isOwnEntry(entry)" class="visually-hidden">{{ t('ladder.yours') }}</span>
        </EntryTable>
      </section>
      <template v-if="live.data.status !== 'off'">
        <AccountNeeded v-if="!account" class="card padded" :why="t('ladder.needsAccount')" />
        <div v-else-if="own?.length === 0" class="card padded spread row">
          <p>{{ t('ladder.noBot') }}</p>
          <RouterLink class="button go" :to="{ path: '/user/mybots/new', query: { game } }">
            <AppIcon name="plus" />{{ t('bots.new') }}
          </RouterLink>
        </div>
        <LoadState v-else-if="bots.error" class="card" :loading="bots" />
      </template>
      <p class="fine">{{ t('ladder.method', { ms: live.data.cpu_ms }) }}</p>
    </template>
  </div>
</template>

<style scoped>
.own > * {
  padding: 6px var(--gap);
}

.table {
  overflow: hidden;
}
</style>
