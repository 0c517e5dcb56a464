<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { computed, nextTick, onMounted, ref, shallowRef, useTemplateRef, watch, type Component } from 'vue';
import { useRoute } from 'vue-router';
import { isBlocked, isSomeoneElse } from '../conduct/blocks';
import { t } from '../i18n';
import { useServerInfo } from '../net/serverInfo';
import { ask } from '../net/client';
import { account } from '../net/identity';
import { failedWith } from '../net/requestError';
import { notifyOf } from '../notices';
import AppIcon from '../ui/AppIcon.vue';
import PlayerName from '../ui/PlayerName.vue';
import UnreadChat from './UnreadChat.vue';

const NEAR_THE_END_PX = 40;

const props = defineProps<{ room: RoomState }>();
const typed = ref('');
const log = useTemplateRef('log');
const server = useServerInfo();
const excess = computed(() => [...typed.value.trim()].length - (server.data?.chat_length ?? Infinity));
const isAside = computed(() => props.room.seat == null && props.room.status === 'playing');
const route = useRoute();
const lines = computed(() => props.room.chat.filter(({ from }) => !isBlocked(from)));
const whyClosed = computed(() => {
  if (server.data?.chat === 'off') return 'chatOff';
  return server.data?.chat === 'accounts' && !account.value ? 'chatNeedsAccount' : null;
});
/** The other players and speakers, each once. */
const people = computed(() => {
  const { players, chat } = props.room;
  const everyone = [...players.flatMap((player) => player ?? []), ...chat.map(({ from }) => from)];
  return [...new Map(everyone.filter(isSomeoneElse).map((player) => [player.id, player])).values()];
});
/** The dialog for blocks and reports, while it is open. */
const dialog = shallowRef<Component>();

async function openDialog(): Promise<void> {
  dialog.value = (await import('../conduct/ConductDialog.vue')).default;
}

async function send(): Promise<void> {
  if (excess.value > 0) return;
  const text = typed.value.trim();
  typed.value = '';
  try {
    if (text) await ask({ type: 'chat', room: props.room.room, text });
  } catch (error) {
    typed.value = typed.value ? `${text} ${typed.value}` : text;
    notifyOf(failedWith(error, 'account_required') ? t('room.chatNeedsAccount') : error);
    // The server may have restarted with another rule.
    if (failedWith(error, 'account_required', 'not_allowed')) server.retry();
  }
}

function showLatest(): void {
  log.value?.scrollTo(0, log.value.scrollHeight);
}

onMounted(showLatest);
watch(
  () => props.room.chat,
  () => {
    const box = log.value;
    if (box && box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END_PX) void nextTick(showLatest);
  },
);
</script>

<template>
  <section class="chat card">
    <div class="heading spread row">
      <h2>{{ t('room.chat') }}</h2>
      <button
        v-if="people.length"
        class="button quiet small"
        aria-haspopup="dialog"
        @click="openDialog().catch(notifyOf)"
      >
        {{ t('room.blockOrReport') }}
      </button>
    </div>
    <div ref="log" class="log" role="log" tabindex="0" :aria-label="t('room.chat')">
      <p v-for="(line, index) in lines" :key="index">
        <PlayerName class="speaker" :player="line.from" hide-rating /> <bdi>{{ line.text }}</bdi>
      </p>
    </div>
    <p v-if="isAside && !whyClosed" class="note muted">{{ t('room.spectatorChat') }}</p>
    <p v-if="excess > 0" class="note bad" role="alert">{{ t('room.chatTooLong', { excess }) }}</p>
    <p v-if="whyClosed" class="closed muted">
      {{ t(`room.${whyClosed}`) }}
      <RouterLink v-if="whyClosed !== 'chatOff'" :to="{ path: '/user/account/login/', query: { next: route.path } }">{{
        t('shell.logIn')
      }}</RouterLink>
    </p>
    <form v-else @submit.prevent="send">
      <input
        v-model="typed"
        :aria-invalid="excess > 0"
        :placeholder="t('room.chatPlaceholder')"
        :aria-label="t('room.chatPlaceholder')"
        autocomplete="off"
        enterkeyhint="send"
      />
      <button class="button quiet" :aria-label="t('room.send')"><AppIcon name="send" /></button>
    </form>
    <UnreadChat :room="room.room" :log />
    <component :is="dialog" v-if="dialog" :people :room @close="dialog = undefined" />
  </section>
</template>

<style scoped>
.chat {
  display: flex;
  flex-direction: column;
  min-height: 200px;
}

.heading {
  min-height: 41px;
  padding: 0 4px 0 14px;
  border-bottom: 1px solid var(--border);
}

h2 {
  font-size: 0.92rem;
}

.log {
  flex: 1 1 0;
  padding: 8px 14px;
  overflow-y: auto;
  outline-offset: -2px;
  font-size: 0.92rem;
  overflow-wrap: anywhere;
}

/* Stacked combining marks must not spill over other lines. */
.log p {
  padding: 2px 0;
  overflow: hidden;
}

.speaker {
  color: var(--muted);
}

.note {
  padding: 4px 14px;
  font-size: 0.8rem;
}

.closed {
  padding: 10px 14px;
  border-top: 1px solid var(--border);
  font-size: 0.9rem;
}

form {
  display: flex;
  border-top: 1px solid var(--border);
}

input {
  flex: 1;
  min-width: 0;
  padding: 8px 14px;
  border: 0;
  border-radius: 0 0 0 var(--radius);
  outline-offset: -2px;
  background: none;
  font-size: 16px;
}

input::placeholder {
  color: var(--muted);
}
</style>
