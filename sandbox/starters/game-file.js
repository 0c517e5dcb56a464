// move is called on each of your turns, and returns one of state.legal_moves, such as { action: '3' }, or just its text.
// state.view is what your seat may know of the game. You are seat state.seat, which is 0 or 1.
// console.log writes to your log. Variables outside move last for the whole game.

export function move(state) {
  const actions = state.legal_moves.map((legal) => legal.action);
  // The log shows what this game's view and moves look like.
  console.log('view:', JSON.stringify(state.view).slice(0, 500));
  console.log('actions:', actions.slice(0, 20));

  // Can you do better than chance? Look in the view for a move that wins, or that stops the other seat from winning.
  return { action: actions[Math.floor(Math.random() * actions.length)] };
}
