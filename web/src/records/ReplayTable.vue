<script setup lang="ts">
import { computed, onScopeDispose, ref, useTemplateRef } from 'vue';
import { analysisOfGame } from '../analysis/address';
import GameBoard from '../board/GameBoard.vue';
import MoveList from '../board/MoveList.vue';
import { cellName } from '../board/notation';
import { SEATS } from '../board/position';
import { familyOf } from '../games';
import { t } from '../i18n';
import StepList from '../opening/StepList.vue';
import ReviewButton from '../review/ReviewButton.vue';
import { type AskForReview, useReview } from '../review/useReview';
import { useTitle } from '../title';
import AppIcon from '../ui/AppIcon.vue';
import GameHeading from '../ui/GameHeading.vue';
import GameLayout from '../ui/GameLayout.vue';
import GameRules from '../ui/GameRules.vue';
import LoadState from '../ui/LoadState.vue';
import type { Seat } from '../protocol';
import { forfeitCause, gameName, resultHeadline, resultReason } from '../labels';
import type { Playback } from './playback';
import { type Replay, useReplay } from './replay';
import ReplayControls from './ReplayControls.vue';

const { replay, names, ownSeat, askForReview } = defineProps<{
  replay: Replay;
  /** By seat. */
  names: string[];
  subtitle: string;
  /** Where the reader sat, if they played. */
  ownSeat?: Seat;
  askForReview: AskForReview;
}>();
defineSlots<{
  detail?(): unknown;
  player(props: { seat: Seat }): unknown;
  /** What follows the moves, and so must be in view with the board. */
  log?(props: { playback: Playback }): unknown;
  default?(): unknown;
}>();

const isFile = computed(() => familyOf(replay.game) === 'file');
const { playback, view, viewer, seen } = useReplay(() => replay, isFile.value ? (ownSeat ?? null) : null);
const nearSeat = computed(() => viewer.value ?? 0);
const result = computed(() => view.value.result);

const reviewing = useReview(
  () => replay,
  (signal) => askForReview(signal),
);
const faults = computed(() => reviewing.done?.review.faults);

const portrait = matchMedia('(orientation: portrait)');
const isPortrait = ref(portrait.matches);
portrait.onchange = ({ matches }) => (isPortrait.value = matches);
onScopeDispose(() => (portrait.onchange = null));

const shownBoard = useTemplateRef('shownBoard');

/** On a phone the list of faults is far below the board. */
function reveal(turn: number): void {
  playback.seek(turn);
  (shownBoard.value?.$el as HTMLElement | undefined)?.scrollIntoView({ block: 'nearest' });
}

useTitle(() => `${names.join(` ${t('common.versus')} `)} · ${gameName(replay.game)}`);
</script>

<template>
  <GameLayout :with-picture="isFile">
    <template #info>
      <GameHeading :game="replay.game" :subtitle :tournament="replay.tournament">
        <slot name="detail" />
        <GameRules v-if="isFile" class="rules" :game="replay.game" />
        <p class="keys">{{ t('records.keys') }}</p>
      </GameHeading>
    </template>
    <template #top>
      <div class="seat card"><slot name="player" :seat="nearSeat === 0 ? 1 : 0" /></div>
    </template>
    <template #board>
      <GameBoard ref="shownBoard" v-bind="view" :faults="faults?.filter(({ turn }) => turn + 1 === playback.turn)" />
      <LoadState v-if="isFile" class="over-board card" :loading="seen" />
    </template>
    <template #bottom>
      <div class="seat card"><slot name="player" :seat="nearSeat" /></div>
    </template>
    <template #panel>
      <div class="replay-panel">
        <ReplayControls class="controls" :playback />
        <slot v-if="isPortrait" name="log" :playback />
        <label v-if="isFile && replay.room" class="viewer">
          {{ t('records.seenBy') }}
          <select v-model="viewer" class="input">
            <option :value="null">{{ t('records.spectator') }}</option>
            <option v-for="seat in SEATS" :key="seat" :value="seat">{{ names[seat] }}</option>
          </select>
        </label>
        <div v-if="!isFile && playback.length" class="review">
          <component
            :is="reviewing.done.views.ReviewPanel"
            v-if="reviewing.done"
            :review="reviewing.done.review"
            :replay
            :playback
          />
          <ReviewButton v-else class="start" :reviewing />
          <RouterLink
            v-if="familyOf(replay.game) === 'gomoku'"
            class="button"
            :to="analysisOfGame(replay, playback.turn)"
            :title="t('records.analyseHint')"
          >
            <AppIcon name="branch" />{{ t('records.analyse') }}
          </RouterLink>
        </div>
        <div class="outcome" role="status">
          <template v-if="result">
            <strong>{{ resultHeadline(result, names) }}</strong>
            <p class="muted">
              {{
                replay.forbidden_move
                  ? t('records.fouled', { cell: cellName(replay.forbidden_move, replay) })
                  : resultReason(result, names)
              }}
            </p>
            <p v-if="forfeitCause(replay)" class="muted">{{ forfeitCause(replay) }}</p>
          </template>
        </div>
        <div class="moves">
          <MoveList
            :game="replay.game"
            :board="replay.board"
            :history="replay.history"
            :current="playback.turn"
            :faults
            @select="playback.seek"
          >
            <StepList :game="replay" :names selectable @select="playback.seek" />
          </MoveList>
        </div>
      </div>
    </template>
    <template #aside>
      <div class="cards">
        <component
          :is="reviewing.done.views.FaultList"
          v-if="reviewing.done"
          :review="reviewing.done.review"
          :replay
          :turn="playback.turn"
          @select="reveal"
        />
        <slot v-if="!isPortrait" name="log" :playback />
        <slot />
      </div>
    </template>
  </GameLayout>
</template>

<style scoped>
.seat {
  padding: 12px;
  font-size: 1.05rem;
}

/* The controls come first and stay put, whether or not the result is showing. */
.replay-panel {
  display: flex;
  flex: 1;
  flex-direction: column;
  overflow-y: auto;
}

.rules {
  margin-block: 8px;
}

.over-board {
  position: absolute;
  inset: 0;
  z-index: 3;
  align-content: center;
}

.viewer {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: center;
  gap: 10px;
}

.controls,
.viewer,
.review,
.outcome:not(:empty) {
  padding: 12px;
  border-bottom: 1px solid var(--border);
}

.review {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: 8px;
}

.review > * {
  flex: 1 1 100%;
}

.review > :is(.start:not(:has([role='alert'])), .button) {
  flex-basis: 0;
  min-width: fit-content;
  white-space: nowrap;
}

.outcome {
  background: var(--surface-2);
  text-align: center;
  overflow-wrap: anywhere;
}

strong {
  font-size: 1.2rem;
  font-weight: 600;
}

.moves {
  display: grid;
  flex: 1 1 130px;
  min-height: 64px;
}

.cards {
  display: flex;
  flex-direction: column;
  gap: 10px;
}

@media (hover: none) {
  .keys {
    display: none;
  }
}
</style>
