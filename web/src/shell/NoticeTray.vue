<script setup lang="ts">
import { t } from '../i18n';
import { connection } from '../net/client';
import { notice } from '../notices';
import AppIcon from '../ui/AppIcon.vue';
import { errorText } from '../labels';
</script>

<template>
  <div class="tray" aria-live="assertive">
    <p v-if="connection === 'reconnecting'" class="notice">{{ t('shell.connection.reconnecting') }}</p>
    <p v-else-if="connection === 'banned'" class="notice">{{ t('errors.banned') }}</p>
    <p v-if="notice" class="notice">
      {{ errorText(notice) }}
      <button :aria-label="t('common.close')" @click="notice = null"><AppIcon name="close" /></button>
    </p>
  </div>
</template>

<style scoped>
.tray {
  position: fixed;
  bottom: var(--gap);
  left: var(--gap);
  z-index: 10;
  display: grid;
  justify-items: start;
  gap: 8px;
  max-width: min(440px, 100vw - 2 * var(--gap));
}

.notice {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 10px 16px;
  border-radius: var(--radius);
  background: var(--bad-fill);
  box-shadow: var(--shadow);
  color: var(--on-fill);
  font-weight: 500;
  overflow-wrap: anywhere;
}

button {
  display: flex;
  padding: 4px;
  border: 0;
  background: none;
  cursor: pointer;
}
</style>
