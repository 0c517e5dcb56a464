<script setup lang="ts">
import { watch } from 'vue';
import { useRouter } from 'vue-router';
import { declinedText } from '../challenges/invitations';
import { t } from '../i18n';
import { useResultShown } from '../net/missedResult';
import { failedWith } from '../net/requestError';
import NotFoundPage from '../shell/NotFoundPage.vue';
import { errorText } from '../labels';
import { useRoom } from './useRoom';
import RoomTable from './RoomTable.vue';

const props = defineProps<{ id: string }>();
const router = useRouter();
const { room, error } = useRoom(props.id);
useResultShown(() => room.value);

// A code typed in capitals names the same room, under its proper address.
watch(
  () => room.value?.room,
  (id) => id && id !== props.id && router.replace(`/room/${id}`),
);

// Everyone here when a rematch begins goes along to it.
watch(room, (now, before) => {
  if (now?.next_room && before && !before.next_room) void router.push(`/room/${now.next_room}`);
});
</script>

<template>
  <NotFoundPage
    v-if="room?.cancelled && room.forfeit_code === 'declined'"
    :heading="declinedText(room)"
    :detail="t('invitation.nothingCounts')"
  />
  <!-- The server forgets an invitation that led to no game, so a later visitor's cannot be told from a mistyped one. -->
  <NotFoundPage
    v-else-if="room?.cancelled || failedWith(error, 'no_such_room')"
    :heading="t('room.closedHeading')"
    :detail="t(room ? 'room.closed' : 'room.unknown')"
  />
  <RoomTable v-else-if="room" :room />
  <p v-else class="empty" role="status">{{ error ? errorText(error) : t('common.loading') }}</p>
</template>
