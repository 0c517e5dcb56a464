<script setup lang="ts">
import { computed } from 'vue';
import { GOMOKU_GAMES, hasChoiceOfSize } from '../games';
import { t } from '../i18n';
import { gameName } from '../labels';
import AppIcon from '../ui/AppIcon.vue';
import RowsChoice from '../ui/RowsChoice.vue';
import { SIZES, type Study } from './useStudy';

const ALL_SIZES = Array.from({ length: SIZES.most - SIZES.least + 1 }, (_, index) => SIZES.least + index);

const { study } = defineProps<{ study: Study }>();
const numbered = defineModel<boolean>('numbered', { required: true });

const game = computed({ get: () => study.root.game, set: (chosen) => study.changeBoard(chosen, size.value) });
const size = computed<number>({
  get: () => study.root.board.cells.length,
  set: (chosen) => study.changeBoard(study.root.game, chosen),
});
</script>

<template>
  <section class="options card stack">
    <h1>{{ t('analysis.title') }}</h1>
    <div class="pair">
      <label class="field">
        {{ t('files.rules') }}
        <select v-model="game" class="input">
          <option v-for="id in GOMOKU_GAMES" :key="id" :value="id">{{ gameName(id) }}</option>
        </select>
      </label>
      <label class="field">
        {{ t('lobby.size') }}
        <select v-model="size" class="input" :disabled="!hasChoiceOfSize(game)">
          <option v-for="side in ALL_SIZES" :key="side" :value="side">{{ side }}×{{ side }}</option>
        </select>
      </label>
    </div>
    <label class="check">
      <input v-model="numbered" type="checkbox" aria-keyshortcuts="n" />{{ t('analysis.numbered') }}
    </label>
    <RowsChoice />
    <div class="row">
      <button class="button" @click="study.clear()">{{ t('analysis.clear') }}</button>
      <RouterLink class="button" to="/record/open"><AppIcon name="file" />{{ t('files.open') }}</RouterLink>
    </div>
  </section>
</template>

<style scoped>
.options {
  gap: 10px;
  padding: 14px;
}

h1 {
  font-size: 1.15rem;
  font-weight: 600;
}

.pair {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 7.2em;
  gap: 8px;
}

.row > .button {
  flex: auto;
  padding-inline: 8px;
}
</style>
