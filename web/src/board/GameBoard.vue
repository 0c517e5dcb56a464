<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { familyOf } from '../games';
import type { Move } from '../protocol';
import PictureBoard from './picture/PictureBoard.vue';
import SnakeBoard from './snake/SnakeBoard.vue';
import GomokuBoard from './stones/GomokuBoard.vue';
import TicTacToeBoard from './stones/TicTacToeBoard.vue';
import { useSpace } from './useSpace';
import type { BoardView } from './view';

const props = defineProps<BoardView & { stepMs?: number }>();
const emit = defineEmits<{ move: [move: Move] }>();

const space = useSpace(useTemplateRef('frame'));
const family = computed(() => familyOf(props.game));
</script>

<template>
  <div ref="frame" class="game-board">
    <PictureBoard v-if="space && family === 'file'" :view="props" :space @move="emit('move', $event)" />
    <div v-else-if="space" class="centred">
      <SnakeBoard v-if="family === 'snake'" :view="props" :space :step-ms @move="emit('move', $event)" />
      <GomokuBoard v-else-if="family === 'gomoku'" :view="props" :space @move="emit('move', $event)" />
      <TicTacToeBoard v-else :view="props" :space @move="emit('move', $event)" />
    </div>
  </div>
</template>

<style scoped>
.game-board {
  --board-shadow: 0 1px 2px rgb(0 0 0 / 20%), 0 6px 20px rgb(0 0 0 / 16%);

  position: relative;
  width: 100%;
  height: 100%;
  user-select: none;
  -webkit-tap-highlight-color: transparent;
}

/* Out of the flow, so that the board never props open the box that it is measured from. */
.centred {
  position: absolute;
  inset: 0;
  display: grid;
  place-content: center;
}
</style>
