<script setup lang="ts">
import GameIcon from '../board/GameIcon.vue';
import { t } from '../i18n';
import { gameName } from '../labels';
import type { OpeningRule } from '../protocol';
import GameRules from './GameRules.vue';

defineProps<{ game: string; subtitle: string; tournament?: string | null; openingRule?: OpeningRule | null }>();
</script>

<template>
  <section class="heading card">
    <div class="picture"><GameIcon :game /></div>
    <div>
      <h1 class="wraps">{{ gameName(game) }}</h1>
      <p class="muted">{{ subtitle }}</p>
      <RouterLink v-if="tournament" :to="`/tournament/${tournament}`">{{ t('common.tournamentGame') }}</RouterLink>
    </div>
    <div class="detail muted">
      <slot><GameRules :game /></slot>
      <p v-if="openingRule" class="opening">{{ t(`opening.about.${openingRule}`) }}</p>
    </div>
  </section>
</template>

<style scoped>
.heading {
  display: grid;
  grid-template-columns: 48px minmax(0, 1fr);
  gap: 10px 12px;
  align-items: center;
  padding: 14px;
}

h1 {
  font-size: 1.15rem;
  font-weight: 600;
}

p {
  overflow-wrap: anywhere;
}

.opening {
  margin-top: 6px;
}

.detail {
  --rules-lines: 12.5;

  grid-column: 1 / -1;
  font-size: 0.9rem;
}
</style>
