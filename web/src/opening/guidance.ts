import type { RoomState } from 'boardwire';
import { colourOfTurn } from '../board/position';
import { t } from '../i18n';
import { playerName } from '../labels';
import type { OpeningChoice } from '../protocol';
import { colourName } from './steps';
import { type Opening, whereText } from './useOpening';

function stageOf({ options }: Opening): string {
  const has = (wanted: OpeningChoice) => options.some(({ choice }) => choice === wanted);
  if (has('take_black')) return has('place') ? 'colourOrTwo' : 'colour';
  if (has('swap')) return has('offer') ? 'fifth' : 'stoneOrSwap';
  return has('pick') ? 'pick' : options[0]?.count === 3 ? 'three' : 'stone';
}

/** For the choices that go on to ask for stones. */
const PROMPTS: Partial<Record<OpeningChoice, string>> = {
  take_white: 'white',
  place: 'two',
  offer: 'offer',
};

/** What the reader must do now, or what the player whom they are waiting for is doing. */
export function guidance(room: RoomState, opening: Opening): string {
  const [stage, number] = [stageOf(opening), room.turn + 1];
  if (!opening.isMine) {
    const player = room.players[room.to_move[0] ?? 0];
    return t(`opening.waiting.${stage}`, { name: player && playerName(player), number });
  }
  const prompt = (opening.chosen && PROMPTS[opening.chosen]) ?? (stage === 'fifth' ? 'stoneOrSwap' : stage);
  const colour = colourName(colourOfTurn(room.turn));
  return t(`opening.prompt.${prompt}`, { number, colour, where: whereText(opening.usual) });
}
