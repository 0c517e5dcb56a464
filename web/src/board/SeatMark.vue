<script setup lang="ts">
import { computed } from 'vue';
import { familyOf } from '../games';
import { t } from '../i18n';
import type { Seat } from '../protocol';
import { sideName } from '../labels';
import SeatDisc from './picture/SeatDisc.vue';
import SnakeHead from './snake/SnakeHead.vue';
import GoStone from './stones/GoStone.vue';
import PenMark from './stones/PenMark.vue';

const PICTURES = { tictactoe: PenMark, gomoku: GoStone, snake: SnakeHead, file: SeatDisc };

/** `undecided` is for a player whose colour an opening rule decides. */
const { game } = defineProps<{ game: string; seat: Seat; undecided?: boolean }>();

const family = computed(() => familyOf(game));
</script>

<template>
  <span v-if="undecided" class="seat-mark gomoku undecided" role="img" :aria-label="t('opening.undecided')" />
  <span v-else class="seat-mark" :class="family" role="img" :aria-label="sideName(game, seat)">
    <component :is="PICTURES[family]" :seat />
  </span>
</template>

<style scoped>
.seat-mark {
  display: inline-grid;
  flex: none;
  grid-template: 1em / 1em;
  vertical-align: -0.125em;
}

/* Without a rim, one stone or the other would vanish into each theme's background. */
.gomoku,
.file {
  border-radius: 50%;
  box-shadow: 0 0 0 1px #8c8a86;
}

.undecided {
  background: linear-gradient(90deg, #1a1b1e 50%, #f4f2ee 50%);
  forced-color-adjust: none;
}
</style>
