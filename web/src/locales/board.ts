import { messages } from '../messages';

export default messages(
  {
    side: {
      tictactoe: { 0: 'X', 1: 'O' },
      gomoku: { 0: 'Black', 1: 'White' },
      snake: { 0: 'Blue', 1: 'Red' },
    },
    direction: { up: 'Up', right: 'Right', down: 'Down', left: 'Left' },
    grid: 'Board, {size} by {size}',
    empty: 'empty',
    lastMove: 'last move',
    winningLine: 'winning line',
    played: '{side} played {cell}',
    tapAgain: 'Tap again to play {cell}',
    field: 'Snake field. Blue is at {blue} and red is at {red}.',
    thisIsYou: 'This is you',
    steer: 'Steer',
    moves: 'Moves',
    noMoves: 'No moves yet',
  },
  {
    side: {
      tictactoe: { 0: 'X', 1: 'O' },
      gomoku: { 0: '黑方', 1: '白方' },
      snake: { 0: '蓝方', 1: '红方' },
    },
    direction: { up: '上', right: '右', down: '下', left: '左' },
    grid: '棋盘，{size} 行 {size} 列',
    empty: '空',
    lastMove: '最后一手',
    winningLine: '获胜连线',
    played: '{side}落子于 {cell}',
    tapAgain: '再点一次，落子于 {cell}',
    field: '贪吃蛇场地。蓝方在 {blue}，红方在 {red}。',
    thisIsYou: '这是你',
    steer: '控制方向',
    moves: '着法',
    noMoves: '还没有着法',
  },
);
