<!-- A board with a player above and below it on a phone, and between two side columns on a wide screen. -->
<script setup lang="ts">
defineProps<{
  /** Leaves room on a phone for a direction pad at the top of the panel. */
  withPad?: boolean;
  /** Makes the board's place on a phone taller than it is wide, for a game file's text and buttons. */
  withPicture?: boolean;
}>();
</script>

<template>
  <div class="game-layout" :class="{ 'with-pad': withPad, 'with-picture': withPicture }">
    <div class="info"><slot name="info" /></div>
    <div class="top"><slot name="top" /></div>
    <div class="board"><slot name="board" /></div>
    <div class="bottom"><slot name="bottom" /></div>
    <div class="panel card"><slot name="panel" /></div>
    <div class="aside"><slot name="aside" /></div>
  </div>
</template>

<style scoped>
.game-layout {
  /* The height of all else that must be in view with the board. */
  --around: 250px;
  /* The height of a player's bar, with the gaps around it. */
  --bar: 72px;
  --board: min(100vw - 12px, max(100svh - var(--around), 200px));

  display: grid;
  grid-template: 'top' 'board' 'bottom' 'panel' 'info' 'aside' / minmax(0, 1fr);
  gap: 8px;
  max-width: 720px;
  margin: 0 auto;
  padding: 8px 6px var(--gap);
}

.with-pad {
  --around: 320px;
}

.info {
  grid-area: info;
}

.top {
  grid-area: top;
}

.board {
  position: relative;
  grid-area: board;
  justify-self: center;
  width: min(var(--board), 100%);
  aspect-ratio: 1;
  contain: size;
}

.bottom {
  grid-area: bottom;
}

.panel {
  display: flex;
  flex-direction: column;
  grid-area: panel;
  min-height: 0;
  overflow: hidden;
}

.aside {
  display: grid;
  grid-area: aside;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
}

@media (orientation: portrait) {
  .with-picture .board {
    width: 100%;
    height: clamp(300px, 100svh - var(--around) - 24px, 100vw + 72px);
    aspect-ratio: auto;
  }

  /* A picture that has had to scroll gets all but the room for the two clocks. */
  .with-picture .board:has(.cramped) {
    height: max(300px, 100svh - var(--header-height) - 2 * var(--bar));
  }
}

@media (max-height: 700px) and (orientation: portrait) {
  .game-layout {
    --around: 244px;
    --bar: 44px;

    gap: 4px;
    padding-top: 4px;
  }

  .game-layout:not(.with-pad) {
    --board: min(100vw - 12px, max(100svh - var(--around), 280px));
  }
}

@media (min-width: 480px) and (orientation: landscape) {
  .game-layout {
    --side: clamp(280px, 24vw, 340px);
    --board: min(100vw - var(--side) - 64px, 100svh - var(--header-height) - 40px);

    grid-template:
      'board top' auto
      'board panel' 1fr
      'board bottom' auto
      'aside info' auto
      / var(--board) var(--side);
    gap: 10px var(--gap);
    justify-content: center;
    max-width: none;
    padding: var(--gap);
  }
}

@media (min-width: 480px) and (max-height: 500px) and (orientation: landscape) {
  .game-layout {
    --side: min(100vw - var(--board) - 20px, 400px);
    --board: min(100vw - 290px, 100svh - var(--header-height) - 12px);

    grid-template:
      'board top' auto
      'board bottom' auto
      'board panel' 1fr
      'aside info' auto
      / var(--board) var(--side);
    gap: 4px 8px;
    padding: 6px;
  }
}

@media (min-width: 1180px) and (min-height: 501px) and (orientation: landscape) {
  .game-layout {
    --side: clamp(270px, 21vw, 340px);
    --board: min(100vw - 2 * var(--side) - 80px, max(100svh - var(--header-height) - 40px, 440px));

    grid-template:
      'info board top' auto
      'info board panel' auto
      'aside board panel' minmax(0, 1fr)
      'aside board bottom' auto
      / var(--side) var(--board) var(--side);
    height: calc(var(--board) + 2 * var(--gap));
  }
}
</style>
