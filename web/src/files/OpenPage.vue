<script setup lang="ts">
import { computed, watch } from 'vue';
import { SEATS } from '../board/position';
import SeatMark from '../board/SeatMark.vue';
import ReplayTable from '../records/ReplayTable.vue';
import { sideName } from '../words';
import FileDrop from './FileDrop.vue';
import { offered } from './offered';
import OpenForm from './OpenForm.vue';
import { reviewOf, useOpening } from './opening';
import ReadingOptions from './ReadingOptions.vue';

const opening = useOpening();
const names = computed(() => SEATS.map((seat) => opening.opened?.imported.names[seat] || sideName('gomoku', seat)));

watch(
  offered,
  (file) => {
    offered.value = null;
    if (file) void opening.open(file);
  },
  { immediate: true },
);
watch(
  () => opening.opened?.file,
  () => scrollTo(0, 0),
);
</script>

<template>
  <div>
    <ReplayTable
      v-if="opening.opened"
      :replay="opening.opened.imported"
      :names
      :subtitle="opening.opened.file.name"
      :ask-for-review="reviewOf.bind(null, opening.opened)"
    >
      <template #player="{ seat }">
        <div class="player">
          <SeatMark :game="opening.opened.imported.game" :seat />
          <bdi>{{ names[seat] }}</bdi>
        </div>
      </template>
      <ReadingOptions :opening :opened="opening.opened" />
    </ReplayTable>
    <OpenForm v-else :opening />
    <FileDrop />
  </div>
</template>

<style scoped>
.player {
  display: flex;
  align-items: center;
  gap: 8px;
}

bdi {
  overflow: hidden;
  font-weight: 600;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
