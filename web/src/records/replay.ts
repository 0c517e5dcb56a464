import { computed, ref } from 'vue';
import { providePalette } from '../board/picture/palette';
import { positionsOf } from '../board/position';
import { familyOf } from '../games';
import { offersAt } from '../opening/steps';
import type { GameRecord, ImportedGame, Seat, Trial } from '../protocol';
import { usePlayback } from './playback';
import { useTurnView } from './turnViews';

/** What a replay needs, which the server's records, bots' trials and opened files all have. */
export type Replay = Pick<ImportedGame, 'game' | 'board' | 'history' | 'result' | 'forbidden_by_turn'> &
  Partial<
    Pick<ImportedGame, 'forbidden_move' | 'opening_rule' | 'opening_steps'> &
      Pick<GameRecord, 'forfeit_cause' | 'forfeit_code' | 'tournament' | 'room'> &
      Pick<Trial, 'views'>
  >;

const STEP_MS = { tictactoe: 900, gomoku: 900, snake: 300, file: 1200 };

/** A place in a replay, and what `GameBoard` shows there. A game file is shown as `viewer` saw it. */
export function useReplay(replay: () => Replay, firstViewer: Seat | null) {
  const viewer = ref(firstViewer);
  const positions = computed(() => positionsOf(replay().board, replay().history));
  const playback = usePlayback(() => replay().history, STEP_MS[familyOf(replay().game)]);
  const seen = useTurnView(replay, viewer, () => playback.turn);
  providePalette(() => seen.data?.picture);
  const view = computed(() => ({
    game: replay().game,
    board: {
      ...(positions.value[playback.turn] ?? replay().board),
      forbidden: replay().forbidden_by_turn?.[playback.turn],
    },
    view: seen.data?.view,
    picture: seen.data?.picture,
    history: replay().history.slice(0, playback.turn),
    result: playback.turn === playback.length ? replay().result : null,
    marks: offersAt(replay().opening_steps, playback.turn),
    seat: null,
    canMove: false,
    pending: null,
    stepMs: playback.stepMs,
  }));
  return { playback, view, viewer, seen };
}
