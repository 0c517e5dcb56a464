import { messages } from '../messages';

export default messages(
  {
    due: 'Your game against {opponent} is due.',
    waiting: 'Your game is waiting for {opponent}.',
    forfeited: 'You forfeited your game against {opponent} by not coming to it in time.',
    walkover: '{opponent} forfeited, so you win that game.',
    removed: 'The organiser removed {entrant} from the tournament.',
    youForfeit: 'You forfeit in {n} s',
    theyForfeit: 'They forfeit in {n} s',
    resign: 'Resign and go to it',
    confirmResign: 'The game that you are in counts, and resigning loses it.',
    leave: 'Leave the room and go to it',
    see: 'See the tournament',
  },
  {
    due: '轮到你与 {opponent} 对局了。',
    waiting: '你的对局正在等待 {opponent}。',
    forfeited: '你未能及时到场，与 {opponent} 的对局被判负。',
    walkover: '{opponent} 弃权，你赢得该局。',
    removed: '主办者已将 {entrant} 移出锦标赛。',
    youForfeit: '{n} 秒后你将被判负',
    theyForfeit: '{n} 秒后对方将被判负',
    resign: '认输并前往',
    confirmResign: '你正在进行的对局计入成绩，认输将记为负局。',
    leave: '离开房间并前往',
    see: '查看锦标赛',
  },
);
