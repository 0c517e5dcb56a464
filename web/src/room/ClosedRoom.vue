<!-- The server forgets an invitation that led to no game, so it cannot be told from a mistyped code. -->
<script setup lang="ts">
import { t } from '../i18n';
import { useTitle } from '../title';

defineProps<{ detail: string }>();
useTitle(() => t('room.closedHeading'));
</script>

<template>
  <div class="page narrow">
    <section class="card padded stack">
      <h1>{{ t('room.closedHeading') }}</h1>
      <p class="muted" role="status">{{ detail }}</p>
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
</style>
