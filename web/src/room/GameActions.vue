<script setup lang="ts">
import { computed, onScopeDispose, ref, watch } from 'vue';
import { familyOf } from '../board/position';
import { t } from '../i18n';
import type { RoomView } from '../net/roomView';
import { ask, onMessage } from '../net/socket';
import { notifyOf } from '../notices';
import AppIcon from '../ui/AppIcon.vue';
import type { Offer } from '../wire';
import { playerName } from '../words';

const props = defineProps<{ room: RoomView }>();

const confirming = ref(false);
const declined = ref<Offer | null>(null);
const theirOffer = computed(() => props.room.offers.find(({ seat }) => seat !== props.room.seat));
const haveOffered = computed(() => props.room.offers.some(({ seat }) => seat === props.room.seat));
const justBegun = computed(() => props.room.turn < (familyOf(props.room.game) === 'snake' ? 1 : 2));
const wouldAbort = computed(() => justBegun.value && !props.room.tournament);
const offerText = computed(() => {
  const maker = theirOffer.value && props.room.players[theirOffer.value.seat];
  return maker ? t(`room.offers.${theirOffer.value?.offer}`, { name: playerName(maker) }) : '';
});

function resign(): void {
  ask({ type: 'resign', room: props.room.room }).catch(notifyOf);
}

function answer(type: 'offer' | 'decline', offer: Offer): void {
  declined.value = null;
  ask({ type, room: props.room.room, offer }).catch(notifyOf);
}

onScopeDispose(
  onMessage((message) => {
    const mine = message.type === 'declined' && message.room === props.room.room && message.seat === props.room.seat;
    if (mine) declined.value = message.offer;
    else if (message.type === 'moved' || message.type === 'ended') declined.value = null;
  }),
);
watch(
  () => props.room.status,
  () => (confirming.value = false),
);
</script>

<template>
  <div class="actions">
    <p class="news" aria-live="polite">{{ offerText || (declined ? t(`room.${declined}Declined`) : '') }}</p>
    <template v-if="theirOffer && room.seat != null">
      <button class="button go" @click="answer('offer', theirOffer.offer)">{{ t('room.accept') }}</button>
      <button class="button" @click="answer('decline', theirOffer.offer)">{{ t('room.decline') }}</button>
    </template>

    <template v-if="room.status === 'finished' && room.tournament">
      <RouterLink class="wide button primary" :to="`/tournament/${room.tournament}`">
        <AppIcon name="trophy" />{{ t('room.toTournament') }}
      </RouterLink>
      <RouterLink class="wide button" :to="`/record/${room.room}`">{{ t('room.replay') }}</RouterLink>
    </template>
    <template v-else-if="room.status === 'finished'">
      <RouterLink v-if="room.next_room" class="wide button primary" :to="`/room/${room.next_room}`">{{
        t('room.toRematch')
      }}</RouterLink>
      <button
        v-else-if="room.seat != null && !theirOffer"
        class="wide button primary"
        :disabled="haveOffered"
        @click="answer('offer', 'rematch')"
      >
        {{ t(haveOffered ? 'room.rematchOffered' : 'room.rematch') }}
      </button>
      <RouterLink class="button" to="/pk/">{{ t('room.newGame') }}</RouterLink>
      <RouterLink class="button" :to="`/record/${room.room}`">{{ t('room.replay') }}</RouterLink>
    </template>
    <template v-else-if="room.seat != null && !theirOffer">
      <button v-if="confirming" class="button danger" @click="resign">{{ t('room.confirmResign') }}</button>
      <button v-else class="button" :disabled="haveOffered || justBegun" @click="answer('offer', 'draw')">
        <AppIcon name="draw" />{{ t(haveOffered ? 'room.drawOffered' : 'room.offerDraw') }}
      </button>
      <button v-if="wouldAbort" class="button" @click="resign"><AppIcon name="close" />{{ t('room.abort') }}</button>
      <button v-else class="button" @click="confirming = !confirming">
        <AppIcon v-if="!confirming" name="flag" />{{ t(confirming ? 'common.cancel' : 'room.resign') }}
      </button>
    </template>
  </div>
</template>

<style scoped>
.actions {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px;
}

.button {
  gap: 6px;
  padding-inline: 6px;
  white-space: nowrap;
}

.news,
.wide {
  grid-column: 1 / -1;
}

.news {
  color: var(--accent);
  font-weight: 500;
  text-align: center;
  overflow-wrap: anywhere;
}

.news:empty {
  position: absolute;
}
</style>
