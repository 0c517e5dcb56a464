import { messages } from '../messages';

export default messages(
  {
    name: 'Player’s name',
    public: 'List the game for anyone to watch',
    send: 'Send the challenge',
    yourself: 'That is your own name.',
    not_found: 'No account is called {name}. To play a guest, use “Invite a friend” and send them the link.',
    not_allowed: '{name} is not available for a game with you.',
  },
  {
    name: '对方的名字',
    public: '公开此对局，任何人都可观战',
    send: '发出挑战',
    yourself: '这是你自己的名字。',
    not_found: '没有名为 {name} 的账号。要与游客对战，请用“邀请好友”把链接发给对方。',
    not_allowed: '{name} 目前无法与你对战。',
  },
);
