// Names come from strangers, so they reach the page only through `append` and `textContent`, and never as HTML.

const byId = (id) => document.getElementById(id);
const complain = (error) => (byId('problem').textContent = error.message);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Runs `action` at a click, one at a time, and shows what goes wrong. */
function onClick(button, action) {
  let isBusy = false;
  button.onclick = async () => {
    if (isBusy) return;
    isBusy = true;
    byId('problem').textContent = '';
    await action().catch(complain);
    isBusy = false;
  };
  return button;
}

async function call(path, body) {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(path, body && post);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

function news({ stale, cancelled, status, result, seat, players, my_turn }) {
  if (stale) return ['Reconnecting…'];
  if (status === 'waiting') return ['Waiting for your opponent…'];
  if (cancelled || result?.reason === 'aborted') return ['The game was called off.'];
  const opponent = element('bdi', players[1 - seat].name);
  if (!result) return my_turn ? [`Your move. You are ${'XO'[seat]}.`] : [opponent, ' is thinking…'];
  if (result.winner === null) return ['It is a draw.'];
  return result.winner === seat ? ['You won!'] : [opponent, ' won.'];
}

/** Draws the room whenever it changes, until the function that this returns is called. */
function showRoom(room) {
  const squares = [0, 1, 2].flatMap((row) =>
    [0, 1, 2].map((col) => ({ row, col, button: onClick(element('button'), () => room.move({ row, col })) })),
  );
  byId('board').replaceChildren(...squares.map(({ button }) => button));
  byId('game').hidden = false;
  onClick(byId('quit'), () => (room.getSnapshot().status === 'waiting' ? room.leave() : room.resign()));

  return room.subscribe((state) => {
    for (const { row, col, button } of squares) {
      const mark = state.board.cells[row][col].replace('.', '').toUpperCase();
      button.textContent = mark;
      button.ariaLabel = `Row ${row + 1}, column ${col + 1}: ${mark || 'empty'}`;
      button.disabled = !state.my_turn || mark !== '';
      button.className = state.result?.line?.some((cell) => cell.row === row && cell.col === col) ? 'winning' : '';
    }
    const words = element('span', ...news(state));
    if (byId('news').textContent !== words.textContent) byId('news').replaceChildren(words);
    const seconds = Math.ceil((state.first_move_in_ms ?? state.clocks[state.seat]) / 1000);
    byId('clock').textContent = state.my_turn ? `${seconds} s left` : '';
    byId('quit').textContent = state.status === 'waiting' ? 'Cancel' : 'Resign';
    byId('quit').hidden = state.status === 'finished';
  });
}

async function connectToBoardwire({ boardwire, token }) {
  const { connect } = await import(`${boardwire}/sdk.js`);
  const client = connect(boardwire, { token });
  let shown, stopShowing;

  client.subscribe(({ rooms, invitations, error }) => {
    if (error) complain(error);
    const room = rooms.at(-1);
    if (room !== shown) {
      stopShowing?.();
      byId('game').hidden = true;
      [shown, stopShowing] = [room, room && showRoom(room)];
    }
    // Anyone on the server can challenge a user, to any game and under any name. Show only what this site arranged.
    const arranged = invitations.filter(({ challenge }) => !challenge);
    const offers = arranged.map(({ room, opponent }) => {
      const accept = onClick(element('button', 'Accept'), () => client.join(room));
      const decline = onClick(element('button', 'Decline'), () => client.declineInvitation(room));
      return element('p', 'A game with ', element('bdi', opponent.name), '? ', accept, ' ', decline);
    });
    byId('invitations').replaceChildren(...offers);
  });
  return client;
}

async function propose(client, opponent) {
  const { rooms } = await client.ready();
  if (rooms.some((room) => room.getSnapshot().status !== 'finished')) throw new Error('Finish your game first.');
  const { room } = await call('/games', { opponent });
  await client.join(room);
}

/** Redraws only when something has changed, so that a button keeps its focus. */
async function followStandings(me, client) {
  for (let shown; ; await new Promise((resolve) => setTimeout(resolve, 2000))) {
    const standings = await call('/standings').catch(() => null);
    if (!standings || JSON.stringify(standings) === shown) continue;
    shown = JSON.stringify(standings);
    const rows = standings.map(({ id, name, won, drawn, lost }) => {
      const button = client && id !== me.id ? onClick(element('button', 'Play'), () => propose(client, id)) : '';
      return element('tr', ...[name, won, drawn, lost, button].map((content) => element('td', content)));
    });
    byId('standings').replaceChildren(...rows);
  }
}

byId('login').onsubmit = (event) => {
  event.preventDefault();
  call(event.submitter.value, Object.fromEntries(new FormData(event.target))).then(() => location.reload(), complain);
};
onClick(byId('log-out'), () => call('/log-out', {}).then(() => location.reload()));

const me = await call('/me');
byId(me ? 'account' : 'login').hidden = false;
byId('name').textContent = me?.name ?? '';
await followStandings(me, me && (await connectToBoardwire(me).catch((error) => void complain(error))));
