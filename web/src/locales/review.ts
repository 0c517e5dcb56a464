import { messages } from '../messages';

export default messages(
  {
    start: 'Review',
    working: 'Reviewing…',
    chart: 'Winning chances by move',
    chance: '{side} {percent}%',
    severity: { blunder: 'blunder', mistake: 'mistake' },
    count: { blunder: '{n} blunder | {n} blunders', mistake: '{n} mistake | {n} mistakes' },
    better: 'Better: {move}',
    betterMove: 'better move',
    faults: 'Blunders and mistakes',
    flawless: 'The engine found none.',
    previous: 'Previous mistake',
    next: 'Next mistake',
  },
  {
    start: '复盘分析',
    working: '分析中…',
    chart: '每步胜率',
    chance: '{side} {percent}%',
    severity: { blunder: '败着', mistake: '失误' },
    count: { blunder: '{n} 次败着', mistake: '{n} 次失误' },
    better: '更好：{move}',
    betterMove: '更好的着法',
    faults: '败着与失误',
    flawless: '引擎没有发现失误。',
    previous: '上一处失误',
    next: '下一处失误',
  },
);
