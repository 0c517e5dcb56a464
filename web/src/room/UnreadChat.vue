<!-- While the chat is out of view, shows each new line for a moment, and then how many are unread. -->
<script setup lang="ts">
import { onScopeDispose, ref, shallowRef, toRef, watch } from 'vue';
import { t } from '../i18n';
import { session } from '../net/identity';
import { onMessage } from '../net/client';
import AppIcon from '../ui/AppIcon.vue';
import { useInView } from '../ui/inView';
import OffScreenNews from '../ui/OffScreenNews.vue';
import type { ChatLine } from '../protocol';
import { playerName } from '../labels';

const LINE_SHOWN_MS = 6_000;

const { room, log } = defineProps<{ room: string; log: Element | null }>();
const inView = useInView(toRef(() => log));
const unread = ref(0);
const latest = shallowRef<ChatLine | null>(null);

onScopeDispose(
  onMessage((message) => {
    if (message.type !== 'chat' || message.room !== room) return;
    if (inView.value || message.from.id === session.value?.player.id) return;
    unread.value++;
    latest.value = message;
    setTimeout(() => latest.value === message && (latest.value = null), LINE_SHOWN_MS);
  }),
);
watch(inView, (now) => now && (unread.value = 0));
</script>

<template>
  <OffScreenNews v-if="unread" :target="log" :title="t('room.unreadChat', { unread })">
    <AppIcon name="chat" />
    <span v-if="latest"
      ><bdi>{{ playerName(latest.from) }}</bdi
      >: <bdi>{{ latest.text }}</bdi></span
    >
    <span v-else role="img" :aria-label="t('room.unreadChat', { unread })">{{ unread }}</span>
  </OffScreenNews>
</template>
