<script setup lang="ts">
import { computed } from 'vue';
import { invitations, invitationText } from '../challenges/invitations';
import { t } from '../i18n';
import { account, session } from '../net/identity';
import { ticket } from '../net/live';
import PlayerName from '../ui/PlayerName.vue';
import type { Rooms, RoomSummary, Ticket } from '../protocol';
import ListedGame from './ListedGame.vue';

const props = defineProps<{ listing: Rooms }>();
defineEmits<{ find: [terms: Ticket]; join: [room: string] }>();

const open = computed(() =>
  props.listing.rooms.filter((room) => room.status === 'waiting' && room.players.includes(null)),
);
const live = computed(() => props.listing.rooms.filter((room) => room.status === 'playing'));

function keyOf({ game, clock, rated, opening_rule }: Ticket): string {
  return JSON.stringify([game, clock, rated, opening_rule]);
}

function isOwn(room: RoomSummary): boolean {
  return room.players.some((player) => player && player.id === session.value?.player.id);
}
</script>

<template>
  <section class="card">
    <h2>{{ t('lobby.waitingPlayers') }}</h2>
    <ul v-if="invitations.length || listing.queues.length || open.length">
      <ListedGame v-for="invitation in invitations" :key="invitation.room" :terms="invitation">
        <p class="wraps">
          <strong>{{ invitationText(invitation) }}</strong>
          {{ ' ' }}<span v-if="invitation.opponent.guest" class="tag">{{ t('common.guest') }}</span>
        </p>
        <template #action>
          <RouterLink class="button go small" :to="`/room/${invitation.room}`">{{ t('invitation.answer') }}</RouterLink>
        </template>
      </ListedGame>
      <ListedGame v-for="queue in listing.queues" :key="keyOf(queue)" :terms="queue">
        <strong>{{ t('lobby.waitingHere', { count: queue.waiting }) }}</strong>
        <template #action>
          <span v-if="ticket && keyOf(ticket) === keyOf(queue)" class="tag">{{ t('lobby.you') }}</span>
          <RouterLink v-else-if="queue.rated && !account" class="button small" to="/user/account/login/">{{
            t('shell.logIn')
          }}</RouterLink>
          <button v-else class="button go small" @click="$emit('find', queue)">{{ t('lobby.play') }}</button>
        </template>
      </ListedGame>
      <ListedGame v-for="room in open" :key="room.room" :terms="room">
        <template v-for="(player, seat) in room.players" :key="seat"><PlayerName v-if="player" :player /></template>
        <template #action>
          <span v-if="isOwn(room)" class="tag">{{ t('lobby.you') }}</span>
          <RouterLink v-else-if="room.rated && !account" class="button small" to="/user/account/login/">{{
            t('shell.logIn')
          }}</RouterLink>
          <button v-else class="button go small" @click="$emit('join', room.room)">{{ t('lobby.join') }}</button>
        </template>
      </ListedGame>
    </ul>
    <p v-else class="empty">{{ t('lobby.noOneWaiting') }}</p>
  </section>

  <section class="card">
    <h2>{{ t('lobby.liveGames') }}</h2>
    <ul v-if="live.length">
      <ListedGame v-for="room in live" :key="room.room" :terms="room">
        <template v-for="(player, seat) in room.players" :key="seat"><PlayerName v-if="player" :player /></template>
        <template #action>
          <RouterLink class="button small" :to="`/room/${room.room}`">{{ t('lobby.watch') }}</RouterLink>
        </template>
      </ListedGame>
    </ul>
    <p v-else class="empty">{{ t('lobby.noLiveGames') }}</p>
  </section>
</template>

<style scoped>
h2 {
  padding: 12px 16px;
  border-bottom: 1px solid var(--border);
}

ul {
  max-height: 420px;
  overflow-y: auto;
}
</style>
