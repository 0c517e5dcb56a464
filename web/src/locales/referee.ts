/** Why the server decided a game off the board, or is holding one up. */

import { messages } from '../messages';

export default messages(
  {
    cause: {
      cpu: 'the bot used too much CPU time',
      sleep: 'the bot slept or waited too long',
      memory: 'the bot used too much memory',
      output: 'the bot printed too much',
      crash: 'the bot crashed',
      answer: 'the bot’s answer was not a legal move',
      cannot_run: 'the server could not run the bot',
      deleted: 'the bot was deleted',
      withdrew: 'the entrant left the tournament',
      no_show: 'the entrant did not come',
      busy: 'the entrant was in another game',
      cancelled: 'the tournament was cancelled',
      declined: 'a player declined the game',
      lost: 'the server could not resume the game',
      game_fault: 'The game’s code has a fault: {cause}',
    },
    failure: '{message}',
    waitingForBot: 'Waiting for the bot',
    botWait: {
      process: 'The bot is waiting for a free process, which it gets when another bot’s game ends.',
      replay: 'The bot was restarted, and is going through its earlier turns.',
    },
  },
  {
    cause: {
      cpu: '机器人的 CPU 用时超限',
      sleep: '机器人休眠或等待过久',
      memory: '机器人的内存用量超限',
      output: '机器人输出过多',
      crash: '机器人崩溃了',
      answer: '机器人给出的不是合法走法',
      cannot_run: '服务器无法运行该机器人',
      deleted: '机器人已被删除',
      withdrew: '参赛者已退出锦标赛',
      no_show: '参赛者没有到场',
      busy: '参赛者正在另一局对局中',
      cancelled: '锦标赛已取消',
      declined: '有一方拒绝了对局',
      lost: '服务器未能恢复这局对局',
      game_fault: '游戏代码出错：{cause}',
    },
    failure: '{cause}（{message}）',
    waitingForBot: '等待机器人',
    botWait: {
      process: '机器人正在等待空闲进程，其他机器人的对局结束后即可开始。',
      replay: '机器人已重新启动，正在重放之前的回合。',
    },
  },
);
