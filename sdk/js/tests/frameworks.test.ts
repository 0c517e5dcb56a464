/** A room in React and in Vue, exactly as the manual shows it. */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Room } from 'boardwire';
import { Window } from 'happy-dom';

import { Server } from './support/server.js';

// Both look for a document as they load.
const window = new Window();
const { document: page, Element, SVGElement } = window;
Object.assign(globalThis, { window, document: page, Element, SVGElement });
if (!globalThis.navigator) Object.assign(globalThis, { navigator: window.navigator });
const { createElement, StrictMode, useSyncExternalStore } = await import('react');
const { createRoot } = await import('react-dom/client');
const { createApp, h, onScopeDispose, ref, shallowRef } = await import('vue');

function mountReact(room: Room, element: Element): () => void {
  function Board() {
    const state = useSyncExternalStore(room.subscribe, room.getSnapshot);
    return createElement('pre', null, state.board.cells.join('/'));
  }
  const root = createRoot(element);
  root.render(createElement(StrictMode, null, createElement(Board)));
  return () => root.unmount();
}

function mountVue(given: Room, element: Element): () => void {
  // A room that is kept in a deep ref is wrapped in a proxy, and must still work.
  const room = ref(given).value;
  const app = createApp({
    setup() {
      const state = shallowRef(room.getSnapshot());
      onScopeDispose(room.subscribe((next) => (state.value = next)));
      return () => h('pre', state.value.board.cells.join('/'));
    },
  });
  app.mount(element);
  return () => app.unmount();
}

async function shows(element: Element, text: string): Promise<void> {
  while (element.textContent !== text) await new Promise((resolve) => setTimeout(resolve, 10));
}

for (const [name, mount] of Object.entries({ React: mountReact, Vue: mountVue })) {
  test(`${name} shows a room as it changes`, async (context) => {
    const complaints = (['error', 'warn'] as const).map((level) => context.mock.method(console, level).mock);
    const [ada, bo] = await (await Server.start(context)).table({ game: 'tictactoe' });
    const element = document.createElement('div');
    const unmount = mount(bo.room, element);
    await shows(element, '.../.../...');
    await ada.room.move({ row: 1, col: 1 });
    await shows(element, '.../.x./...');
    await bo.room.move({ row: 0, col: 2 });
    await shows(element, '..o/.x./...');
    unmount();
    assert.deepEqual(
      complaints.flatMap(({ calls }) => calls),
      [],
    );
  });
}
