/** A game with variations. */

import { applyTurn } from 'boardwire';
import { shallowReactive } from 'vue';
import { colourOfTurn, isCell, type Turn } from '../board/position';
import type { Board, Move, Outcome } from '../protocol';
import { decodeMove, encodeMove } from './address';
import { isForbidden, winningLine } from './rules';

/** A position, and the move that led to it. */
export interface TreeNode {
  readonly game: string;
  readonly parent: TreeNode | null;
  readonly move: Move | null;
  /** How many moves have been played. */
  readonly turn: number;
  readonly board: Board;
  readonly result: Outcome | null;
  /** The first goes on with this line, and the others are variations. */
  readonly children: TreeNode[];
}

export function emptyTree(game: string, size: number): TreeNode {
  const board = { cells: Array<string>(size).fill('.'.repeat(size)) };
  return { game, parent: null, move: null, turn: 0, board, result: null, children: shallowReactive([]) };
}

export function turnOf(move: Move | null, turn: number): Turn {
  return colourOfTurn(turn) === 0 ? [move, null] : [null, move];
}

/** Whether the side to move has forbidden points. */
export function hasFouls({ game, turn, result }: TreeNode): boolean {
  return game === 'renju' && colourOfTurn(turn) === 0 && !result;
}

function isLegal(node: TreeNode, move: Move): boolean {
  if (node.result) return false;
  if (!isCell(move)) return node.game === 'renju';
  return node.board.cells[move.row]?.[move.col] === '.' && !(hasFouls(node) && isForbidden(node.board, move));
}

function resultAfter(parent: TreeNode, move: Move, board: Board): Outcome | null {
  if (!isCell(move)) return parent.move && !isCell(parent.move) ? { winner: null, reason: 'passes' } : null;
  const mover = colourOfTurn(parent.turn);
  const line = winningLine(parent.game, board, move, mover);
  if (line) return { winner: mover, reason: 'line', line };
  return board.cells.some((row) => row.includes('.')) ? null : { winner: null, reason: 'board_full' };
}

/** The position after a move, which is added if it is new. An illegal move gives none. */
export function play(parent: TreeNode, move: Move): TreeNode | undefined {
  const known = parent.children.find((child) => encodeMove(child.move) === encodeMove(move));
  if (known || !isLegal(parent, move)) return known;
  const board = applyTurn(parent.board, turnOf(move, parent.turn));
  const result = resultAfter(parent, move, board);
  const child = {
    game: parent.game,
    parent,
    move,
    turn: parent.turn + 1,
    board,
    result,
    children: shallowReactive([]),
  };
  parent.children.push(child);
  return child;
}

/** From the first move to this one. */
export function pathTo(node: TreeNode): TreeNode[] {
  const path = [];
  for (let step = node; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

export function endOfLine(node: TreeNode): TreeNode {
  return node.children[0] ? endOfLine(node.children[0]) : node;
}

export function siblingsOf(node: TreeNode): TreeNode[] {
  return node.parent?.children ?? [node];
}

/** The first move of the innermost variation that a node is in. The main line has none. */
export function variationOf(node: TreeNode): TreeNode | undefined {
  return pathTo(node).findLast((step) => siblingsOf(step)[0] !== step);
}

export function remove(node: TreeNode): void {
  siblingsOf(node).splice(siblingsOf(node).indexOf(node), 1);
}

/** Makes the way to a node the main line. */
export function promote(node: TreeNode): void {
  for (const step of pathTo(node)) {
    remove(step);
    siblingsOf(step).unshift(step);
  }
}

/** In the order that `writeTree` has them, after the root. */
export function nodesOf(root: TreeNode): TreeNode[] {
  const [nodes, unvisited] = [[] as TreeNode[], [root]];
  for (let node; (node = unvisited.pop());) {
    nodes.push(node);
    unvisited.push(...[...node.children].reverse());
  }
  return nodes;
}

/** Such as `hhih(ii)(gggi)`. Where a line forks, each branch is in brackets, as in SGF. */
export function writeTree({ children }: TreeNode): string {
  const branches = children.map((child) => encodeMove(child.move) + writeTree(child));
  return branches.length > 1 ? `(${branches.join(')(')})` : branches.join('');
}

export interface ReadTree {
  /** The root and then each written move. One that could not be played stands for the last before it that could. */
  nodes: TreeNode[];
  isWhole: boolean;
}

/** Adds written moves to an empty tree, `shift` points further down and right. An illegal move ends its branch. */
export function readTree(root: TreeNode, text: string, shift = 0): ReadTree {
  const read: ReadTree = { nodes: [root], isWhole: true };
  let place = { node: root, hasEnded: false };
  const forks: (typeof place)[] = [];
  for (const token of text.match(/[a-z]{2}|[^]/g) ?? []) {
    if (token === '(') {
      forks.push(place);
    } else if (token === ')' && forks.length) {
      place = forks.pop() ?? place;
    } else if (token.length === 2) {
      const move = decodeMove(token);
      const shifted = isCell(move) ? { row: move.row + shift, col: move.col + shift } : move;
      const next = place.hasEnded ? undefined : play(place.node, shifted);
      place = { node: next ?? place.node, hasEnded: !next };
      read.nodes.push(place.node);
      read.isWhole &&= !place.hasEnded;
    } else {
      return { ...read, isWhole: false };
    }
  }
  return { ...read, isWhole: read.isWhole && forks.length === 0 };
}
