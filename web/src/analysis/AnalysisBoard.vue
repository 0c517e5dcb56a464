<script setup lang="ts">
import { computed } from 'vue';
import GameBoard from '../board/GameBoard.vue';
import { pressesControl, usePageKeys } from '../board/keys';
import { colourOfTurn, isCell, PASS } from '../board/position';
import type { BoardView, Mark } from '../board/view';
import { t } from '../i18n';
import StepButtons, { type Command } from '../records/StepButtons.vue';
import CopyLink from '../ui/CopyLink.vue';
import GameLayout from '../ui/GameLayout.vue';
import BoardOptions from './BoardOptions.vue';
import ChanceBar from './ChanceBar.vue';
import EngineLines from './EngineLines.vue';
import { engineOn, numbered } from './preferences';
import { forbiddenPoints } from './rules';
import { endOfLine, hasFouls, pathTo, promote, siblingsOf, turnOf, variationOf } from './tree';
import { moversPercent, useEngine } from './useEngine';
import type { Study } from './useStudy';
import VariationTree from './VariationTree.vue';

const { study } = defineProps<{ study: Study }>();

const node = computed(() => study.current);
const engine = useEngine(() => (engineOn.value && !node.value.result ? node.value : null));
const link = computed(() => location.origin + study.address);

const view = computed<BoardView>(() => {
  const { game, board, turn, result } = node.value;
  return {
    game,
    board: { ...board, forbidden: hasFouls(node.value) ? forbiddenPoints(board) : null },
    history: pathTo(node.value).map(({ move }, index) => turnOf(move, index)),
    result,
    seat: null,
    nextStone: colourOfTurn(turn),
    canMove: !result,
    pending: null,
  };
});

const marks = computed(() =>
  engine.data?.moves.flatMap(({ move, chance }, index): Mark[] => {
    const percent = moversPercent(chance, node.value);
    const description = t('analysis.candidate', { rank: index + 1, percent });
    return isCell(move) ? [{ cell: move, kind: index === 0 ? 'best' : 'good', label: `${percent}`, description }] : [];
  }),
);

function step(command: Command): void {
  const { parent, children } = node.value;
  if (command === 'first') study.goTo(study.root);
  else if (command === 'last') study.goTo(endOfLine(node.value));
  else study.goTo(command === 'previous' ? parent : children[0]);
}

/** Goes to another branch of the latest fork. */
function switchBranch(way: -1 | 1): void {
  const branch = pathTo(node.value).findLast((earlier) => siblingsOf(earlier).length > 1);
  if (branch) study.goTo(siblingsOf(branch)[siblingsOf(branch).indexOf(branch) + way]);
}

const KEYS: Partial<Record<string, () => unknown>> = {
  home: () => step('first'),
  arrowleft: () => step('previous'),
  arrowright: () => step('next'),
  end: () => step('last'),
  arrowup: () => switchBranch(-1),
  arrowdown: () => switchBranch(1),
  delete: () => study.deleteCurrent(),
  m: () => promote(node.value),
  n: () => (numbered.value = !numbered.value),
  e: () => (engineOn.value = !engineOn.value),
  ' ': () => engine.data?.moves[0] && study.playMoves(engine.data.moves[0].move),
};

usePageKeys((event) => {
  const run = KEYS[event.key.toLowerCase()];
  if (!run || pressesControl(event)) return;
  event.preventDefault();
  run();
});
</script>

<template>
  <GameLayout>
    <template #info><BoardOptions v-model:numbered="numbered" :study /></template>
    <template #top><ChanceBar v-model="engineOn" :node :chance="engine.data?.chance" /></template>
    <template #board><GameBoard v-bind="view" :marks :numbered undoable @move="study.playMoves" /></template>
    <template #bottom>
      <StepButtons class="steps card" :commands="['first', 'previous', 'next', 'last']" @run="step" />
    </template>
    <template #panel>
      <div role="alert">
        <p v-if="study.loss" class="loss">
          {{ t(`analysis.loss.${study.loss}`) }}
          <button v-if="study.canUndo" class="button small" @click="study.undo()">{{ t('board.picture.undo') }}</button>
        </p>
      </div>
      <EngineLines v-if="engineOn" :engine :node @play="study.playMoves(...$event)" />
      <VariationTree class="moves" :root="study.root" :current="node" @select="study.goTo" />
      <div class="edits">
        <button class="button small" :disabled="!variationOf(node)" aria-keyshortcuts="m" @click="promote(node)">
          {{ t('analysis.promote') }}
        </button>
        <button class="button small" :disabled="!node.parent" aria-keyshortcuts="Delete" @click="study.deleteCurrent()">
          {{ t('analysis.delete') }}
        </button>
        <button
          v-if="node.game === 'renju'"
          class="button small"
          :disabled="node.result !== null"
          @click="study.playMoves(PASS)"
        >
          {{ t('board.pass') }}
        </button>
      </div>
    </template>
    <template #aside>
      <section class="share card stack">
        <h2 class="caption">{{ t('analysis.share') }}</h2>
        <CopyLink :link :label="t('analysis.link')">{{ t('analysis.linkHint') }}</CopyLink>
        <p class="keys fine">{{ t('analysis.keys') }}</p>
      </section>
    </template>
  </GameLayout>
</template>

<style scoped>
.steps {
  padding: 6px;
}

.loss {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
  padding: 6px 12px;
  background: var(--accent-soft);
  font-size: 0.9rem;
}

.loss > .button {
  flex: none;
}

.moves {
  flex: 1 1 150px;
  min-height: 64px;
}

.edits {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  padding: 8px;
  border-top: 1px solid var(--border);
}

.edits > .button {
  flex: auto;
  padding-inline: 6px;
}

.share {
  gap: 8px;
  align-self: start;
  max-height: 100%;
  padding: 14px;
  overflow-y: auto;
}

.caption {
  margin: 0;
}

@media (hover: none) {
  .keys {
    display: none;
  }
}
</style>
