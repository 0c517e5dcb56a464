<script setup lang="ts">
import { computed } from 'vue';
import { familyOf } from '../games';
import FileIcon from './icons/FileIcon.vue';
import GomokuIcon from './icons/GomokuIcon.vue';
import SnakeIcon from './icons/SnakeIcon.vue';
import TicTacToeIcon from './icons/TicTacToeIcon.vue';

const { game } = defineProps<{ game: string }>();

const family = computed(() => familyOf(game));
</script>

<template>
  <svg class="game-icon" viewBox="0 0 120 120" aria-hidden="true">
    <TicTacToeIcon v-if="family === 'tictactoe'" />
    <GomokuIcon v-else-if="family === 'gomoku'" :game />
    <SnakeIcon v-else-if="family === 'snake'" :wide="game === 'snake-wide'" />
    <FileIcon v-else :game />
  </svg>
</template>

<style scoped>
.game-icon {
  display: block;
  width: 100%;
  aspect-ratio: 1;
  border-radius: 9%;
}
</style>
