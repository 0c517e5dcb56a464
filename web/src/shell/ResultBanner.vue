<!-- How the player's game ended while they were elsewhere, and any offer of a rematch. -->
<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { t } from '../i18n';
import { dismissResult } from '../net/missedResult';
import { useOffers } from '../room/offers';
import AppIcon from '../ui/AppIcon.vue';
import { resultHeadline, resultReason } from '../labels';

const { room } = defineProps<{ room: RoomState }>();
const { theirs, theirsText, send } = useOffers(() => room);
</script>

<template>
  <section :aria-label="t('shell.gameOver')">
    <p v-if="room.result" class="words wraps" aria-live="polite">
      {{ t('shell.gameOver') }}
      <strong>{{ resultHeadline(room.result, room.players, room.seat) }}</strong>
      · {{ resultReason(room.result, room.players, room.seat) }}
    </p>
    <RouterLink class="button small" :to="`/room/${room.room}`">{{ t('shell.seeGame') }}</RouterLink>
    <button class="button quiet small" :aria-label="t('common.close')" @click="dismissResult(room.room)">
      <AppIcon name="close" />
    </button>
    <p class="offer row" aria-live="polite">
      <template v-if="theirs">
        <span class="words wraps">{{ theirsText }}</span>
        <button class="button go small" @click="send('offer', theirs)">{{ t('room.accept') }}</button>
        <button class="button small" @click="send('decline', theirs)">{{ t('room.decline') }}</button>
      </template>
    </p>
  </section>
</template>

<style scoped>
/* The words wrap, so that their buttons stay beside them. */
.words {
  flex: 1 1 0;
  max-width: max-content;
}

.offer {
  justify-content: center;
  width: 100%;
}

.offer:empty {
  position: absolute;
  width: auto;
}
</style>
