import { messages } from '../messages';

export default messages(
  {
    open: 'Open a file',
    about:
      'Replay and review gomoku or renju from SGF, PlayOK, RenjuNet’s .rif, Gomocup’s .psq and .rec, or a list of moves; or any built-in game from this site’s JSON. Nothing is stored.',
    choose: 'Choose a file',
    orDrop: 'or drop it here',
    drop: 'Drop the file to open it',
    paste: 'Or paste the game',
    submit: 'Open',
    pasted: 'Pasted text',
    another: 'Open another',
    rules: 'Rules',
    guessed: 'The file does not name its rules, so this is a guess.',
    willReadFrom: {
      bottom: 'A list of moves is read with row 1 at the bottom. You can turn it over once it is open.',
      top: 'A list of moves is read with row 1 at the top. You can turn it over once it is open.',
    },
    readFrom: {
      bottom: 'The moves were read with row 1 at the bottom, as Gomocalc, Yixin and PlayOK write them.',
      top: 'The moves were read with row 1 at the top, as c-gomoku-cli and Boardwire’s files have them.',
    },
    shownFrom: {
      bottom: 'This page counts from the bottom, so its row numbers differ from the text’s.',
      top: 'This page counts from the top, so its row numbers differ from the text’s.',
    },
    rereadFrom: { bottom: 'Read with row 1 at the bottom', top: 'Read with row 1 at the top' },
    which: 'Game (1 to {count})',
    leftOut: {
      variations: 'This is the main line. Variations left out: {count}.',
      passes: 'Only renju with an opening rule has passes. Passes left out: {count}.',
    },
    otherGames: 'That is game {number} of the file’s {count}. The others may still open.',
    otherGame: 'Another game (1 to {count})',
    openOther: 'Open that game',
    atMove: 'move {move}: {cause}',
    unreadable: '{name} cannot be read: {cause}',
    unreadableAt: '{name} cannot be read. Line {line}: {cause}',
    tooLarge: 'it is larger than 1 MiB',
    notAFile: 'it is a folder, or the browser may not read it',
  },
  {
    open: '打开棋谱',
    about:
      '从 SGF、PlayOK、RenjuNet 的 .rif、Gomocup 的 .psq 和 .rec 或着法列表回放并分析五子棋或连珠对局，也可以打开从本站下载的任何内置游戏对局的 JSON。文件不会被保存。',
    choose: '选择文件',
    orDrop: '或拖放到这里',
    drop: '松开即可打开文件',
    paste: '或粘贴棋谱',
    submit: '打开',
    pasted: '粘贴的文本',
    another: '打开其他棋谱',
    rules: '规则',
    guessed: '文件未注明规则，这是推测的结果。',
    willReadFrom: {
      bottom: '着法列表按第 1 行在底部读取，打开后可以改为另一种读法。',
      top: '着法列表按第 1 行在顶部读取，打开后可以改为另一种读法。',
    },
    readFrom: {
      bottom: '着法按第 1 行在底部读取，与 Gomocalc、弈心和 PlayOK 一致。',
      top: '着法按第 1 行在顶部读取，与 c-gomoku-cli 和 Boardwire 的文件一致。',
    },
    shownFrom: {
      bottom: '本页从底部数行，因此行号与原文不同。',
      top: '本页从顶部数行，因此行号与原文不同。',
    },
    rereadFrom: { bottom: '改按第 1 行在底部读取', top: '改按第 1 行在顶部读取' },
    which: '第几局（1 到 {count}）',
    leftOut: {
      variations: '这里只显示主线，略去了 {count} 个变化。',
      passes: '只有带开局规则的连珠才能停着，略去了 {count} 次停着。',
    },
    otherGames: '这是文件中 {count} 局的第 {number} 局，其他对局也许仍能打开。',
    otherGame: '改为打开第几局（1 到 {count}）',
    openOther: '打开这一局',
    atMove: '第 {move} 手：{cause}',
    unreadable: '无法读取“{name}”：{cause}',
    unreadableAt: '无法读取“{name}”。第 {line} 行：{cause}',
    tooLarge: '文件超过 1 MiB',
    notAFile: '这是文件夹，或浏览器无权读取',
  },
);
