import { isBuiltIn } from '../labels';
import { session } from '../net/identity';
import type { Player } from '../protocol';

/** By name, which a guest does not own. The server's own bots answer no challenges. */
export function canBeChallenged(player: Player): boolean {
  return !player.guest && !player.owner && !isBuiltIn(player) && player.id !== session.value?.player.id;
}
