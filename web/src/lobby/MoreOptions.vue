<script setup lang="ts">
import { ref } from 'vue';
import { hasChoiceOfSize } from '../games';
import { t } from '../i18n';
import ChoiceChips from '../ui/ChoiceChips.vue';
import { setup, SIDES } from './setup';

const SIZES = [9, 13, 15, 19, 25];
const open = ref(false);
</script>

<template>
  <div class="stack">
    <div class="bar row">
      <slot />
      <button class="button quiet small" type="button" :aria-expanded="open" @click="open = !open">
        {{ t('lobby.options') }} <span aria-hidden="true">{{ open ? '▴' : '▾' }}</span>
      </button>
    </div>
    <template v-if="open">
      <ChoiceChips
        v-if="hasChoiceOfSize(setup.game)"
        v-model="setup.size"
        :legend="t('lobby.size')"
        :choices="SIZES"
        :label="(size) => `${size}×${size}`"
      />
      <ChoiceChips
        v-model="setup.side"
        :legend="t('lobby.seat')"
        :choices="SIDES"
        :label="(side) => t(`lobby.seats.${side}`)"
      />
      <p class="muted">{{ t('lobby.optionsNote') }}</p>
      <label class="check"><input v-model="setup.listed" type="checkbox" />{{ t('lobby.listPublicly') }}</label>
      <label class="check"><input v-model="setup.peopleOnly" type="checkbox" />{{ t('lobby.peopleOnly') }}</label>
    </template>
  </div>
</template>

<style scoped>
.bar {
  justify-content: space-between;
  margin-block: -6px;
}
</style>
