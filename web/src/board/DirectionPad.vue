<script setup lang="ts">
import { t } from '../i18n';
import type { Direction, Move, Seat } from '../protocol';
import { DIRECTIONS } from './snake/directions';
import { SKINS } from './snake/colours';
import DirectionArrow from './snake/DirectionArrow.vue';

defineProps<{ seat: Seat; isOpen: (direction: Direction) => boolean; pending: Move | null }>();
const emit = defineEmits<{ move: [move: Move] }>();
</script>

<template>
  <div class="pad" role="group" :aria-label="t('board.steer')" :style="{ '--own': SKINS[seat].edge }">
    <!-- Not `disabled`, which would drop the keyboard's focus after every move. -->
    <button
      v-for="direction in DIRECTIONS"
      :key="direction"
      class="button"
      :style="{ gridArea: direction }"
      :aria-label="t(`board.direction.${direction}`)"
      :aria-pressed="pending === direction"
      :aria-disabled="!isOpen(direction)"
      @click="emit('move', direction)"
    >
      <DirectionArrow :direction />
    </button>
  </div>
</template>

<style scoped>
.pad {
  display: grid;
  grid-template-areas: '. up .' 'left down right';
  grid-auto-columns: minmax(2.75rem, 4.5rem);
  grid-auto-rows: 2.75rem;
  justify-content: center;
  gap: 0.375rem;
}

.button {
  font-size: 1.25rem;
}

.button[aria-disabled='true'] {
  opacity: 0.4;
  cursor: default;
}

.pad .button[aria-pressed='true'] {
  border-color: transparent;
  background: var(--own);
  color: #fff;
  opacity: 1;
}
</style>
