<!-- Reminds the player of a game or a ticket that they have wandered away from. -->
<script setup lang="ts">
import { useRoute } from 'vue-router';
import { t } from '../i18n';
import { ownRoom, stopSeeking, ticket } from '../net/live';
import { notifyOf } from '../notices';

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
            : 'shell.roomWaiting',
      )
    }}
    <RouterLink class="button primary small" :to="`/room/${ownRoom.room}`">{{ t('shell.goBack') }}</RouterLink>
  </p>
  <p v-else-if="ticket && !route.path.startsWith('/pk')" class="banner row">
    {{ t('shell.seeking') }}
    <button class="button small" @click="stopSeeking().catch(notifyOf)">{{ t('common.cancel') }}</button>
  </p>
</template>

<style scoped>
.banner {
  justify-content: center;
  gap: 6px 14px;
  padding: 8px var(--gap);
  background: var(--accent-soft);
}
</style>
