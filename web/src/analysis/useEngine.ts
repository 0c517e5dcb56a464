import { computed, reactive, ref, shallowReactive, shallowRef, watchEffect } from 'vue';
import { call } from '../net/api';
import { withClient } from '../net/client';
import { sessionToken } from '../net/identity';
import type { Loading } from '../net/loading';
import type { Analysis, AnalysisRequest } from '../protocol';
import { askPatiently } from '../review/useReview';
import { pathTo, type TreeNode } from './tree';

/** A position that is only stepped through is not sent. */
const SETTLE_MS = 250;

/** The engine's opinion of a position. Moving on gives up the request's place in the server's queue. */
export function useEngine(position: () => TreeNode | null): Loading<Analysis> {
  const known = shallowReactive(new WeakMap<TreeNode, Analysis>());
  const error = shallowRef<unknown>(null);
  const attempt = ref(0);
  const data = computed(() => {
    const node = position();
    return (node && known.get(node)) ?? null;
  });

  async function analyse(node: TreeNode, stale: AbortSignal): Promise<void> {
    const moves = pathTo(node).flatMap(({ move }) => move ?? []);
    const body: AnalysisRequest = { game: node.game, size: node.board.cells.length, moves };
    try {
      // The engine answers only players, and connecting makes a visitor a guest.
      if (!sessionToken.value) await withClient((client) => client.ready());
      known.set(node, await askPatiently((signal) => call<Analysis>('POST', 'analysis', body, signal), stale));
    } catch (failure) {
      if (!stale.aborted) error.value = failure;
    }
  }

  watchEffect((onStale) => {
    void [attempt.value, sessionToken.value];
    const node = position();
    error.value = null;
    if (!node || data.value) return;
    const stale = new AbortController();
    const timer = setTimeout(() => void analyse(node, stale.signal), SETTLE_MS);
    onStale(() => {
      clearTimeout(timer);
      stale.abort();
    });
  });

  return reactive({ data, error, retry: () => attempt.value++ }) as Loading<Analysis>;
}

/** The engine gives black's chance, and a list of moves shows the mover's. */
export function moversPercent(blackChance: number, { turn }: TreeNode): number {
  const percent = Math.round(100 * blackChance);
  return turn % 2 === 0 ? percent : 100 - percent;
}
