<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import { colourOfTurn } from '../board/position';
import SeatMark from '../board/SeatMark.vue';
import { useSpace } from '../board/useSpace';
import { t } from '../i18n';
import { moveName } from '../labels';
import type { TreeNode } from './tree';

const DEEPEST_INDENT = 6;

const { root, current } = defineProps<{ root: TreeNode; current: TreeNode }>();
defineEmits<{ select: [node: TreeNode] }>();

/** Moves that are written together. A line breaks off for the alternatives to its last move, and then goes on. */
interface Paragraph {
  depth: number;
  nodes: TreeNode[];
  startsVariation: boolean;
}

function paragraphsFrom(first: TreeNode | undefined, depth: number): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let open: Paragraph | undefined;
  for (let node = first; node; node = node.children[0]) {
    if (!open) paragraphs.push((open = { depth, nodes: [], startsVariation: depth > 0 && node === first }));
    open.nodes.push(node);
    const [main, ...others] = node.parent?.children ?? [];
    if (node !== main || !others.length) continue;
    paragraphs.push(...others.flatMap((other) => paragraphsFrom(other, depth + 1)));
    open = undefined;
  }
  return paragraphs;
}

const paragraphs = computed(() => paragraphsFrom(root.children[0], 0));

// `scrollIntoView` would scroll the page as well.
const scroller = useTemplateRef('scroller');
watch(
  [() => current, paragraphs, useSpace(scroller)],
  () => {
    const [list, entry] = [scroller.value, scroller.value?.querySelector<HTMLElement>('[aria-current]')];
    list?.scrollTo({ top: entry ? entry.offsetTop - (list.clientHeight - entry.offsetHeight) / 2 : 0 });
  },
  { flush: 'post' },
);
</script>

<template>
  <div class="tree">
    <div ref="scroller" class="scroller" role="group" tabindex="0" :aria-label="t('board.moves')">
      <p v-if="!paragraphs.length" class="muted">{{ t('analysis.begin') }}</p>
      <div
        v-for="({ depth, nodes, startsVariation }, index) in paragraphs"
        :key="index"
        class="paragraph"
        :class="{ variation: depth > 0, starts: startsVariation }"
        :style="{ '--depth': Math.min(depth, DEEPEST_INDENT) }"
        role="group"
        :aria-label="depth ? t('analysis.variation', { depth }) : t('analysis.mainLine')"
      >
        <button
          v-for="node in nodes"
          :key="node.turn"
          tabindex="-1"
          :aria-current="node === current ? 'step' : undefined"
          @click="$emit('select', node)"
        >
          <span class="number numeric">{{ node.turn }}</span>
          <SeatMark class="mark" :game="node.game" :seat="colourOfTurn(node.turn - 1)" />
          {{ node.move && moveName(node.move, node) }}
        </button>
      </div>
    </div>
  </div>
</template>

<style scoped>
.tree {
  position: relative;
}

.scroller {
  position: absolute;
  inset: 0;
  padding: 4px;
  overflow-y: auto;
  outline-offset: -2px;
  scrollbar-width: thin;
}

p {
  display: grid;
  place-content: center;
  height: 100%;
  padding: 8px;
  text-align: center;
}

.paragraph {
  display: flex;
  flex-wrap: wrap;
}

.variation {
  margin-left: calc(var(--depth) * 10px);
  border-left: 2px solid var(--field-border);
  background: var(--surface-2);
  font-size: 0.87em;
}

.starts {
  margin-top: 3px;
}

button {
  display: flex;
  align-items: center;
  gap: 4px;
  min-height: 30px;
  padding: 0 6px;
  border: 0;
  border-radius: 4px;
  background: none;
  cursor: pointer;
}

button:hover {
  background: var(--accent-soft);
}

button[aria-current] {
  background: var(--accent-fill);
  color: var(--on-fill);
}

.number,
.mark {
  font-size: 0.78em;
}

button:not([aria-current]) .number {
  color: var(--muted);
}
</style>
