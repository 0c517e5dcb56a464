// A small site with its own login, board and results table. docs/example-site.md walks through it.

import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

import { arrangeGame, BOARDWIRE, followResults, Refusal } from './boardwire.js';
import { findSession, logIn, logOut, SESSION_SECONDS, signUp } from './login.js';
import { data } from './store.js';

const MAX_BODY_BYTES = 4096;
const POLICY = `default-src 'self' ${BOARDWIRE} ${BOARDWIRE.replace('http', 'ws')}; img-src data:; frame-ancestors 'none'`;
const FILES = new Map([
  ['GET /', ['index.html', 'text/html']],
  ['GET /page.js', ['page.js', 'text/javascript']],
  ['GET /style.css', ['style.css', 'text/css']],
]);

function standings() {
  const players = data.users.filter((user) => user.playerId);
  const rows = new Map(players.map(({ id, name }) => [id, { id, name, won: 0, drawn: 0, lost: 0 }]));
  for (const { users, winner } of data.results) {
    for (const [seat, id] of users.entries()) {
      if (rows.has(id)) rows.get(id)[winner === null ? 'drawn' : winner === seat ? 'won' : 'lost'] += 1;
    }
  }
  return [...rows.values()].sort((one, other) => other.won - one.won || other.drawn - one.drawn);
}

/** Another site's page cannot send this content type without asking first, so it cannot act for a user. */
async function readBody(request) {
  if (request.headers['content-type'] !== 'application/json') throw new Refusal(415, 'Send JSON.');
  if (!(request.headers['content-length'] <= MAX_BODY_BYTES)) throw new Refusal(413, 'That is too long.');
  return { ...(await json(request).catch(() => Promise.reject(new Refusal(400, 'That is not JSON.')))) };
}

async function answer(route, request, response) {
  const body = request.method === 'POST' ? await readBody(request) : {};
  const session = findSession(/(?:^|; )session=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? '');
  const user = data.users.find(({ id }) => id === session?.userId);

  function setCookie(secret, seconds) {
    const secure = request.headers.origin?.startsWith('https:') ? '; Secure' : '';
    response.setHeader('set-cookie', `session=${secret}; Max-Age=${seconds}; Path=/; HttpOnly; SameSite=Lax${secure}`);
  }

  switch (route) {
    case 'GET /standings':
      return standings();
    case 'GET /me':
      return user ? { id: user.id, name: user.name, boardwire: BOARDWIRE, token: session.token } : null;
    case 'POST /sign-up':
      return setCookie(await signUp(body, request.socket.remoteAddress), SESSION_SECONDS);
    case 'POST /log-in':
      return setCookie(await logIn(body, request.socket.remoteAddress), SESSION_SECONDS);
    case 'POST /log-out':
      if (session) await logOut(session);
      return setCookie('', 0);
    case 'POST /games': {
      if (!user) throw new Refusal(401, 'Log in first.');
      const opponent = data.users.find(({ id, playerId }) => id === body.opponent && playerId);
      if (!opponent || opponent === user) throw new Refusal(400, 'Choose another player.');
      return arrangeGame(user, opponent);
    }
    default:
      throw new Refusal(404, 'There is no such page.');
  }
}

const server = createServer(async (request, response) => {
  function send(status, type, content) {
    const guards = { 'content-security-policy': POLICY, 'x-content-type-options': 'nosniff' };
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store', ...guards });
    response.end(content);
  }

  try {
    const route = `${request.method} ${request.url.split('?')[0]}`;
    const [file, type] = FILES.get(route) ?? [];
    if (file) send(200, type, readFileSync(new URL(`public/${file}`, import.meta.url)));
    else send(200, 'application/json', JSON.stringify((await answer(route, request, response)) ?? null));
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const { status, message } = error instanceof Refusal ? error : new Refusal(500, 'Something failed. Try again.');
    send(status, 'application/json', JSON.stringify({ message }));
  }
});

server.listen(process.env.PORT ?? 3000, '127.0.0.1', () => {
  console.log(`The site is at http://127.0.0.1:${server.address().port}`);
});
await followResults();
