/** Each bot's unsaved code, kept in the browser from the first keystroke until its owner is logged out. */

import { effectScope, type Ref } from 'vue';
import { isUnwritten, stored, storedNames } from '../stored';
import type { BotCode } from '../protocol';

export interface Draft extends BotCode {
  /** The version that was newest when it was begun. A draft from an earlier release has none. */
  base?: number;
}

const PREFIX = 'draft.';
const drafts = new Map<string, Ref<Draft | null>>();
/** A draft outlives the page that first asked for it. */
const lasting = effectScope(true);

function isDraft(value: unknown): boolean {
  const draft = value as Partial<BotCode> | null;
  return typeof draft?.code === 'string' && (draft.language === 'javascript' || draft.language === 'python');
}

export function draftOf(botId: string): Ref<Draft | null> {
  const name = PREFIX + botId;
  const draft = drafts.get(name) ?? (lasting.run(() => stored(name, null, isDraft)) as Ref<Draft | null>);
  drafts.set(name, draft);
  return draft;
}

function allDrafts(): Ref<Draft | null>[] {
  for (const name of storedNames()) if (name.startsWith(PREFIX)) draftOf(name.slice(PREFIX.length));
  return [...drafts.values()].filter((draft) => draft.value);
}

export function countDrafts(): number {
  return allDrafts().length;
}

export function forgetDrafts(): void {
  for (const draft of allDrafts()) draft.value = null;
}

addEventListener('beforeunload', (event) => {
  if ([...drafts].some(([name, draft]) => draft.value && isUnwritten(name))) event.preventDefault();
});
