import { computed } from 'vue';
import { familyOf, positionsOf } from '../board/position';
import type { GameRecord, ImportedGame } from '../protocol';
import { usePlayback } from './playback';

/** What a replay needs, which the server's records and opened files both have. */
export type Replay = Pick<ImportedGame, 'game' | 'board' | 'history' | 'result' | 'forbidden_by_turn'> &
  Partial<Pick<ImportedGame, 'forbidden_move'> & Pick<GameRecord, 'forfeit_cause' | 'forfeit_code' | 'tournament'>>;

const STEP_MS = { tictactoe: 900, gomoku: 900, snake: 300 };

/** A place in a replay, and what `GameBoard` shows there. */
export function useReplay(replay: () => Replay) {
  const positions = computed(() => positionsOf(replay().board, replay().history));
  const playback = usePlayback(() => replay().history, STEP_MS[familyOf(replay().game)]);
  const view = computed(() => ({
    game: replay().game,
    board: {
      ...(positions.value[playback.turn] ?? replay().board),
      forbidden: replay().forbidden_by_turn?.[playback.turn],
    },
    history: replay().history.slice(0, playback.turn),
    result: playback.turn === playback.length ? replay().result : null,
    seat: null,
    canMove: false,
    pending: null,
    stepMs: playback.stepMs,
  }));
  return { playback, view };
}
