/** The steps that were taken under an opening rule, in words and on the board. */

import { type BoardInGame, cellName } from '../board/notation';
import { colourOfTurn, otherSeat } from '../board/position';
import type { Mark } from '../board/view';
import { t } from '../i18n';
import type { Cell, OpeningStep, Seat, State } from '../protocol';

/** A room, a record or an opened file. */
export type OpenedGame = BoardInGame & Pick<State, 'opening_rule' | 'opening_steps'>;

export interface ToldStep {
  text: string;
  /** How many stones were on the board after it. */
  turn: number;
}

/** As it stands in the middle of a sentence. */
export function colourName(seat: Seat): string {
  return t(`opening.colour.${seat}`);
}

/** `names` are by the seats that the players have now, as the steps are. */
export function tellSteps(game: OpenedGame, names: string[]): ToldStep[] {
  let turn = 0;
  return (game.opening_steps ?? []).map(({ seat, choice, cells }) => {
    if (choice !== 'offer') turn += cells.length;
    const text = t(`opening.did.${choice}`, {
      name: names[seat],
      cells: cells.map((cell) => cellName(cell, game)).join(', '),
      // A swap takes the colour of the last stone.
      colour: colourName(otherSeat(colourOfTurn(turn))),
    });
    return { text, turn };
  });
}

/** A to J, since the stones beside the offers have numbers. */
export function offerLetter(index: number): string {
  return 'ABCDEFGHIJ'.charAt(index);
}

export function offerMarks(cells: Cell[]): Mark[] {
  return cells.map((cell, index) => {
    const letter = offerLetter(index);
    return { cell, kind: 'offer', label: letter, description: t('opening.mark.offer', { letter }) };
  });
}

/** The offers for the fifth stone, which belong on a board of four. */
export function offersAt(steps: OpeningStep[] | null | undefined, turn: number): Mark[] {
  return offerMarks((turn === 4 && steps?.find(({ choice }) => choice === 'offer')?.cells) || []);
}
