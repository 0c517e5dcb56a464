import { computed, reactive, type Ref, shallowReactive, shallowRef, watch } from 'vue';
import { familyOf } from '../games';
import { get } from '../net/api';
import type { Loading } from '../net/loading';
import type { Seat, TurnView, Views } from '../protocol';

/** Pages are asked for from a multiple of this, so that stepping back does not cost a request for each turn. */
const TURNS_AT_ONCE = 100;

/** For a position that the server has no view of, as when the file's `setup` failed. */
const BLANK: Seen = {};

type Seen = Partial<TurnView>;

interface Source {
  game: string;
  room?: string;
  /** A bot's trial has no room, and brings its views along. */
  views?: TurnView[] | null;
}

/**
 * A position of a finished game file as one viewer saw it, which only the server can work out. The position that was
 * shown last stays until the next has loaded.
 */
export function useTurnView(source: () => Source, viewer: Ref<Seat | null>, turn: () => number): Loading<Seen> {
  const loaded = shallowReactive(new Map<string, Seen>());
  const error = shallowRef<unknown>(null);
  const keyOf = (seat: Seat | null, at: number): string => `${source().room} ${seat} ${at}`;
  const wanted = computed(() => {
    const { room, views } = source();
    return room ? loaded.get(keyOf(viewer.value, turn())) : (views?.find((view) => view.turn === turn()) ?? BLANK);
  });
  let loading = false;

  async function loadAround(room: string, seat: Seat | null, at: number): Promise<void> {
    let from: number | null = at - (at % TURNS_AT_ONCE);
    while (from !== null && from <= at) {
      const page: Views = await get(`records/${room}/views`, { seat: seat?.toString(), from });
      for (const view of page.views) loaded.set(keyOf(seat, view.turn), view);
      from = page.next;
    }
    if (!loaded.has(keyOf(seat, at))) loaded.set(keyOf(seat, at), BLANK);
  }

  /** One request at a time, however fast the slider is dragged. */
  async function load(): Promise<void> {
    const [{ game, room }, seat, at] = [source(), viewer.value, turn()];
    if (loading) return;
    error.value = null;
    if (wanted.value || !room || familyOf(game) !== 'file') return;
    loading = true;
    await loadAround(room, seat, at).catch((failure: unknown) => (error.value = failure));
    loading = false;
    if (seat !== viewer.value || at !== turn()) await load();
  }

  watch([source, viewer, turn], load, { immediate: true });
  const data = computed<Seen | null>((last) => wanted.value ?? last ?? null);
  return reactive({ data, error, retry: load }) as Loading<Seen>;
}
