<script setup lang="ts">
import { t } from '../i18n';
import { useTitle } from '../title';

/** With a `heading`, this is for something that has gone, and not for a wrong address. */
const { heading } = defineProps<{ heading?: string; detail?: string }>();
useTitle(() => heading ?? t('shell.notFound'));
</script>

<template>
  <div class="page narrow">
    <section class="card padded stack">
      <p v-if="!heading" class="code" aria-hidden="true">4<span class="stone" />4</p>
      <h1 class="wraps">{{ heading ?? t('shell.notFound') }}</h1>
      <p class="muted">{{ detail ?? t('shell.notFoundDetail') }}</p>
      <RouterLink class="button primary" to="/pk/">{{ t('shell.toLobby') }}</RouterLink>
    </section>
  </div>
</template>

<style scoped>
section {
  justify-items: center;
  margin-top: 8vh;
  text-align: center;
}

.code {
  display: flex;
  align-items: center;
  gap: 6px;
  color: var(--muted);
  font-size: 5rem;
  font-weight: 300;
  line-height: 1.1;
}

.stone {
  width: 0.75em;
  height: 0.75em;
  border-radius: 50%;
  background: radial-gradient(circle at 35% 30%, #777, #111 65%);
  box-shadow: 0 0 0 1px var(--border);
}
</style>
