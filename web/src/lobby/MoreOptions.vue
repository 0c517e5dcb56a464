<script setup lang="ts">
import { ref } from 'vue';
import { familyOf, hasChoiceOfSize } from '../games';
import { t } from '../i18n';
import { sideName } from '../labels';
import { account } from '../net/identity';
import ChoiceChips from '../ui/ChoiceChips.vue';
import { setup, SIDES, terms } from './setup';

const SIZES = [9, 13, 15, 19, 25];
const open = ref(false);

function sideLabel(side: (typeof SIDES)[number]): string {
  if (terms.value.opening_rule && side !== 'random') return t(`opening.seats.${side}`);
  const hasNoColours = familyOf(setup.game) === 'file' && side !== 'random';
  return hasNoColours ? sideName(setup.game, side === 'first' ? 0 : 1) : t(`lobby.seats.${side}`);
}
</script>

<template>
  <div class="stack">
    <div class="bar row">
      <label v-if="account" class="check"><input v-model="setup.rated" type="checkbox" />{{ t('common.rated') }}</label>
      <RouterLink v-else class="check" to="/user/account/login/">{{ t('lobby.ratedNeedsAccount') }}</RouterLink>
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
      <ChoiceChips v-model="setup.side" :legend="t('lobby.seat')" :choices="SIDES" :label="sideLabel" />
      <p class="muted">{{ t(hasChoiceOfSize(setup.game) ? 'lobby.optionsNote' : 'lobby.sideNote') }}</p>
      <slot />
    </template>
  </div>
</template>

<style scoped>
.bar {
  justify-content: space-between;
  margin-block: -6px;
}
</style>
