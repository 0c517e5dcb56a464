<!-- A row of a list that leads to a bot or a tournament. -->
<script setup lang="ts">
import GameIcon from '../board/GameIcon.vue';

defineProps<{ to: string; game: string; title: string }>();
</script>

<template>
  <li>
    <RouterLink :to>
      <GameIcon :game />
      <div class="wraps">
        <div class="row">
          <strong class="wraps"
            ><bdi>{{ title }}</bdi></strong
          >
          <slot name="tags" />
        </div>
        <slot />
      </div>
    </RouterLink>
    <slot name="controls" />
  </li>
</template>

<style scoped>
a {
  display: grid;
  grid-template-columns: 48px minmax(0, 1fr);
  align-items: center;
  gap: 14px;
  padding: 12px var(--gap);
  border-radius: var(--radius);
  color: inherit;
  text-decoration: none;
  outline-offset: -2px;
}

a:hover {
  background: var(--surface-2);
}

.row {
  row-gap: 0;
}

strong {
  font-size: 1.05rem;
  font-weight: 600;
}
</style>
