/** CodeMirror, which only the pages that show code load. */

import { indentWithTab, isolateHistory } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { python } from '@codemirror/lang-python';
import { indentUnit } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState, type Line } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { basicSetup, EditorView } from 'codemirror';
import type { Language } from '../protocol';
import { editorTheme } from './editorTheme';
import { CHINESE_PHRASES } from './phrases';

const TAB_LEAVES_MS = 5_000;

export interface Settings {
  language: Language;
  label: string;
  readOnly: boolean;
}

export class Editor {
  private readonly settings = new Compartment();
  private readonly view: EditorView;

  constructor(host: HTMLElement, text: string, edited: (text: string) => void) {
    this.view = new EditorView({
      // In a shadow root CodeMirror needs no <style> element, which the Content-Security-Policy would refuse.
      parent: host.attachShadow({ mode: 'open' }),
      doc: text,
      extensions: [
        basicSetup,
        keymap.of([indentWithTab]),
        // Even when Escape closes the completions, Tab then leaves the editor.
        EditorView.domEventObservers({
          keydown: ({ key }, view) => void (key === 'Escape' && view.setTabFocusMode(TAB_LEAVES_MS)),
        }),
        lintGutter(),
        editorTheme,
        this.settings.of([]),
        EditorState.phrases.of(document.documentElement.lang === 'en' ? {} : CHINESE_PHRASES),
        EditorView.updateListener.of((update) => update.docChanged && edited(update.state.doc.toString())),
      ],
    });
  }

  configure({ language, label, readOnly }: Settings): void {
    const effects = this.settings.reconfigure([
      language === 'python' ? [python(), indentUnit.of('    ')] : javascript(),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorState.readOnly.of(readOnly),
    ]);
    this.view.dispatch({ effects });
  }

  /** Undo brings back what was there. */
  setText(text: string): void {
    const { doc } = this.view.state;
    if (text === doc.toString()) return;
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: isolateHistory.of('full') });
  }

  /** The mark moves with its line as the text is edited. */
  mark(line: number | null, message: string): void {
    const marks = (line === null ? [] : [this.line(line)]).map(
      ({ from, to, text }) => ({ from: from + text.search(/\S|$/), to, message, severity: 'error' }) as const,
    );
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  goTo(line: number): void {
    const anchor = this.line(line).to;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'nearest', yMargin: 60 }),
    });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  /** An unclosed bracket may be reported past the last line. */
  private line(number: number): Line {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }
}
