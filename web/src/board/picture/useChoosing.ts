import { computed, reactive, type Ref, shallowRef, watch } from 'vue';
import { actionOf } from '../position';
import type { BoardView } from '../view';
import { cellsOf, type Grid } from './parts';
import { spellingOf } from './spelling';

/** The player's way to a move, through the cells of a picture. */
export interface Choosing {
  /** The steps chosen so far, or those of a move that is on its way. */
  readonly selected: string[];
  /** The steps that can be chosen now. */
  readonly open: Set<string>;
  /** What the steps spell so far, and whether that could be played as it is. */
  readonly partial: { text: string; isLegal: boolean } | null;
  /** The legal moves that no cell leads to. They stay while the opponent moves, and so keep the keyboard's focus. */
  readonly buttons: string[];
  /** With `needsConfirming`, a step that completes a move only selects it. */
  choose(step: string | null | undefined, needsConfirming?: boolean): void;
  confirm(): void;
  undo(): void;
  clear(): void;
}

export function useChoosing(view: () => BoardView, grids: Ref<Grid[]>, play: (action: string) => void): Choosing {
  const chosen = shallowRef<string[]>([]);
  const sent = shallowRef<string[]>([]);
  const legalMoves = computed(() => view().legalMoves?.flatMap((move) => actionOf(move) ?? []) ?? []);
  const spelling = computed(() =>
    spellingOf(legalMoves.value, new Set(cellsOf(grids.value).flatMap((cell) => cell.move || []))),
  );
  const open = computed(() => (view().canMove ? spelling.value.next(chosen.value) : new Set<string>()));
  const selected = computed(() => (sent.value.join('') === actionOf(view().pending) ? sent.value : chosen.value));
  const partial = computed(() =>
    chosen.value.length ? { text: chosen.value.join(''), isLegal: spelling.value.isLegal(chosen.value) } : null,
  );
  const buttons = computed<string[]>((last = []) => {
    if (view().result) return [];
    return legalMoves.value.length ? spelling.value.unspelt : last;
  });

  function send(steps: string[]): void {
    [sent.value, chosen.value] = [steps, []];
    play(steps.join(''));
  }

  function choose(step: string | null | undefined, needsConfirming = false): void {
    const { next, isLegal } = spelling.value;
    if (!step || !view().canMove) return clear();
    if (open.value.has(step)) {
      const steps = [...chosen.value, step];
      // A move that a longer one begins with waits to be confirmed.
      if (isLegal(steps) && !needsConfirming && next(steps).size === 0) send(steps);
      else chosen.value = steps;
    } else if (step === chosen.value.at(-1)) {
      if (isLegal(chosen.value)) confirm();
      else undo();
    } else {
      // A change of mind, such as another piece. The cell did not look clickable, so it never plays at once.
      const restart = [[...chosen.value.slice(0, -1), step], [step]].find((steps) =>
        next(steps.slice(0, -1)).has(step),
      );
      chosen.value = restart ?? [];
    }
  }

  function confirm(): void {
    send(chosen.value);
  }

  function undo(): void {
    chosen.value = chosen.value.slice(0, -1);
  }

  function clear(): void {
    chosen.value = [];
  }

  watch([() => view().history.length, () => view().canMove], clear);
  return reactive({ selected, open, partial, buttons, choose, confirm, undo, clear });
}
