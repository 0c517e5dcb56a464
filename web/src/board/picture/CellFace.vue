<!-- What is in a cell of a picture: a disc, a label, both, or a card. Sizes are in ems of the cell's width. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { PictureCell } from '../../protocol';
import DieFace from './DieFace.vue';
import GameDisc from './GameDisc.vue';
import { labelSize } from './lettering';
import { dieNumber, type Grid, isCard } from './parts';

/** The share of a cell's width that a label may fill. */
const LABEL_ROOM = { square: 0.92, card: 0.8, disc: 0.72, hole: 0.68 };

const { cell, gridStyle } = defineProps<{ cell: PictureCell; gridStyle: Grid['style'] }>();

const label = computed(() => cell.label ?? '');
const kind = computed(() => {
  if (gridStyle === 'cards' && isCard(cell)) return 'card';
  return cell.piece != null ? 'disc' : gridStyle === 'holes' ? 'hole' : 'square';
});
const pips = computed(() => (kind.value === 'disc' ? 0 : dieNumber(label.value)));
const looks = computed(() => ({
  'playing-card': kind.value === 'card',
  back: kind.value === 'card' && (!label.value || label.value === '?'),
  'red-suit': kind.value === 'card' && /[♥♦♡♢]/.test(label.value),
  chessman: kind.value !== 'disc' && /^[♔-♟]\ufe0e?$/.test(label.value),
}));
/** A white chessman's character is only an outline, so the black one's is put behind it in white. */
const filling = computed(() => '♚♛♜♝♞♟'['♔♕♖♗♘♙'.indexOf(label.value || ' ')]);
</script>

<template>
  <component
    :is="kind === 'disc' ? GameDisc : 'span'"
    class="face"
    :class="looks"
    :seat="kind === 'disc' ? cell.piece : undefined"
  >
    <GameDisc v-if="kind === 'card' && cell.piece != null" class="owner" :seat="cell.piece" />
    <DieFace v-if="pips" :number="pips" />
    <bdi
      v-else-if="label"
      class="label"
      :style="{ '--size': `${labelSize(label) * LABEL_ROOM[kind]}em` }"
      :data-filling="filling"
      >{{ label }}</bdi
    >
  </component>
</template>

<style scoped>
.face {
  position: relative;
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  place-items: center;
  width: 1em;
  height: 1em;
  overflow: hidden;
}

.disc.face {
  width: 0.84em;
  height: 0.84em;
}

.label {
  position: relative;
  max-width: 100%;
  font-size: var(--size);
  font-weight: 600;
  line-height: 1.1;
  text-align: center;
  overflow-wrap: anywhere;
}

/* A card grows wider for a long word, which would otherwise be too small to read. */
.playing-card {
  flex: none;
  width: auto;
  min-width: 0.9em;
  max-width: max(1.6em, 110px);
  height: calc(var(--row-height) - 0.1em);
  margin: 0.05em;
  padding: 0 0.04em;
  border-radius: 0.11em;
  background: var(--card-face, #fdfcf8);
  box-shadow:
    0 0 0 1px rgb(0 0 0 / 16%),
    0 0.03em 0.07em rgb(0 0 0 / 30%);
  color: #23211e;
}

.playing-card .label {
  font-size: max(var(--size), 12px);
}

.back {
  border: 0.06em solid var(--card-face, #fdfcf8);
  background:
    repeating-linear-gradient(45deg, rgb(255 255 255 / 13%) 0 1px, transparent 1px 0.11em),
    repeating-linear-gradient(-45deg, rgb(255 255 255 / 13%) 0 1px, transparent 1px 0.11em) #2c5296;
  color: #fff;
}

.owner {
  position: absolute;
  top: 0.07em;
  left: 0.07em;
  width: 0.22em;
  height: 0.22em;
  outline: 1px solid #8c8a86;
}

.red-suit {
  color: #c01a14;
}

.chessman {
  color: #111;
  font-variant-emoji: text;
}

.chessman .label {
  z-index: 0;
  font-weight: 400;
}

.chessman [data-filling]::before {
  position: absolute;
  z-index: -1;
  color: #fff;
  content: attr(data-filling);
}
</style>
