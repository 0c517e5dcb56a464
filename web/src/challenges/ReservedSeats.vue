<!-- What a waiting room with reserved seats says to the one who waits, to the one who is invited, and to anyone else. -->
<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import { t } from '../i18n';
import { gameName, playerName, termsLabel } from '../labels';
import { account, session } from '../net/identity';
import { challengedIn, invitationText, isInvited } from './invitations';

const { room } = defineProps<{ room: RoomState }>();
defineEmits<{ accept: []; leave: [] }>();
const route = useRoute();

const players = computed(() => room.players.flatMap((seated, seat) => seated ?? room.reserved?.[seat] ?? []));
const opponent = computed(() => players.value.find(({ id }) => id !== session.value?.player.id));
const challenge = computed(() => challengedIn(room) !== null);
</script>

<template>
  <template v-if="opponent && room.seat != null">
    <h2>{{ t('invitation.waitingFor', { name: playerName(opponent) }) }}</h2>
    <p>{{ gameName(room.game) }} · {{ termsLabel(room) }}</p>
    <p class="muted">{{ t('invitation.waitingDetail') }}</p>
    <button class="button" @click="$emit('leave')">{{ t(challenge ? 'common.cancel' : 'invitation.callOff') }}</button>
  </template>
  <template v-else-if="opponent && isInvited(room)">
    <h2>{{ invitationText({ challenge, opponent }) }}</h2>
    <p>{{ gameName(room.game) }} · {{ termsLabel(room) }}</p>
    <p v-if="challenge && !room.connected.includes(true)" class="callout">{{ t('room.hostAwayNow') }}</p>
    <button class="button go" @click="$emit('accept')">{{ t('room.accept') }}</button>
    <button class="button" @click="$emit('leave')">{{ t('room.decline') }}</button>
  </template>
  <template v-else>
    <h2>{{ t('invitation.reserved') }}</h2>
    <p class="muted">{{ t('invitation.reservedFor', players.map(playerName)) }}</p>
    <RouterLink v-if="!account" class="button" :to="{ path: '/user/account/login/', query: { next: route.path } }">
      {{ t('invitation.logIn') }}
    </RouterLink>
  </template>
</template>

<style scoped>
h2 {
  font-size: 1.25rem;
}
</style>
