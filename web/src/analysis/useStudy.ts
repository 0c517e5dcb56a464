import { computed, onScopeDispose, reactive, ref, shallowRef, watch } from 'vue';
import { type LocationQuery, useRoute, useRouter } from 'vue-router';
import { DEFAULT_GAME, familyOf, hasChoiceOfSize } from '../games';
import type { Move } from '../protocol';
import { analysisAddress } from './address';
import { emptyTree, endOfLine, nodesOf, play, readTree, remove, type TreeNode, writeTree } from './tree';

export const SIZES = { least: 5, usual: 15, most: 25 };
/** Safari refuses a page that changes its address more than about three times a second. */
const ADDRESS_DELAY_MS = 350;

/** All that an address holds. */
interface Written {
  game: string;
  size: number;
  moves: string;
  at?: number;
}

export type Study = ReturnType<typeof useStudy>;

/** The moves on the analysis board and the place in them. They are kept in the address, so a reload loses nothing. */
export function useStudy() {
  const [route, router] = [useRoute(), useRouter()];
  const root = shallowRef(emptyTree(DEFAULT_GAME, SIZES.usual));
  const current = shallowRef(root.value);
  /** Why some moves have just gone. */
  const loss = ref<'badLink' | 'deleted' | 'cleared' | 'dropped' | null>(null);
  const beforeLoss = shallowRef<Written | null>(null);

  const written = computed(() => ({
    game: root.value.game,
    size: root.value.board.cells.length,
    moves: writeTree(root.value),
    at: nodesOf(root.value).indexOf(current.value),
  }));
  const address = computed(() => {
    const { game, size, moves, at } = written.value;
    return router.resolve(analysisAddress(game, size, moves, at)).fullPath;
  });

  /** Returns whether every move could be played. */
  function load({ game, size, moves, at = -1 }: Written, shift = 0): boolean {
    root.value = emptyTree(game, size);
    const { nodes, isWhole } = readTree(root.value, moves, shift);
    current.value = nodes[at] ?? endOfLine(root.value);
    loss.value = beforeLoss.value = null;
    return isWhole;
  }

  function openLink({ game = DEFAULT_GAME, size = String(SIZES.usual), moves, at }: LocationQuery): void {
    const [rules, side] = [String(game), Number(size)];
    const isInRange = Number.isInteger(side) && side >= SIZES.least && side <= SIZES.most;
    const isBoard = familyOf(rules) === 'gomoku' && (hasChoiceOfSize(rules) ? isInRange : side === SIZES.usual);
    if (!isBoard) load({ game: DEFAULT_GAME, size: SIZES.usual, moves: '' });
    const linked = { game: rules, size: side, moves: String(moves ?? ''), at: at ? Number(at) : undefined };
    if (!isBoard || !load(linked)) loss.value = 'badLink';
  }

  /** Runs a change that says whether it lost moves, and so can be undone. */
  function undoably(cause: typeof loss.value, change: () => boolean): void {
    const before = written.value;
    if (change()) [loss.value, beforeLoss.value] = [cause, before];
  }

  /** The stones stay around the centre of a board of another size. */
  function changeBoard(game: string, wantedSize: number): void {
    const size = hasChoiceOfSize(game) ? wantedSize : SIZES.usual;
    undoably('dropped', () => !load({ ...written.value, game, size }, (size >> 1) - (written.value.size >> 1)));
  }

  function clear(): void {
    undoably('cleared', () => root.value.children.length > 0 && load({ ...written.value, moves: '' }));
  }

  function deleteCurrent(): void {
    undoably('deleted', () => {
      const node = current.value;
      if (node.parent) remove(node);
      goTo(node.parent);
      return node.parent !== null;
    });
  }

  function undo(): void {
    if (beforeLoss.value) load(beforeLoss.value);
  }

  function goTo(node: TreeNode | null | undefined): void {
    current.value = node ?? current.value;
  }

  function playMoves(...moves: Move[]): void {
    goTo(moves.reduce<TreeNode | undefined>((node, move) => node && play(node, move), current.value));
    loss.value = beforeLoss.value = null;
  }

  let saved: string | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const { path } = route;

  // The skip link changes only the address's fragment, which must not disturb the board.
  watch(
    () => route.fullPath.replace(/#.*/, ''),
    (now) => {
      if (route.path === path && now !== saved) openLink(route.query);
      saved = undefined;
    },
    { immediate: true },
  );
  watch(address, () => {
    clearTimeout(timer);
    // A damaged link stays as it came until the reader does something.
    if (loss.value !== 'badLink')
      timer = setTimeout(() => void router.replace((saved = address.value)), ADDRESS_DELAY_MS);
  });
  onScopeDispose(() => clearTimeout(timer));

  const canUndo = computed(() => beforeLoss.value !== null);
  return reactive({ root, current, address, loss, canUndo, goTo, playMoves, changeBoard, clear, deleteCurrent, undo });
}
