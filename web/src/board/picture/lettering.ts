/** How large a game's text can be drawn. These are estimates, since measuring thousands of labels would be slow. */

const graphemes = new Intl.Segmenter();
const WIDE = /[\p{Emoji_Presentation}\p{Ideographic}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}！-｠]|\ufe0f/u;

/** Characters as a reader counts them: a flag or a family is one. */
export function charactersOf(text: string): string[] {
  return /^[ -~]*$/.test(text) ? [...text] : Array.from(graphemes.segment(text), ({ segment }) => segment);
}

export function isWide(character: string): boolean {
  return WIDE.test(character);
}

/** In ems of bold type. */
export function widthOf(text: string): number {
  const widthOfOne = (it: string): number => (isWide(it) ? 1.15 : /[^ -~]|[MWmw@%]/.test(it) ? 0.95 : 0.68);
  return charactersOf(text).reduce((sum, it) => sum + widthOfOne(it), 0);
}

/** The font size at which a label fits a square, on several lines if need be, as a share of the square's side. */
export function labelSize(label: string): number {
  const width = widthOf(label);
  // A symbol, such as a chess piece or a die, is the cell's picture.
  if (width < 1 && /^\p{So}/u.test(label)) return 0.92;
  const wrapped = Math.sqrt(0.5 / width);
  const longestWord = Math.max(...label.split(' ').map(widthOf));
  const unbroken = Math.min(label.includes(' ') ? wrapped : 1, 0.9 / longestWord);
  return Math.min(isWide(label) ? 0.68 : 0.56, unbroken < wrapped / 2 ? wrapped : unbroken);
}
