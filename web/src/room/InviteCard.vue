<!-- Covers the board of a waiting room: the link for its host, and the way in for whoever follows that link. -->
<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { computed } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { accept } from '../challenges/invitations';
import ReservedSeats from '../challenges/ReservedSeats.vue';
import { t } from '../i18n';
import GuestName from '../lobby/GuestName.vue';
import { account } from '../net/identity';
import { ask } from '../net/client';
import { joinRoom } from '../net/live';
import { useAction } from '../ui/action';
import CopyLink from '../ui/CopyLink.vue';
import ErrorNote from '../ui/ErrorNote.vue';
import { gameName, playerName, termsLabel } from '../labels';
import { clockText } from './clockText';
import { useCountdown } from './useCountdown';

const props = defineProps<{ room: RoomState }>();
const [route, router, action] = [useRoute(), useRouter(), useAction()];

const link = computed(() => `${location.origin}/room/${props.room.room}`);
const host = computed(() => (props.room.players.includes(null) ? props.room.players.find(Boolean) : null));
const live = useCountdown(
  () => props.room,
  500,
  () => props.room.forfeit_in_ms.some((ms) => ms !== null),
);
const timeLeft = computed(() => {
  const closesInMs = live.value.forfeit_in_ms.find((ms) => ms !== null);
  return closesInMs !== undefined && clockText(closesInMs);
});

async function leave(): Promise<void> {
  await ask({ type: 'leave', room: props.room.room });
  await router.push('/pk/');
}
</script>

<template>
  <div class="veil">
    <section class="invite card padded stack">
      <ReservedSeats
        v-if="room.reserved && room.players.includes(null)"
        :room
        @accept="action.run(() => accept(room.room))"
        @leave="action.run(leave)"
      />
      <template v-else-if="!host">
        <h2>{{ t('room.hostAway') }}</h2>
        <p class="muted">{{ t('room.startsOnReturn') }}</p>
        <p v-if="timeLeft" class="numeric" role="timer">{{ t('room.closesIn', { timeLeft }) }}</p>
        <button v-if="room.seat != null" class="button" @click="action.run(leave)">{{ t('room.leave') }}</button>
      </template>
      <template v-else-if="room.seat != null">
        <h2>{{ t('room.inviteHeading') }}</h2>
        <p class="muted">{{ t('room.inviteDetail') }}</p>
        <CopyLink :link :label="t('room.inviteLink')">
          {{ t('room.terminalHint') }} <code>boardwire join {{ link }}</code>
        </CopyLink>
        <button class="button" @click="action.run(leave)">{{ t('common.cancel') }}</button>
      </template>
      <template v-else>
        <h2>{{ t('room.invitedBy', { name: playerName(host) }) }}</h2>
        <p class="muted">{{ gameName(room.game) }} · {{ termsLabel(room) }}</p>
        <p v-if="!room.connected.includes(true)" class="callout">{{ t('room.hostAwayNow') }}</p>
        <RouterLink
          v-if="room.rated && !account"
          class="button primary"
          :to="{ path: '/user/account/login/', query: { next: route.path } }"
        >
          {{ t('room.logInToJoin') }}
        </RouterLink>
        <template v-else>
          <button class="join button go" @click="action.run(() => joinRoom(room.room))">
            {{ t('room.join') }}
          </button>
          <GuestName v-if="!account" />
        </template>
      </template>
      <ErrorNote :error="action.error" />
    </section>
  </div>
</template>

<style scoped>
.veil {
  position: absolute;
  inset: 0;
  z-index: 2;
  display: grid;
  place-items: center;
  padding: 12px;
  background: color-mix(in srgb, var(--page) 55%, transparent);
}

.invite {
  gap: 12px;
  width: min(100%, 420px);
  text-align: center;
  overflow-wrap: anywhere;
}

h2 {
  font-size: 1.25rem;
}

.join {
  min-height: 52px;
  font-size: 1.1rem;
}

@media (max-height: 700px) and (orientation: portrait), (max-height: 500px) {
  .veil {
    padding: 0;
  }

  .invite.card {
    gap: 6px;
    padding: 10px;
  }
}
</style>
