<script setup lang="ts">
import { computed } from 'vue';
import AccountNeeded from '../account/AccountNeeded.vue';
import { catalogue } from '../catalogue';
import { t } from '../i18n';
import LadderSwitch from '../ladder/LadderSwitch.vue';
import { isPlaying, loadLadder } from '../ladder/useLadder';
import { account } from '../net/identity';
import { useLoading } from '../net/loading';
import { usePolling } from '../net/polling';
import { useTitle } from '../title';
import AppIcon from '../ui/AppIcon.vue';
import ListedLink from '../ui/ListedLink.vue';
import LoadState from '../ui/LoadState.vue';
import type { HostedBot } from '../protocol';
import { draftOf } from './drafts';
import { loadHosting, summaryOf } from './hosting';
import HostingNotes from './HostingNotes.vue';
import { useOwnBots } from './useOwnBots';

const hosting = useLoading(() => loadHosting());
const { bots, update } = useOwnBots();
const hasRoom = computed(() => hosting.data?.enabled && bots.data && bots.data.length < hosting.data.max_bots);

// A game whose file was removed has no ladder. A new array would start the polling afresh, so an equal one is kept.
const games = computed<string[]>((last) => {
  const now = catalogue.data?.filter((game) => bots.data?.some((bot) => bot.game === game)) ?? [];
  return last && String(last) === String(now) ? last : now;
});
const ladders = usePolling(
  () => Promise.all(games.value.map(loadLadder)),
  (all) => all.some((ladder) => isPlaying(ladder) && bots.data?.some((bot) => bot.ladder && bot.game === ladder.game)),
);

function onSwitch(bot: HostedBot): void {
  update(bot);
  ladders.retry();
}

useTitle(() => t('shell.myBots'));
</script>

<template>
  <div class="page">
    <div class="spread row">
      <h1>{{ t('shell.myBots') }}</h1>
      <RouterLink v-if="account && hasRoom" class="button go" to="/user/mybots/new">
        <AppIcon name="plus" />{{ t('bots.new') }}
      </RouterLink>
    </div>
    <p class="muted">{{ t('bots.about') }}</p>
    <HostingNotes v-if="hosting.data" :hosting="hosting.data" />
    <AccountNeeded v-if="!account" class="card padded" :why="t('bots.needsAccount')" />
    <template v-else>
      <LoadState :loading="bots.data ? hosting : bots" />
      <ul v-if="bots.data?.length" class="card ruled">
        <ListedLink
          v-for="bot in bots.data"
          :key="bot.player.id"
          :to="`/user/mybots/${bot.player.id}`"
          :game="bot.game"
          :title="bot.title"
        >
          <template #tags>
            <span v-if="bot.rooms.length" class="tag live">{{ t('bots.playing') }}</span>
            <span v-else-if="bot.queue" class="tag live">{{ t('bots.queued') }}</span>
            <span v-if="draftOf(bot.player.id).value" class="tag">{{ t('bots.unsaved') }}</span>
          </template>
          <p>{{ bot.description }}</p>
          <p class="fine">{{ summaryOf(bot) }}</p>
          <template v-if="games.includes(bot.game)" #controls>
            <LadderSwitch
              class="switch"
              :bot
              :ladder="ladders.data?.find(({ game }) => game === bot.game)"
              @change="onSwitch"
            />
          </template>
        </ListedLink>
      </ul>
      <p v-else-if="bots.data && hosting.data?.enabled" class="card empty">{{ t('bots.none') }}</p>
      <p v-if="bots.data?.length && hosting.data" class="fine">
        {{ t('bots.count', { count: bots.data.length, max: hosting.data.max_bots }) }}
      </p>
    </template>
  </div>
</template>

<style scoped>
.switch {
  padding: 0 var(--gap) 8px calc(var(--gap) + 62px);
}

@media (max-width: 600px) {
  .switch {
    padding-left: var(--gap);
  }
}
</style>
