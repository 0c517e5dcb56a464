<script setup lang="ts">
import { computed } from 'vue';
import AccountNeeded from '../account/AccountNeeded.vue';
import { t } from '../i18n';
import { get } from '../net/api';
import { account } from '../net/identity';
import { useLoading } from '../net/loading';
import { useTitle } from '../title';
import AppIcon from '../ui/AppIcon.vue';
import ListedLink from '../ui/ListedLink.vue';
import LoadState from '../ui/LoadState.vue';
import type { HostedBots } from '../protocol';
import { draftOf } from './drafts';
import { loadHosting, summaryOf } from './hosting';
import HostingNotes from './HostingNotes.vue';

const accountId = computed(() => account.value?.id);
const hosting = useLoading(() => loadHosting());
const bots = useLoading(async () => (accountId.value ? (await get<HostedBots>('bots')).bots : []));
const hasRoom = computed(() => hosting.data?.enabled && bots.data && bots.data.length < hosting.data.max_bots);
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
        </ListedLink>
      </ul>
      <p v-else-if="bots.data && hosting.data?.enabled" class="card empty">{{ t('bots.none') }}</p>
      <p v-if="bots.data?.length && hosting.data" class="fine">
        {{ t('bots.count', { count: bots.data.length, max: hosting.data.max_bots }) }}
      </p>
    </template>
  </div>
</template>
