<!-- The buttons of the player whose step it is. -->
<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { computed } from 'vue';
import { colourOfTurn, otherSeat } from '../board/position';
import SeatMark from '../board/SeatMark.vue';
import { t } from '../i18n';
import type { OpeningChoice, Seat } from '../protocol';
import { colourName } from './steps';
import type { Opening } from './useOpening';

const { room, opening } = defineProps<{ room: RoomState; opening: Opening }>();
/** The button that had the focus is about to go. */
const emit = defineEmits<{ toBoard: [] }>();

const other = computed(() => otherSeat(colourOfTurn(room.turn)));
const terms = computed(() => ({ number: room.turn + 1, other: colourName(other.value) }));
const choices = computed(() => {
  const colours: Partial<Record<OpeningChoice, Seat>> = { take_black: 0, take_white: 1, swap: other.value };
  const needButtons = opening.options.filter(({ choice }) => choice !== opening.usual?.choice);
  return needButtons.map(({ choice }) => ({ choice, colour: colours[choice] }));
});

function act(action: () => unknown): void {
  action();
  emit('toBoard');
}
</script>

<template>
  <fieldset
    v-if="choices.length && !(opening.chosen && opening.count)"
    class="choices"
    :disabled="opening.isSent"
    :aria-label="t('opening.choices')"
  >
    <button
      v-for="{ choice, colour } in choices"
      :key="choice"
      class="button"
      @click="act(() => opening.choose(choice))"
    >
      <span>
        <SeatMark v-if="colour !== undefined" :game="room.game" :seat="colour" aria-hidden="true" />
        {{ t(`opening.choice.${choice}`, terms) }}
      </span>
      <small class="muted">{{ t(`opening.effect.${choice}`, terms) }}</small>
    </button>
  </fieldset>
  <fieldset v-else-if="opening.chosen || opening.count > 1" class="drafting" :disabled="opening.isSent">
    <button v-if="opening.chosen" class="button" @click="act(opening.startOver)">{{ t('opening.back') }}</button>
    <template v-if="opening.count > 1">
      <button class="button" :disabled="!opening.draft.length" @click="act(opening.undo)">
        {{ t('board.picture.undo') }}
      </button>
      <button class="button go numeric" :disabled="opening.draft.length < opening.count" @click="act(opening.confirm)">
        {{
          opening.draft.length < opening.count
            ? t('opening.progress', { placed: opening.draft.length, count: opening.count })
            : t('opening.confirm')
        }}
      </button>
      <p class="visually-hidden" aria-live="polite">{{ opening.draft.length }} / {{ opening.count }}</p>
    </template>
  </fieldset>
</template>

<style scoped>
fieldset {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 6px;
}

.button {
  padding: 4px;
}

.choices > .button {
  flex-direction: column;
  gap: 2px;
  border-color: var(--accent);
  font-size: 0.9rem;
  line-height: 1.2;
}

small {
  font-size: 0.78rem;
  font-weight: 400;
}

@media (min-height: 501px) and (orientation: landscape) {
  .choices {
    grid-auto-flow: row;
  }

  .choices > .button {
    min-height: 48px;
    font-size: 1rem;
  }
}
</style>
