<!-- News for the player, on any page. It floats, so that a board does not move under the player's hand. -->
<script setup lang="ts">
import InvitationNotices from '../challenges/InvitationNotices.vue';
import TournamentNotices from '../tournaments/TournamentNotices.vue';
</script>

<template>
  <div class="notices">
    <TournamentNotices />
    <InvitationNotices />
  </div>
</template>

<style scoped>
.notices {
  position: fixed;

  /* Over a game's list of moves, and clear of its board, clocks and buttons. */
  top: calc(var(--header-height) + 90px);
  right: var(--gap);
  z-index: 10;
  display: grid;
  gap: 8px;
  width: 300px;
}

/* On a phone only the header and the opponent's bar can be spared. */
@media (max-width: 719px), (max-height: 500px) {
  .notices {
    top: 2px;
    right: 4px;
    width: min(400px, 100vw - 8px);
    font-size: 0.85rem;
  }

  .notices :deep(section + section) {
    display: none;
  }
}

@media (max-height: 500px) and (orientation: landscape) {
  .notices {
    width: clamp(280px, 100vw - 100svh + 40px, 400px);
  }
}
</style>
