<script setup lang="ts">
import GameIcon from '../board/GameIcon.vue';
import type { Ticket } from '../protocol';
import { gameName, termsLabel } from '../labels';

defineProps<{ terms: Ticket }>();
</script>

<template>
  <li>
    <GameIcon :game="terms.game" />
    <div class="who">
      <slot />
      <span class="terms muted wraps">{{ gameName(terms.game) }} · {{ termsLabel(terms) }}</span>
    </div>
    <slot name="action" />
  </li>
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: 40px minmax(0, 1fr) auto;
  align-items: center;
  gap: 12px;
  padding: 10px 16px;
}

li + li {
  border-top: 1px solid var(--border);
}

.who {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  line-height: 1.35;
}

.terms {
  font-size: 0.85rem;
}
</style>
