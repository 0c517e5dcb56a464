import { get } from '../net/api';
import type { Loading } from '../net/loading';
import { usePolling } from '../net/polling';
import { failedWith } from '../net/requestError';
import type { Ladder, LadderBot, LadderVersion } from '../protocol';

export const pathOfLadder = (game: string): string => `ladders/${encodeURIComponent(game)}`;
export const loadLadder = (game: string): Promise<Ladder> => get(pathOfLadder(game));
export const isPlaying = (ladder: Ladder | null): boolean => ladder?.status === 'playing';

/** A ladder, and one bot's versions on it. A bot that is not on it has none. */
export interface BotOnLadder {
  ladder: Ladder;
  versions: LadderVersion[];
}

async function loadVersions({ game, entries }: Ladder, bot: string): Promise<LadderVersion[]> {
  if (!entries.some((entry) => entry.bot === bot)) return [];
  try {
    return (await get<LadderBot>(`${pathOfLadder(game)}/bots/${bot}`)).versions;
  } catch (error) {
    // It was withdrawn between the two requests.
    if (failedWith(error, 'not_found')) return [];
    throw error;
  }
}

export function useBotOnLadder(game: string, bot: string): Loading<BotOnLadder> {
  return usePolling(
    async () => {
      const ladder = await loadLadder(game);
      return { ladder, versions: await loadVersions(ladder, bot) };
    },
    ({ ladder, versions }) => isPlaying(ladder) && versions.length > 0,
  );
}
