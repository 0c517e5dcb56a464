<!-- Reminds the player of a game, a result or a ticket that they have wandered away from. -->
<script setup lang="ts">
import { useRoute } from 'vue-router';
import { t } from '../i18n';
import { ownRoom, leaveQueue, ticket } from '../net/live';
import { missedResult } from '../net/missedResult';
import { notifyOf } from '../notices';
import ResultBanner from './ResultBanner.vue';

const route = useRoute();
</script>

<template>
  <p v-if="ownRoom && route.params.id !== ownRoom.room" class="banner row">
    {{
      t(
        ownRoom.tournament
          ? 'shell.tournamentGame'
          : ownRoom.status === 'playing'
            ? 'shell.gameInPlay'
            : ownRoom.players.includes(null)
              ? ownRoom.reserved
                ? 'shell.invitationWaiting'
                : 'shell.roomWaiting'
              : 'shell.hostAway',
      )
    }}
    <RouterLink class="button primary small" :to="`/room/${ownRoom.room}`">{{ t('shell.goBack') }}</RouterLink>
  </p>
  <p v-else-if="ticket && !route.path.startsWith('/pk')" class="banner row">
    {{ t('shell.seeking') }}
    <button class="button small" @click="leaveQueue().catch(notifyOf)">{{ t('common.cancel') }}</button>
  </p>
  <ResultBanner
    v-else-if="missedResult && route.path !== `/room/${missedResult.room}`"
    class="banner row"
    :room="missedResult"
  />
</template>

<style scoped>
.banner {
  position: sticky;
  top: 0;
  z-index: 8;
  justify-content: center;
  gap: 6px 14px;
  padding: 8px var(--gap);
  background: var(--accent-soft);
}
</style>
