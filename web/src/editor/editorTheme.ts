/** The editor in the site's colours, which follow its theme. */

import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (colour: string, percent: number) => `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;

const theme = EditorView.theme({
  '&': { height: '100%', color: 'var(--text)', backgroundColor: 'var(--surface)' },
  '&.cm-focused': { outline: '2px solid var(--accent)' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.5' },
  '.cm-cursor, .cm-dropCursor': { borderLeftColor: 'var(--text)' },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
    background: tint('--accent', 25),
  },
  '.cm-selectionMatch, .cm-searchMatch': { backgroundColor: tint('--warn', 18) },
  '.cm-activeLine': { backgroundColor: tint('--text', 4) },
  '.cm-gutters': { border: '0', backgroundColor: 'var(--surface-2)', color: 'var(--muted)' },
  '.cm-activeLineGutter': { backgroundColor: 'var(--surface-3)' },
  '.cm-line:has(.cm-lintRange-error, .cm-lintPoint)': { backgroundColor: tint('--bad', 14) },
  // CodeMirror draws these with `data:` images, which the Content-Security-Policy refuses.
  '.cm-lintRange-error': { backgroundImage: 'none', textDecoration: 'underline wavy var(--bad)' },
  '.cm-lint-marker-error': { content: 'normal', borderRadius: '50%', backgroundColor: 'var(--bad)', scale: '0.8' },
  '.cm-tooltip, .cm-panels, .cm-foldPlaceholder, .cm-button, .cm-textfield': {
    borderColor: 'var(--field-border)',
    background: 'var(--surface-2)',
    color: 'var(--text)',
  },
  '.cm-button, .cm-textfield, .cm-panel.cm-search label': { fontSize: '0.85rem' },
  '.cm-panel.cm-search [name=close]': { color: 'inherit' },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: tags.keyword, color: 'light-dark(#8030a8, #d2a2f0)' },
  { tag: [tags.string, tags.regexp], color: 'var(--good)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--warn)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.className], color: 'var(--accent)' },
]);

export const editorTheme = [theme, syntaxHighlighting(colours)];
