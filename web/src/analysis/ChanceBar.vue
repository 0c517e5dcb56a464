<!-- How the position stands, and the engine's switch. -->
<script setup lang="ts">
import { computed } from 'vue';
import { colourOfTurn, SEATS } from '../board/position';
import { t } from '../i18n';
import { resultHeadline, resultReason, sideName } from '../labels';
import { chancesLabel } from '../review/chances';
import type { TreeNode } from './tree';

const { node, chance } = defineProps<{ node: TreeNode; chance?: number }>();
const engineOn = defineModel<boolean>({ required: true });

const sides = computed(() => SEATS.map((seat) => sideName(node.game, seat)));
/** The bar stays where it was while the engine thinks. */
const blackShare = computed<number>((last = 0.5) => {
  if (node.result) return node.result.winner === null ? 0.5 : 1 - node.result.winner;
  return engineOn.value ? (chance ?? last) : 0.5;
});
const detail = computed(() => {
  if (node.result) return resultReason(node.result, sides.value);
  if (chance !== undefined) return chancesLabel(node.game, chance);
  return engineOn.value ? '…' : t('analysis.engineOff');
});
</script>

<template>
  <div class="chances card">
    <div class="words">
      <strong role="status">
        {{
          node.result
            ? resultHeadline(node.result, sides)
            : t('analysis.toMove', { side: sides[colourOfTurn(node.turn)] })
        }}
      </strong>
      <p class="fine numeric">{{ detail }}</p>
    </div>
    <label class="check">
      <input v-model="engineOn" type="checkbox" role="switch" aria-keyshortcuts="e" />{{ t('analysis.engine') }}
    </label>
    <div class="bar" :class="{ idle: !engineOn && !node.result }">
      <div :style="{ width: `${100 * blackShare}%` }" />
    </div>
  </div>
</template>

<style scoped>
.chances {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  gap: 4px 8px;
  padding: 6px 12px 10px;
}

strong {
  font-weight: 600;
}

.words {
  line-height: 1.25;
}

.bar {
  grid-column: 1 / -1;
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: #fff;
  box-shadow: 0 0 0 1px #8c8a86;
  forced-color-adjust: none;
}

.idle {
  opacity: 0.25;
}

.bar > div {
  height: 100%;
  background: #08080a;
  transition: width 400ms;
}
</style>
