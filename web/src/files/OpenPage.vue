<script setup lang="ts">
import { computed, onUnmounted, ref, watch } from 'vue';
import { SEATS } from '../board/position';
import SeatMark from '../board/SeatMark.vue';
import { t } from '../i18n';
import ReplayTable from '../records/ReplayTable.vue';
import { sideName } from '../labels';
import FileDrop from './FileDrop.vue';
import OpenForm from './OpenForm.vue';
import { closeFile, opening, reviewOf } from './openFile';
import ReadingOptions from './ReadingOptions.vue';

const names = computed(() => {
  const imported = opening.opened?.imported;
  return imported ? SEATS.map((seat) => imported.names[seat] || sideName(imported.game, seat)) : [];
});

const subtitle = computed(() => {
  const rule = opening.opened?.imported.opening_rule;
  return [opening.opened?.file.name, rule && t(`opening.names.${rule}`)].filter(Boolean).join(' · ');
});

/** Each file gets a new replay, with none of the last one's choices. */
const filesOpened = ref(0);
watch(
  () => opening.opened?.file,
  () => {
    filesOpened.value++;
    scrollTo(0, 0);
  },
);
onUnmounted(closeFile);
</script>

<template>
  <div>
    <ReplayTable
      v-if="opening.opened"
      :key="filesOpened"
      :replay="opening.opened.imported"
      :names
      :subtitle
      :ask-for-review="reviewOf.bind(null, opening.opened)"
    >
      <template #player="{ seat }">
        <div class="player">
          <SeatMark :game="opening.opened.imported.game" :seat />
          <bdi>{{ names[seat] }}</bdi>
        </div>
      </template>
      <ReadingOptions :opened="opening.opened" />
    </ReplayTable>
    <OpenForm v-else />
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
