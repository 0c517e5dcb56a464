import type { RoomState } from 'boardwire';
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import { colourOfTurn, isCell, sameCell } from '../board/position';
import type { BoardView, Mark } from '../board/view';
import { t } from '../i18n';
import { inRoom } from '../net/client';
import { notifyOf } from '../notices';
import type { Cell, Move, OpeningChoice, OpeningOption } from '../protocol';
import { colourName, offerLetter, offerMarks, offersAt } from './steps';

export type Opening = ReturnType<typeof useOpening>;

/** Such as "in the central 5×5 square". */
export function whereText(option: OpeningOption | undefined): string {
  const side = option?.area;
  return t(`opening.where.${!side ? 'anywhere' : side === 1 ? 'centre' : 'area'}`, { side });
}

/** The step that a room is waiting for, and the player's own while they put it together. */
export function useOpening(room: () => RoomState) {
  const options = computed(() => (room().status === 'playing' && room().opening_options) || []);
  const isOn = computed(() => options.value.length > 0);
  const isMine = computed(() => isOn.value && room().to_move.some((seat) => seat === room().seat));
  /** The option that needs no button: the only one, or placing a stone as in any move. */
  const usual = computed(() =>
    options.value.find(({ choice, count }) => options.value.length === 1 || (choice === 'place' && count === 1)),
  );

  const chosen = ref<OpeningChoice | null>(null);
  const draft = shallowRef<Cell[]>([]);
  const isSent = computed(() => isMine.value && !room().my_turn);
  const option = computed(() => options.value.find(({ choice }) => choice === chosen.value) ?? usual.value);
  const count = computed(() => option.value?.count ?? 0);
  const stepNumber = computed(() => room().opening_steps?.length ?? 0);

  function startOver(): void {
    [chosen.value, draft.value] = [null, []];
  }
  watch([stepNumber, isOn], startOver);

  function confirm(): void {
    const [state, choice, cells] = [room(), option.value?.choice, draft.value];
    if (!choice || !state.my_turn || cells.length !== count.value) return;
    inRoom(state.room, (it) => it.step(choice, cells, state)).catch((error: unknown) => {
      notifyOf(error);
      // Several stones are kept, to be mended or sent again.
      if (cells.length <= 1) startOver();
    });
  }

  function choose(choice: OpeningChoice): void {
    chosen.value = choice;
    confirm();
  }

  /** One stone is played at once, like a move. Several wait to be confirmed, and a second click takes one back. */
  function click(cell: Move): void {
    if (!isCell(cell)) return;
    const index = draft.value.findIndex((earlier) => sameCell(cell, earlier));
    // Later stones go too, or they would change colour.
    const stays = (_: Cell, at: number) => (chosen.value === 'offer' ? at !== index : at < index);
    draft.value = index < 0 ? [...draft.value, cell] : draft.value.filter(stays);
    if (count.value === 1) confirm();
  }

  function undo(): void {
    draft.value = draft.value.slice(0, -1);
  }

  const marks = computed<Mark[]>(() => {
    if (chosen.value === 'offer') return [...offerMarks(draft.value), ...draft.value.flatMap(alikeMarks)];
    const stones = draft.value.map((cell, index): Mark => {
      const [stone, number] = [colourOfTurn(room().turn + index), room().turn + index + 1];
      const description = t('opening.mark.draft', { colour: colourName(stone), number });
      return { cell, kind: 'draft', stone, label: `${number}`, description };
    });
    return [...stones, ...offersAt(room().opening_steps, room().turn)];
  });

  function alikeTo(offer: Cell): Cell[] {
    const group = option.value?.alike?.find((cells) => cells.some((cell) => sameCell(cell, offer)));
    return group?.filter((cell) => !sameCell(cell, offer)) ?? [];
  }

  function alikeMarks(offer: Cell, index: number): Mark[] {
    const letter = offerLetter(index);
    const description = t('opening.mark.alike', { letter });
    return alikeTo(offer).map((cell) => ({ cell, kind: 'alike', label: `=${letter}`, description }));
  }

  function objection(cell: Cell): string | undefined {
    if (!option.value) return t('opening.objection.chooseFirst');
    const { area, among } = option.value;
    const isThis = (other: Cell) => sameCell(cell, other);
    if (draft.value.some(isThis)) return undefined;
    const centre = room().board.cells.length >> 1;
    const distance = Math.max(Math.abs(cell.row - centre), Math.abs(cell.col - centre));
    if (area && distance > area >> 1) return t('opening.objection.outside', { where: whereText(option.value) });
    if (among && !among.some(isThis)) return t('opening.objection.notOffered');
    const alike = draft.value.findIndex((offer) => alikeTo(offer).some(isThis));
    if (alike >= 0) return t('opening.objection.alike', { letter: offerLetter(alike) });
    return draft.value.length === count.value ? t('opening.objection.full') : undefined;
  }

  /** What the board shows in place of an ordinary turn. */
  const view = computed<Partial<BoardView>>(() => ({
    nextStone: colourOfTurn(room().turn + (chosen.value === 'offer' ? 0 : draft.value.length)),
    numbered: true,
    marks: marks.value,
    area: option.value?.area,
    objection,
    undoable: count.value > 1,
  }));

  const state = { isOn, isMine, isSent, options, usual, option, chosen, count, draft, view };
  return reactive({ ...state, choose, click, undo, confirm, startOver });
}
