<script setup lang="ts">
import type { Direction } from '../../protocol';
import { bearing } from './directions';

defineProps<{ direction: Direction }>();
</script>

<template>
  <svg viewBox="-10 -10 20 20" width="1em" height="1em" aria-hidden="true">
    <path
      d="M0 7V-7M-6-1 0-7 6-1"
      :transform="`rotate(${bearing(direction)})`"
      fill="none"
      stroke="currentColor"
      stroke-width="2.6"
      stroke-linecap="round"
      stroke-linejoin="round"
    />
  </svg>
</template>
