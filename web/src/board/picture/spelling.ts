/**
 * How clicks on a picture's cells make a move. A cell's `move` is a step, and steps are joined until they spell a legal
 * move. Only the fewest steps count, so where there is a cell "11", the cell "1" is not the start of it.
 */

export interface Spelling {
  /** The legal moves that no steps spell. */
  unspelt: string[];
  /** The steps that can follow those chosen. */
  next(chosen: string[]): Set<string>;
  isLegal(chosen: string[]): boolean;
}

export function spellingOf(legalMoves: string[], steps: Set<string>): Spelling {
  const lengths = [...new Set([...steps].map((step) => step.length))];

  function stepsAt(move: string, at: number): string[] {
    return lengths.map((length) => move.slice(at, at + length)).filter((step) => step && steps.has(step));
  }

  /** For each place in the move, the fewest steps that spell the rest of it. */
  function stepsLeft(move: string): number[] {
    const left = [...Array<number>(move.length).fill(Infinity), 0];
    for (let at = move.length - 1; at >= 0; at--) {
      left[at] = 1 + Math.min(...stepsAt(move, at).map((step) => left[at + step.length] ?? Infinity));
    }
    return left;
  }

  const spelt = new Map(legalMoves.map((move) => [move, stepsLeft(move)]));
  return {
    unspelt: legalMoves.filter((move) => spelt.get(move)?.[0] === Infinity),
    next(chosen) {
      const start = chosen.join('');
      const found = [...spelt].flatMap(([move, left]) => {
        if (!move.startsWith(start) || left[0] === Infinity) return [];
        const isShortest = (step: string): boolean =>
          chosen.length + 1 + (left[start.length + step.length] ?? Infinity) === left[0];
        return stepsAt(move, start.length).filter(isShortest);
      });
      return new Set(found);
    },
    isLegal: (chosen) => spelt.has(chosen.join('')),
  };
}
