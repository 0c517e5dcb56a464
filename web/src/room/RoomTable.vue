<script setup lang="ts">
import type { RoomState } from 'boardwire';
import { computed, useTemplateRef } from 'vue';
import DirectionPad from '../board/DirectionPad.vue';
import GameBoard from '../board/GameBoard.vue';
import MoveList from '../board/MoveList.vue';
import { providePalette } from '../board/picture/palette';
import { otherSeat } from '../board/position';
import { invitedSeat } from '../challenges/invitations';
import { familyOf, isRealTime } from '../games';
import { guidance } from '../opening/guidance';
import StepControls from '../opening/StepControls.vue';
import StepList from '../opening/StepList.vue';
import StepNews from '../opening/StepNews.vue';
import { useOpening } from '../opening/useOpening';
import { useTitle } from '../title';
import GameHeading from '../ui/GameHeading.vue';
import GameLayout from '../ui/GameLayout.vue';
import { gameName, playerName, termsLabel } from '../labels';
import ChatBox from './ChatBox.vue';
import GameActions from './GameActions.vue';
import GameStatus from './GameStatus.vue';
import { headline, needsMove } from './headline';
import InviteCard from './InviteCard.vue';
import LastGame from './LastGame.vue';
import { useMoves } from './useMoves';
import PlayerBar from './PlayerBar.vue';

const props = defineProps<{ room: RoomState }>();
const { canMove, pending, isOpen, play } = useMoves(() => props.room);

const opening = useOpening(() => props.room);

/** A spectator has the opener below the board, so that no one changes places when the colours change. */
const nearSeat = computed(() => props.room.seat ?? invitedSeat(props.room) ?? props.room.opening_steps?.[0]?.seat ?? 0);
const names = computed(() => props.room.players.map((player) => (player ? playerName(player) : '')));
const hasSnake = computed(() => familyOf(props.room.game) === 'snake' && props.room.seat != null);
const steers = computed(() => hasSnake.value && props.room.status === 'playing');
const myMove = computed(() => needsMove(props.room, pending.value !== null));
const status = computed(() => headline(props.room, pending.value !== null));

const board = useTemplateRef('board');

function focusBoard(): void {
  (board.value?.$el as HTMLElement).querySelector<HTMLElement>('[tabindex="0"]')?.focus();
}

providePalette(() => props.room.picture);
useTitle(() => [status.value, gameName(props.room.game)].filter(Boolean).join(' · '));
</script>

<template>
  <GameLayout :with-pad="hasSnake" :with-picture="familyOf(room.game) === 'file'">
    <template #info
      ><GameHeading
        :game="room.game"
        :subtitle="termsLabel(room)"
        :tournament="room.tournament"
        :opening-rule="room.opening_rule"
    /></template>
    <template #top><PlayerBar :room :seat="otherSeat(nearSeat)" /></template>
    <template #board>
      <GameBoard
        ref="board"
        :inert="room.status === 'waiting'"
        :game="room.game"
        :board="room.board"
        :view="room.view"
        :picture="room.picture"
        :legal-moves="room.legal_moves"
        :history="room.history"
        :result="room.result"
        :seat="room.seat"
        :can-move
        :pending
        :step-ms="isRealTime(room.clock) ? room.clock.tick_ms : undefined"
        v-bind="opening.isOn ? opening.view : {}"
        @move="opening.isOn ? opening.click($event) : play($event)"
      />
      <StepNews v-if="room.opening_rule" :room :names />
      <InviteCard v-if="room.status === 'waiting'" :room />
    </template>
    <template #bottom><PlayerBar :room :seat="nearSeat" /></template>
    <template #panel>
      <div class="moves">
        <MoveList :game="room.game" :board="room.board" :history="room.history"
          ><StepList :game="room" :names
        /></MoveList>
      </div>
      <div class="controls stack" :class="{ steers }">
        <GameStatus
          :room
          :headline="status"
          :urgent="myMove"
          :pending
          :guidance="opening.isOn ? guidance(room, opening) : ''"
        />
        <StepControls v-if="opening.isMine" :room :opening @to-board="focusBoard" />
        <DirectionPad v-if="steers" class="pad" :seat="nearSeat" :is-open :pending @move="play" />
        <LastGame
          v-if="room.tournament && room.seat != null && !room.result"
          :tournament="room.tournament"
          :room="room.room"
        />
        <GameActions v-if="room.status !== 'waiting'" :room />
      </div>
    </template>
    <template #aside><ChatBox :room /></template>
  </GameLayout>
</template>

<style scoped>
.moves {
  flex: 1 1 130px;
  order: 1;
  min-height: 0;
  contain: size;
}

.controls {
  gap: 10px;
  padding: 12px;
  background: var(--surface);
  box-shadow: 0 0 0 1px var(--border);
}

/* On a phone the pad stands beside the status, so that both are in view together with the board. */
@media (orientation: portrait), (max-height: 500px) {
  .steers {
    grid-template-columns: minmax(0, 1fr) auto;
  }

  .steers > .pad {
    grid-auto-columns: clamp(2.75rem, 15vmin, 4.5rem);
    align-self: start;
  }

  .steers > .pad ~ * {
    grid-column: 1 / -1;
  }
}

@media (max-height: 700px) and (orientation: portrait), (max-height: 500px) {
  .controls {
    gap: 6px;
    padding: 6px;
  }
}

@media (min-width: 480px) and (orientation: landscape) {
  .moves {
    flex-basis: 0;
  }
}

@media (min-width: 480px) and (min-height: 501px) and (orientation: landscape) {
  .moves {
    order: 0;
  }
}
</style>
