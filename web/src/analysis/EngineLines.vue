<script setup lang="ts">
import { computed } from 'vue';
import { colourOfTurn } from '../board/position';
import { t } from '../i18n';
import { errorText, moveName, sideName } from '../labels';
import type { Loading } from '../net/loading';
import { failedWith } from '../net/requestError';
import type { Analysis, Move } from '../protocol';
import type { TreeNode } from './tree';
import { moversPercent } from './useEngine';

const { engine, node } = defineProps<{ engine: Loading<Analysis>; node: TreeNode }>();
defineEmits<{ play: [moves: Move[]] }>();

const win = computed(() => engine.data?.forced_win);
const heading = computed(() => t('analysis.bestFor', { side: sideName(node.game, colourOfTurn(node.turn)) }));
</script>

<template>
  <section class="lines" :aria-label="t('analysis.engine')" :aria-busy="!node.result && !engine.data && !engine.error">
    <template v-if="engine.error">
      <p class="bad" role="alert">
        {{ failedWith(engine.error, 'already_playing') ? t('analysis.refused.playing') : errorText(engine.error) }}
      </p>
      <button class="button small" @click="engine.retry()">{{ t('common.retry') }}</button>
    </template>
    <template v-else-if="!node.result">
      <h2 class="caption">{{ engine.data ? heading : t('analysis.thinking') }}</h2>
      <div class="candidates">
        <button
          v-for="({ move, chance }, rank) in engine.data?.moves"
          :key="rank"
          class="button"
          :class="{ best: rank === 0 }"
          @click="$emit('play', [move])"
        >
          {{ moveName(move, node) }}
          <small class="numeric">{{ moversPercent(chance, node) }}%</small>
        </button>
      </div>
    </template>
    <div aria-live="polite">
      <button v-if="win" class="win button" :title="t('analysis.playOut')" @click="$emit('play', win.moves)">
        <strong>{{ t('analysis.forcedWin', { side: sideName(node.game, win.seat) }) }}</strong>
        <small>{{ win.moves.map((move) => moveName(move, node)).join(' ') }}</small>
      </button>
    </div>
  </section>
</template>

<style scoped>
.lines {
  min-height: 90px;
  padding: 10px 12px;
  border-bottom: 1px solid var(--border);
}

.bad {
  margin-bottom: 6px;
}

.candidates {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 4px;
}

.button:not(.small) {
  flex-direction: column;
  gap: 0;
  min-height: 44px;
  padding: 2px;
  line-height: 1.2;
}

small {
  font-weight: 400;
}

.button.best,
.button.win {
  border-color: var(--good);
  background: var(--good-soft);
}

.button.win {
  width: 100%;
  margin-top: 6px;
  padding: 6px;
}
</style>
