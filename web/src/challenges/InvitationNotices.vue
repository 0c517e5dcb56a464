<!-- The player's invitations, and the refusal of their own challenge. A room's page tells of its own. -->
<script setup lang="ts">
import { computed, watchEffect } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { t } from '../i18n';
import { gameName, termsLabel } from '../labels';
import { ownRoom } from '../net/live';
import { notifyOf } from '../notices';
import NewsCard from '../ui/NewsCard.vue';
import { accept, announced, decline, declined, declinedText, invitationText, putOff } from './invitations';

const MOST_SHOWN = 3;

const [route, router] = [useRoute(), useRouter()];
const isOpen = (room: string) => route.path === `/room/${room}`;
const shown = computed(() => announced.value.filter(({ room }) => !isOpen(room)).slice(0, MOST_SHOWN));

async function go(room: string): Promise<void> {
  if (await accept(room)) await router.push(`/room/${room}`);
}

watchEffect(() => {
  if (declined.value && isOpen(declined.value.room)) declined.value = null;
});
</script>

<template>
  <NewsCard v-for="it in shown" :key="it.room" :label="invitationText(it)" @close="putOff.add(it.room)">
    <RouterLink :to="`/room/${it.room}`">{{ invitationText(it) }}</RouterLink>
    <span v-if="it.opponent.guest" class="tag">{{ t('common.guest') }}</span>
    <span v-else-if="it.opponent.bot" class="tag">{{ t('common.bot') }}</span>
    <template #actions>
      <span class="terms wraps">{{ gameName(it.game) }} · {{ termsLabel(it) }}</span>
      <button v-if="ownRoom?.status === 'playing'" class="button small" disabled>
        {{ t('invitation.afterGame') }}
      </button>
      <button v-else class="button go small" @click="go(it.room).catch(notifyOf)">{{ t('room.accept') }}</button>
      <button class="button small" @click="decline(it.room).catch(notifyOf)">{{ t('room.decline') }}</button>
    </template>
  </NewsCard>
  <NewsCard v-if="declined" :label="declinedText(declined)" @close="declined = null">
    {{ declinedText(declined) }}
  </NewsCard>
</template>

<style scoped>
a {
  font-weight: 600;
}

.tag {
  margin-left: 6px;
}

.terms {
  flex: 1 1 100%;
}

.button {
  flex: auto;
}

@media (max-width: 719px), (max-height: 500px) {
  .terms {
    flex-basis: 0;
  }

  .button.small {
    flex: none;
  }
}
</style>
