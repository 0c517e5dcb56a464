<script setup lang="ts">
import { computed } from 'vue';
import { openingRulesOf, suitedRule } from '../catalogue';
import { t } from '../i18n';
import type { OpeningRule } from '../protocol';
import ChoiceChips from '../ui/ChoiceChips.vue';

const { game } = defineProps<{ game: string }>();
/** It may be another game's rule, and then counts as none. */
const wanted = defineModel<OpeningRule | null>({ required: true });

const choices = computed(() => ['none', ...openingRulesOf(game)]);
const chosen = computed({
  get: () => suitedRule(game, wanted.value) ?? 'none',
  set: (rule) => (wanted.value = openingRulesOf(game).find((it) => it === rule) ?? null),
});
</script>

<template>
  <div v-if="choices.length > 1">
    <ChoiceChips v-model="chosen" :legend="t('opening.rule')" :choices :label="(rule) => t(`opening.names.${rule}`)" />
    <p v-if="chosen !== 'none'" class="about fine">{{ t(`opening.about.${chosen}`) }}</p>
  </div>
</template>

<style scoped>
.about {
  margin-top: 6px;
}
</style>
