<!-- A game file brings no icon, so it gets its initials, on a colour and a pattern that follow from its id. -->
<script setup lang="ts">
import { computed } from 'vue';
import { gameName } from '../../labels';
import { charactersOf, isWide } from '../picture/lettering';

const { game } = defineProps<{ game: string }>();

/** FNV-1a, which gives similar ids unlike colours. */
const hash = computed(
  () => [...game].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 2166136261) >>> 0,
);
const squares = computed(() =>
  [...Array(16).keys()]
    .filter((index) => (hash.value >> (index + 12)) & 1)
    .map((index) => `M${30 * (index % 4)} ${30 * (index >> 2)}h30v30h-30z`)
    .join(''),
);
const initials = computed(() => {
  const words = gameName(game).split(/[\s-]+/);
  const [first = '?', second = ''] = words.flatMap((word) => charactersOf(word).find((it) => !/\p{P}/u.test(it)) ?? []);
  return (isWide(first) || isWide(second) ? first : first + second).toUpperCase();
});
</script>

<template>
  <rect width="120" height="120" :fill="`oklch(0.62 0.145 ${hash % 360})`" />
  <path :d="squares" fill="#fff" opacity="0.09" />
  <circle cx="60" cy="60" r="41" fill="#000" fill-opacity="0.3" stroke="#fff" stroke-width="3" stroke-opacity="0.85" />
  <text x="60" y="61" :font-size="initials.length > 1 && !isWide(initials) ? 35 : 44">{{ initials }}</text>
</template>

<style scoped>
text {
  fill: #fff;
  font-weight: 700;
  text-anchor: middle;
  dominant-baseline: central;
  user-select: none;
}
</style>
