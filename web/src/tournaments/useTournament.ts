import { computed, onScopeDispose, reactive, shallowRef } from 'vue';
import { call, withQuery } from '../net/api';
import { account } from '../net/identity';
import { RequestError, failedWith } from '../net/requestError';
import type { Player, Tournament, TournamentGame } from '../protocol';
import { withTimeLimit } from '../timeLimit';

/** The server answers within 25 s, with news or without. */
const ANSWER_WITHIN_MS = 40_000;
const RETRY_MS = 1_500;

export type LiveTournament = ReturnType<typeof useTournament>;

export function isOver({ status }: Tournament): boolean {
  return status === 'finished' || status === 'cancelled';
}

export function isLive(game: TournamentGame): boolean {
  return game.room !== null && game.result === null;
}

/** The reader, or one of their bots. */
export function isOwn(player: Player): boolean {
  return account.value !== null && (player.owner ?? player.id) === account.value.id;
}

function untilInView(): Promise<unknown> {
  return new Promise((resolve) => {
    if (document.hidden) document.addEventListener('visibilitychange', resolve, { once: true });
    else resolve(null);
  });
}

/** Keeps a tournament current while the calling page is open, through restarts of the server. */
export function useTournament(id: string) {
  const path = `tournaments/${encodeURIComponent(id)}`;
  const tournament = shallowRef<Tournament | null>(null);
  const error = shallowRef<unknown>(null);
  const leaving = new AbortController();
  onScopeDispose(() => leaving.abort());

  function take(news: Tournament): void {
    const known = tournament.value;
    if (!known || error.value || news.revision > known.revision) {
      const earlier = known?.games.filter(({ round }) => round < (news.from_round ?? 0)) ?? [];
      tournament.value = { ...news, games: [...earlier, ...news.games] };
    }
    error.value = null;
  }

  async function follow(): Promise<void> {
    while (!leaving.signal.aborted && !(tournament.value && isOver(tournament.value))) {
      // A browser has only six connections to a server, which forgotten tabs must not hold.
      if (tournament.value) await untilInView();
      const known = error.value ? null : tournament.value;
      const query = { after: known?.revision.toString(), from_round: known?.round.toString() };
      // Without `after` the answer is due at once, so a request that hangs is soon sent again.
      const signal = known ? withTimeLimit(leaving.signal, ANSWER_WITHIN_MS) : undefined;
      try {
        take(await call<Tournament>('GET', withQuery(path, query), undefined, signal));
      } catch (failure) {
        error.value = failure;
        if (failedWith(failure, 'not_found', 'bad_message')) return;
        const waitMs = Math.max(RETRY_MS, failure instanceof RequestError ? failure.retryAfterMs : 0);
        await new Promise((resolve) => setTimeout(resolve, waitMs));
      }
    }
  }
  void follow();

  return reactive({
    tournament,
    error,
    organising: computed(() => account.value !== null && account.value.id === tournament.value?.organiser.id),
    /** `action` is the rest of the route, such as `start`. */
    change: async (method: string, action: string, body?: object) =>
      take(await call<Tournament>(method, `${path}/${action}`, body)),
  });
}
