<script setup lang="ts">
import { computed } from 'vue';
import FaultBadge from '../board/FaultBadge.vue';
import SeatMark from '../board/SeatMark.vue';
import { t } from '../i18n';
import type { Replay } from '../records/replay';
import type { Fault } from '../protocol';
import { moveName } from '../labels';

const { replay, fault } = defineProps<{ replay: Replay; fault: Fault }>();

const played = computed(() => replay.history[fault.turn]?.[fault.seat]);
</script>

<template>
  <span class="fault-line">
    <SeatMark :game="replay.game" :seat="fault.seat" class="mark" />
    <b v-if="played">{{ moveName(played, replay) }}</b>
    <FaultBadge :severity="fault.severity" />
    <span class="good">{{ t('review.better', { move: moveName(fault.better, replay) }) }}</span>
  </span>
</template>

<style scoped>
.fault-line {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 5px;
  white-space: nowrap;
}

.mark {
  font-size: 0.8em;
}

b {
  font-weight: 600;
}
</style>
