<script setup lang="ts">
import { computed } from 'vue';
import { familyOf } from '../games';
import { t } from '../i18n';
import AppIcon from '../ui/AppIcon.vue';

const FORMAT_NAMES = { json: 'JSON', sgf: 'SGF', psq: 'psq' };

const { room, game } = defineProps<{ room: string; game: string }>();

const formats = computed(() => (familyOf(game) === 'gomoku' ? FORMAT_NAMES : { json: FORMAT_NAMES.json }));
</script>

<template>
  <section class="downloads card">
    <h2 class="caption">{{ t('records.download') }}</h2>
    <div class="row">
      <a
        v-for="(name, format) in formats"
        :key="format"
        class="button small"
        :href="`/api/records/${room}?format=${format}`"
        :download="`${room}.${format}`"
        :aria-label="t('records.downloadAs', { name })"
      >
        {{ name }}
      </a>
    </div>
    <RouterLink class="open" to="/record/open"><AppIcon name="file" />{{ t('files.open') }}</RouterLink>
  </section>
</template>

<style scoped>
.downloads {
  padding: 14px;
}

.open {
  display: inline-flex;
  align-items: center;
  gap: 6px;
  margin-top: 12px;
}
</style>
