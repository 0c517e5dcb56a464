import { t } from '../i18n';
import { call, get } from '../net/api';
import { failedWith, type Failure } from '../net/requestError';
import type { BotCode, BotFailure, HostedBot, Hosting, Language, LanguageInfo, Outcome, Seat } from '../protocol';
import { failureText, gameName } from '../labels';

/** Time for a large module to cross a slow network, or for a check to wait its turn. */
const SAVE_TIMEOUT_MS = 180_000;

/** A game whose file was removed has no starters, but its bots can still be opened. */
export async function loadHosting(game?: string): Promise<Hosting> {
  try {
    return await get('bots/languages', { game });
  } catch (error) {
    if (game && failedWith(error, 'unknown_game')) return loadHosting();
    throw error;
  }
}

export function infoOf(hosting: Hosting, language: Language): LanguageInfo | undefined {
  return hosting.languages.find((info) => info.language === language);
}

export function pathOf(bot: HostedBot): string {
  return `bots/${bot.player.id}`;
}

export function newestOf(bot: HostedBot): HostedBot['versions'][number] {
  const [newest] = bot.versions;
  if (!newest) throw new Error('a bot has at least one version');
  return newest;
}

export function loadVersion(bot: HostedBot, version: number): Promise<BotCode> {
  return get(`${pathOf(bot)}/versions/${version}`);
}

export function sendCode(path: string, body: BotCode): Promise<HostedBot> {
  return call('POST', path, body, AbortSignal.timeout(SAVE_TIMEOUT_MS));
}

export function languageName(language: Language): string {
  const names: Partial<Record<Language, string>> = { javascript: 'JavaScript', python: 'Python', wasm: 'WebAssembly' };
  return names[language] ?? language;
}

export function sizeLabel(bytes: number): string {
  const [amount, unit] = bytes < 2 ** 20 ? [bytes / 2 ** 10, 'KiB'] : [bytes / 2 ** 20, 'MiB'];
  return `${Math.ceil(amount * 10) / 10} ${unit}`;
}

/** What is wrong with some code. `output` is what it printed before it failed to start. */
export type Problem = Pick<BotFailure, 'line' | 'message' | 'code'> & { output?: string };

/** The message of `bad_code` begins with the line's number. Below it are a heading and each printed line behind a bar. */
export function problemOf({ line = null, message }: Failure): Problem {
  const [first = '', , ...printed] = message.split('\n');
  const output = printed.map((text) => text.replace('  | ', '')).join('\n');
  return { line, message: first.replace(`line ${line}: `, ''), output };
}

export function problemText(problem: Problem): string {
  const [line, message] = [problem.line, failureText(problem)];
  return line === null ? message : t('bots.atLine', { line, message });
}

/** Such as "Gomoku · Python · Version 3". */
export function summaryOf(bot: HostedBot): string {
  const { language, version } = newestOf(bot);
  const rating = bot.player.rating == null ? [] : [`${t('players.rating')} ${bot.player.rating}`];
  return [gameName(bot.game), languageName(language), t('common.version', { version }), ...rating].join(' · ');
}

/** How a game went for the bot in this seat. */
export function verdictOf({ winner, reason }: Outcome, seat: Seat): { text: string; tone?: 'good' | 'bad' } {
  if (winner === null) return { text: t(reason === 'aborted' ? 'common.result.aborted' : 'common.result.draw') };
  return winner === seat ? { text: t('bots.won'), tone: 'good' } : { text: t('bots.lost'), tone: 'bad' };
}
