<script setup lang="ts">
import GameIcon from '../board/GameIcon.vue';
import { GAMES, type Game } from '../games';
import { t } from '../i18n';
import type { QueueSummary } from '../protocol';
import { gameName } from '../labels';

const { queues = [] } = defineProps<{ queues?: QueueSummary[] }>();
const chosen = defineModel<Game>({ required: true });

function waitingFor(game: Game): number {
  return queues.reduce((sum, queue) => sum + (queue.game === game ? queue.waiting : 0), 0);
}
</script>

<template>
  <fieldset>
    <legend class="caption">{{ t('common.game') }}</legend>
    <div class="games">
      <label v-for="game in GAMES" :key="game" class="game">
        <input v-model="chosen" class="cover" type="radio" name="game" :value="game" :aria-label="gameName(game)" />
        <span class="picture"><GameIcon :game /></span>
        {{ gameName(game) }}
        <span v-if="waitingFor(game)" class="waiting">{{ t('lobby.waitingHere', { count: waitingFor(game) }) }}</span>
      </label>
    </div>
    <p class="rules muted">{{ t(`common.rules.${chosen}`) }}</p>
  </fieldset>
</template>

<style scoped>
.games {
  display: grid;
  grid-template-columns: repeat(6, minmax(0, 1fr));
  gap: 8px;
}

.game {
  position: relative;
  display: grid;
  align-content: start;
  justify-items: center;
  gap: 8px;
  padding: 12px 4px 10px;
  border: 2px solid transparent;
  border-radius: var(--radius);
  background: var(--surface-2);
  font-size: 0.92rem;
  font-weight: 500;
  line-height: 1.2;
  text-align: center;
}

.game:hover {
  background: var(--surface-3);
}

.game:has(:checked) {
  border-color: var(--accent);
  background: var(--accent-soft);
}

.picture {
  width: 80%;
}

.waiting {
  position: absolute;
  top: -6px;
  right: -4px;
  padding: 2px 8px;
  border-radius: 10px;
  background: var(--good-fill);
  color: var(--on-fill);
  font-size: 0.75rem;
}

.rules {
  margin-top: 10px;
}

@media (max-width: 600px) {
  .games {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }

  .game {
    gap: 4px;
    padding-block: 6px;
    font-size: 0.85rem;
  }

  .picture {
    width: 48px;
  }
}
</style>
