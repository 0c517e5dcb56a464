import { addTexts } from '../i18n';
import { messages } from '../messages';

addTexts(
  'conduct',
  messages(
    {
      block: 'Block',
      unblock: 'Unblock',
      blockName: 'Block {name}',
      unblockName: 'Unblock {name}',
      blocked: 'Blocked players',
      noOneBlocked: 'You have blocked no one.',
      youBlocked: 'You have blocked this player.',
      aboutBlocks:
        'A block hides a player’s chat from you. You cannot challenge each other or meet in the queue, but a game in play goes on. They are not told.',
      report: 'Report',
      reportName: 'Report {name}',
      reason: 'What happened?',
      needsReason: 'Say what happened.',
      aboutReports: 'Whoever runs this server reads the report. The player is not told.',
      chatIsKept: 'This room’s chat is kept with the report, with any lines that are no longer shown.',
      noChatIsKept: 'To have a room’s chat kept with the report, report them from that room.',
      send: 'Send the report',
      sent: 'Thank you. Your report of {name} has been sent.',
      tooManyReports: 'You have made as many reports as one day allows.',
    },
    {
      block: '屏蔽',
      unblock: '取消屏蔽',
      blockName: '屏蔽 {name}',
      unblockName: '取消屏蔽 {name}',
      blocked: '已屏蔽的玩家',
      noOneBlocked: '你没有屏蔽任何人。',
      youBlocked: '你已屏蔽这位玩家。',
      aboutBlocks:
        '屏蔽后你将看不到对方的聊天，双方不能互相挑战，也不会被匹配到一起，但进行中的对局照常继续。对方不会收到通知。',
      report: '举报',
      reportName: '举报 {name}',
      reason: '发生了什么？',
      needsReason: '请说明发生了什么。',
      aboutReports: '举报将交给此服务器的管理员，对方不会收到通知。',
      chatIsKept: '本房间的聊天记录会随举报一同保存，包括已不再显示的内容。',
      noChatIsKept: '如需一并保存某个房间的聊天记录，请在该房间内举报。',
      send: '提交举报',
      sent: '谢谢，你对 {name} 的举报已提交。',
      tooManyReports: '今天的举报次数已用完。',
    },
  ),
);
