/** One bot open for editing: what the server has, what the editor holds, and what is wrong with it. */

import { computed, reactive, shallowRef } from 'vue';
import { t } from '../i18n';
import { get } from '../net/api';
import { failedWith } from '../net/requestError';
import { normalizeLineEnds } from '../text';
import { confirmed } from '../ui/confirm';
import type { BotCode, HostedBot, Hosting } from '../protocol';
import { draftOf } from './drafts';
import { loadHosting, loadVersion, newestOf, pathOf, type Problem, problemOf, sendCode } from './hosting';

/** A problem with the code that had it, and that code's version if it was saved. */
export interface FailedCode {
  problem: Problem;
  code: BotCode;
  version?: number | null;
}

export type Workbench = ReturnType<typeof workbench>;

/** The page has no use for a module's bytes. */
const MODULE: BotCode = { language: 'wasm', code: '' };

export function isSame(one: BotCode, other: BotCode): boolean {
  return one.language === other.language && one.code === other.code;
}

export function asEdited({ language, code }: BotCode): BotCode {
  return language === 'wasm' ? MODULE : { language, code: normalizeLineEnds(code) };
}

async function loadNewest(bot: HostedBot): Promise<BotCode> {
  const { language, version } = newestOf(bot);
  return language === 'wasm' ? MODULE : asEdited(await loadVersion(bot, version));
}

export async function openWorkbench(id: string): Promise<Workbench> {
  const bot = await get<HostedBot>(`bots/${encodeURIComponent(id)}`);
  return workbench(bot, ...(await Promise.all([loadHosting(bot.game), loadNewest(bot)])));
}

function workbench(opened: HostedBot, hosting: Hosting, newest: BotCode) {
  const bot = shallowRef(opened);
  const saved = shallowRef(newest);
  const draft = draftOf(opened.player.id);
  const problem = shallowRef<Problem | null>(null);
  const current = computed(() => (draft.value ? asEdited(draft.value) : saved.value));
  const unsaved = computed(() => !isSame(current.value, saved.value));
  const version = computed(() => newestOf(bot.value).version);
  const base = computed(() => (unsaved.value && draft.value?.base) || version.value);
  /** The warning for a draft that was begun before another version was saved, elsewhere. */
  const outdated = computed(() =>
    base.value < version.value ? t('bots.outdated', { base: base.value, version: version.value }) : null,
  );

  function edit(code: BotCode, begunOn = base.value): void {
    draft.value = isSame(code, saved.value) ? null : { ...code, base: begunOn };
  }

  /** Awaits a request that compiles code, and shows a refusal of that code as the problem. */
  async function compiling<T>(request: Promise<T>): Promise<T | null> {
    problem.value = null;
    try {
      return await request;
    } catch (error) {
      if (!failedWith(error, 'bad_code')) throw error;
      problem.value = problemOf(error);
      return null;
    }
  }

  async function addVersion(code: BotCode): Promise<void> {
    const before = current.value;
    const answer = await compiling(sendCode(`${pathOf(opened)}/versions`, code));
    if (!answer) return;
    // Whatever was typed while the request was out is still unsaved.
    const typedSince = isSame(before, current.value) ? null : current.value;
    [bot.value, saved.value] = [answer, asEdited(code)];
    edit(typedSince ?? saved.value, version.value);
  }

  async function save(): Promise<void> {
    await refresh();
    if (!outdated.value || (await confirmed(outdated.value, t('bots.saveAnyway')))) await addVersion(current.value);
  }

  /** Puts other code in the editor, asking first if that would lose any. A module cannot be edited, so it is saved. */
  async function replace(code: BotCode): Promise<boolean> {
    if (isSame(asEdited(code), current.value) && code.language !== 'wasm') return true;
    if (unsaved.value && !(await confirmed(t('bots.confirmReplace'), t('bots.discard')))) return false;
    problem.value = null;
    if (code.language === 'wasm' && code !== MODULE) await addVersion(code);
    else edit(asEdited(code), version.value);
    return true;
  }

  /** Catches up with the queue, and with versions saved elsewhere. */
  async function refresh(): Promise<void> {
    const before = bot.value;
    const latest = await get<HostedBot>(pathOf(opened));
    const code = newestOf(latest).version === newestOf(before).version ? saved.value : await loadNewest(latest);
    if (bot.value === before) [bot.value, saved.value] = [latest, code];
  }

  const discard = () => replace(saved.value);
  const report = (found: Problem | null) => void (problem.value = found);
  /** Takes an answer that changed something other than the code. */
  const update = (changed: HostedBot) => void (bot.value = { ...changed, versions: bot.value.versions });
  const actions = { edit, compiling, save, replace, discard, report, update, refresh };
  return reactive({ bot, hosting, current, unsaved, outdated, problem, ...actions });
}
