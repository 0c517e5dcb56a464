import { computed, shallowReactive } from 'vue';
import { get } from '../net/api';
import { account } from '../net/identity';
import { type Loading, useLoading } from '../net/loading';
import type { HostedBot, HostedBots } from '../protocol';

/** The reader's bots, and a way to put a changed one in its place. */
export function useOwnBots(): { bots: Loading<HostedBot[]>; update(changed: HostedBot): void } {
  const accountId = computed(() => account.value?.id);
  const bots = useLoading(async () => shallowReactive(accountId.value ? (await get<HostedBots>('bots')).bots : []));
  function update(changed: HostedBot): void {
    const index = bots.data?.findIndex(({ player }) => player.id === changed.player.id) ?? -1;
    if (index >= 0) bots.data?.splice(index, 1, changed);
  }
  return { bots, update };
}
