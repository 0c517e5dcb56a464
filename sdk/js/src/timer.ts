/** `setTimeout` fires at once for a longer delay. */
const LONGEST_MS = 2 ** 31 - 1;

/** One timeout, which starting again replaces. */
export class Timer {
  private handle?: ReturnType<typeof setTimeout>;

  get isRunning(): boolean {
    return this.handle !== undefined;
  }

  start(ms: number, action: () => void): void {
    this.stop();
    if (ms > LONGEST_MS) return;
    this.handle = setTimeout(() => {
      this.stop();
      action();
    }, ms);
  }

  stop(): void {
    clearTimeout(this.handle);
    this.handle = undefined;
  }
}
