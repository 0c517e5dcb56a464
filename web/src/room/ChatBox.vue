<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { computed, nextTick, onMounted, ref, useTemplateRef, watch } from 'vue';
import { t } from '../i18n';
import { useServerInfo } from '../net/serverInfo';
import { ask } from '../net/client';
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

async function send(): Promise<void> {
  if (excess.value > 0) return;
  const text = typed.value.trim();
  typed.value = '';
  try {
    if (text) await ask({ type: 'chat', room: props.room.room, text });
  } catch (error) {
    typed.value = typed.value ? `${text} ${typed.value}` : text;
    notifyOf(error);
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
    <h2>{{ t('room.chat') }}</h2>
    <div ref="log" class="log" role="log" tabindex="0" :aria-label="t('room.chat')">
      <p v-for="(line, index) in room.chat" :key="index">
        <PlayerName class="speaker" :player="line.from" hide-rating /> <bdi>{{ line.text }}</bdi>
      </p>
    </div>
    <p v-if="isAside" class="note muted">{{ t('room.spectatorChat') }}</p>
    <p v-if="excess > 0" class="note bad" role="alert">{{ t('room.chatTooLong', { excess }) }}</p>
    <form @submit.prevent="send">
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
  </section>
</template>

<style scoped>
.chat {
  display: flex;
  flex-direction: column;
  min-height: 200px;
}

h2 {
  padding: 10px 14px;
  border-bottom: 1px solid var(--border);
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
