/** Such as "4:05" or "1:04:05". */
export function clockText(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const twoDigits = (value: number): string => String(value % 60).padStart(2, '0');
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes)}`;
  return `${head}:${twoDigits(seconds)}`;
}
