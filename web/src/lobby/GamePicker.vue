<script setup lang="ts">
import { computed, onMounted, useTemplateRef, watchEffect } from 'vue';
import GameIcon from '../board/GameIcon.vue';
import { catalogue, MANY_GAMES, useFreshCatalogue } from '../catalogue';
import { DEFAULT_GAME } from '../games';
import { t } from '../i18n';
import GameRules from '../ui/GameRules.vue';
import type { QueueSummary } from '../protocol';
import { gameName } from '../labels';

const { queues = [] } = defineProps<{ queues?: QueueSummary[] }>();
const chosen = defineModel<string>({ required: true });

const list = useTemplateRef('list');
const games = computed(() => catalogue.data ?? []);
useFreshCatalogue();

watchEffect(() => {
  if (catalogue.data?.includes(chosen.value) === false) chosen.value = DEFAULT_GAME;
});

// `scrollIntoView` would scroll the page as well.
onMounted(() => {
  const tile = list.value?.querySelector<HTMLElement>('label:has(:checked)');
  if (tile) list.value?.scrollTo(0, tile.offsetTop - list.value.clientHeight / 2);
});

function waitingFor(game: string): number {
  return queues.reduce((sum, queue) => sum + (queue.game === game ? queue.waiting : 0), 0);
}
</script>

<template>
  <fieldset>
    <legend class="caption">{{ t('common.game') }}</legend>
    <div ref="list" class="games" :class="{ many: games.length > MANY_GAMES }">
      <label v-for="game in games" :key="game" class="game">
        <input v-model="chosen" class="cover" type="radio" name="game" :value="game" :aria-label="gameName(game)" />
        <span class="picture"><GameIcon :game /></span>
        <span class="name wraps" dir="auto">{{ gameName(game) }}</span>
        <span v-if="waitingFor(game)" class="waiting">{{ t('lobby.waitingHere', { count: waitingFor(game) }) }}</span>
      </label>
    </div>
    <GameRules class="rules" :game="chosen" />
  </fieldset>
</template>

<style scoped>
.games {
  position: relative;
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

.name {
  display: -webkit-box;
  max-width: 100%;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}

/* Small tiles, in a box that ends in the middle of a row to show that it scrolls. */
.games.many {
  grid-template-columns: repeat(auto-fill, minmax(140px, 1fr));
  gap: 6px;
  max-height: 304px;
  margin: -6px -4px 0;
  padding: 6px 4px;
  overflow-y: auto;
  scrollbar-width: thin;
}

.many .game {
  grid-template-columns: 36px minmax(0, 1fr);
  place-items: center start;
  gap: 8px;
  padding: 4px;
  text-align: start;
}

.many .picture {
  width: 100%;
}

.many .name {
  -webkit-line-clamp: 2;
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

  /* Fewer rows keep the buttons on the screen. */
  .games:not(.many):has(> :nth-child(10)) {
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 4px;
  }

  .games:not(.many):has(> :nth-child(10)) .name {
    font-size: 0.78rem;
  }

  .game {
    gap: 4px;
    padding-block: 6px;
    font-size: 0.85rem;
  }

  .picture {
    width: 48px;
  }

  .rules {
    --rules-lines: 4.5;
  }
}
</style>
