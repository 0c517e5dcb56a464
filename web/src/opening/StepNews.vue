<!-- Tells of each step as it is taken. One that settles or changes the colours is shown over the board. -->
<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { ref, watch } from 'vue';
import BoardHint from '../board/stones/BoardHint.vue';
import SeatMark from '../board/SeatMark.vue';
import { t } from '../i18n';
import { colourName, tellSteps } from './steps';

const SHOWN_MS = 6_000;
const ABOUT_COLOURS = ['take_black', 'take_white', 'swap'];

const { room, names } = defineProps<{ room: RoomState; names: string[] }>();

const news = ref({ text: '', isShown: false });

watch(
  () => room.opening_steps?.length,
  (_now, _before, onStale) => {
    const step = room.opening_steps?.at(-1);
    if (!step) return;
    const isOver = !room.opening_options?.length;
    const isShown = isOver || ABOUT_COLOURS.includes(step.choice);
    const sentences = [
      (step.seat !== room.seat || !isShown) && tellSteps(room, names).at(-1)?.text,
      isOver && t('opening.over'),
      isShown && room.seat != null && t('opening.youPlay', { colour: colourName(room.seat) }),
    ];
    news.value = { text: sentences.filter(Boolean).join(' '), isShown };
    const timer = setTimeout(() => (news.value.isShown = false), SHOWN_MS);
    onStale(() => clearTimeout(timer));
  },
);
</script>

<template>
  <BoardHint v-if="news.isShown" class="news wraps" above aria-hidden="true">
    <SeatMark v-if="room.seat != null" :game="room.game" :seat="room.seat" />
    {{ news.text }}
  </BoardHint>
  <p class="visually-hidden" aria-live="polite">{{ news.text }}</p>
</template>

<style scoped>
.news.hint {
  font-size: 1rem;
}
</style>
