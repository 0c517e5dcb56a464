<script setup lang="ts">
defineProps<{
  /** Moves it to the top of the board, clear of the point that it is about. */
  above: boolean;
  /** Moves it to the board's margin, clear of every point. There is room for one line. */
  inMargin?: boolean;
}>();
</script>

<template>
  <p class="hint" :class="{ above, margin: inMargin }" role="alert"><slot /></p>
</template>

<style scoped>
.hint {
  position: absolute;
  z-index: 2;
  bottom: 0.5rem;
  left: 50%;
  width: max-content;
  max-width: 96%;
  padding: 0.3rem 0.8rem;
  border-radius: 1rem;
  background: rgb(24 22 20 / 88%);
  color: #fff;
  font-size: 0.85rem;
  text-align: center;
  translate: -50%;
  pointer-events: none;
}

.above {
  top: 0.5rem;
  bottom: auto;
}

.margin {
  top: 100%;
  bottom: auto;
  padding-block: 0;
}
</style>
