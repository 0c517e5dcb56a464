<script setup lang="ts">
import { useRouter } from 'vue-router';
import { catalogue } from '../catalogue';
import { t } from '../i18n';
import { account } from '../net/identity';
import { joinQueue, joinRoom, leaveQueue, ticket } from '../net/live';
import { ask } from '../net/client';
import { notifyOf } from '../notices';
import { useTitle } from '../title';
import { useAction } from '../ui/action';
import ErrorNote from '../ui/ErrorNote.vue';
import LoadState from '../ui/LoadState.vue';
import type { Request, Ticket } from '../protocol';
import GuestName from './GuestName.vue';
import { useListing } from './listing';
import NewGame from './NewGame.vue';
import RoomLists from './RoomLists.vue';
import QueueCard from './QueueCard.vue';
import { botRequest, inviteRequest, queueRequest, terms } from './setup';

const router = useRouter();
const action = useAction();
const { listing, error: listingError } = useListing();
useTitle(() => t(ticket.value ? 'lobby.seeking' : 'lobby.title'));

function find(wanted: Ticket): Promise<void> {
  return action.run(() => joinQueue(queueRequest(wanted)));
}

function enter(request: Request): Promise<void> {
  return action.run(async () => {
    const answer = await ask(request);
    if (answer.type === 'state') await router.push(`/room/${answer.room}`);
  });
}

function join(room: string): Promise<void> {
  return action.run(() => joinRoom(room).then(() => router.push(`/room/${room}`)));
}
</script>

<template>
  <div class="lobby page">
    <h1 class="visually-hidden">{{ t('lobby.title') }}</h1>
    <div class="stack">
      <QueueCard
        v-if="ticket"
        :ticket
        @cancel="leaveQueue().catch(notifyOf)"
        @bot="enter(botRequest(ticket, $event))"
      />
      <LoadState v-else-if="!catalogue.data" class="card" :loading="catalogue" />
      <NewGame
        v-else
        :queues="listing?.queues ?? []"
        @find="find(terms)"
        @bot="enter(botRequest(terms, $event))"
        @invite="enter(inviteRequest(terms))"
      />
      <ErrorNote :error="action.error" />
      <GuestName v-if="!account && !ticket" />
    </div>
    <div class="stack">
      <ErrorNote :error="listingError" />
      <RoomLists v-if="listing" :listing @find="find" @join="join" />
    </div>
  </div>
</template>

<style scoped>
.lobby {
  max-width: 1180px;
}

@media (min-width: 960px) {
  .lobby {
    grid-template-columns: minmax(0, 1fr) 360px;
    padding-top: 28px;
  }
}
</style>
