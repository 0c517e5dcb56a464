<script setup lang="ts">
import { computed, ref } from 'vue';
import { familyOf, GOMOKU_GAMES } from '../games';
import { t } from '../i18n';
import { gomokuRows } from '../preferences';
import AppIcon from '../ui/AppIcon.vue';
import { gameName } from '../labels';
import OpenFailure from './OpenFailure.vue';
import { closeFile, type Opened, openFile, opening, type Reading } from './openFile';

const { opened } = defineProps<{ opened: Opened }>();

const gameNumber = ref((opened.reading.index ?? 0) + 1);
const otherRows = computed(() => (opened.imported.rows === 'top' ? 'bottom' : 'top'));

function reread(change: Reading): void {
  void openFile(opened.file, { ...opened.reading, ...change });
}

function chooseRules(event: Event): void {
  reread({ game: (event.target as HTMLSelectElement).value });
}

function chooseGame(event: Event): void {
  if ((event.target as HTMLInputElement).reportValidity()) reread({ index: gameNumber.value - 1 });
}
</script>

<template>
  <section class="options card stack">
    <template v-if="opened.imported.rows">
      <p aria-live="polite">
        {{ t(`files.readFrom.${opened.imported.rows}`) }}
        <template v-if="opened.imported.rows !== gomokuRows">{{ t(`files.shownFrom.${gomokuRows}`) }}</template>
      </p>
      <button class="button" @click="reread({ rows: otherRows })">{{ t(`files.rereadFrom.${otherRows}`) }}</button>
    </template>
    <label v-if="opened.imported.games_in_file > 1" class="field">
      {{ t('files.which', { count: opened.imported.games_in_file }) }}
      <input
        v-model="gameNumber"
        class="input"
        type="number"
        min="1"
        :max="opened.imported.games_in_file"
        required
        @change="chooseGame"
      />
    </label>
    <label v-if="familyOf(opened.imported.game) === 'gomoku'" class="field">
      {{ t('files.rules') }}
      <select class="input" :value="opened.imported.game" @change="chooseRules">
        <option v-for="game in GOMOKU_GAMES" :key="game" :value="game">{{ gameName(game) }}</option>
      </select>
      <small v-if="opened.imported.rules_are_guessed" class="muted">{{ t('files.guessed') }}</small>
    </label>
    <template v-for="(count, what) in opened.imported.left_out" :key="what">
      <p v-if="count" class="muted">{{ t(`files.leftOut.${what}`, { count }) }}</p>
    </template>
    <OpenFailure v-if="opening.failure" :failure="opening.failure" />
    <button class="button" @click="closeFile"><AppIcon name="file" />{{ t('files.another') }}</button>
  </section>
</template>

<style scoped>
.options {
  gap: 10px;
  padding: 14px;
}

small {
  font-weight: 400;
}
</style>
