import type { ImportedGame } from '../wire';

/** What a replay needs, which the server's records and opened files both have. */
export type Replay = Pick<ImportedGame, 'game' | 'board' | 'history' | 'result' | 'forbidden_by_turn'> &
  Partial<Pick<ImportedGame, 'forbidden_move'>>;
