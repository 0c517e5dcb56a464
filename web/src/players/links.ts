import type { RouteLocationRaw } from 'vue-router';
import type { Player } from '../protocol';

/** By id where the name would not do: a hosted bot's can change, and `/user/mybots` is another page. */
export function profileOf(player: Player): RouteLocationRaw {
  const byId = player.owner || player.name.toLowerCase() === 'mybots';
  return { name: 'profile', params: { name: byId ? player.id : player.name } };
}

/** A hosted bot is named `OWNER/TITLE`, and a title has no slash. */
export function ownerName(bot: Player): string {
  return bot.name.slice(0, bot.name.lastIndexOf('/'));
}
