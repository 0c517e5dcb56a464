<script setup lang="ts">
import { computed } from 'vue';
import SeatMark from '../board/SeatMark.vue';
import PlayerName from '../ui/PlayerName.vue';
import RatingDelta from '../ui/RatingDelta.vue';
import type { GameRecord, Seat } from '../protocol';

/** `plain` is for a name inside another link. */
const { record, seat } = defineProps<{
  record: Pick<GameRecord, 'game' | 'players' | 'ratings'>;
  seat: Seat;
  plain?: boolean;
}>();

const player = computed(() => record.players[seat]);
</script>

<template>
  <div class="record-player">
    <SeatMark :game="record.game" :seat />
    <PlayerName v-if="player" :player :plain />
    <RatingDelta v-if="record.ratings" :change="record.ratings[seat]" />
  </div>
</template>

<style scoped>
.record-player {
  display: flex;
  align-items: center;
  gap: 8px;
}
</style>
