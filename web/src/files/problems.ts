/** Why a file cannot be read, in the reader's language. The server's own words are the English. */

import { addTexts, t, te } from '../i18n';
import { failedWith } from '../net/requestError';
import type { FileProblem, FileRefusal } from '../protocol';
import { errorText, gameName, sideName } from '../labels';

const ONLY_BY_TURNS = 'Boardwire 只能打开双方轮流落子得到的局面';

const CHINESE: Record<FileProblem['kind'], string> = {
  too_large: '文件超过 {mib} MiB',
  no_record_files: '{game}没有棋谱文件，只有五子棋类才有',
  other_format: '这像是 {format} 文件，Boardwire 无法读取；请另存为 SGF 或 .psq',
  unknown_format: '{text} 不是 SGF、.psq、.rif、.rec、PlayOK 棋谱或着法列表（如 h8i9）的开头',
  no_moves: '没有任何着法；应为 SGF、.psq 或着法列表（如 h8i9）',
  no_such_game: '没有第 {wanted} 局，文件中只有 {last} 局',
  bad_size: '{text} 不是棋盘大小',
  not_square: '棋盘是 {across}×{down}，不是正方形',
  size_out_of_range: '{game}不能使用 {size}×{size} 的棋盘，边长须在 {min} 到 {max} 之间',
  fixed_size: '{game}的棋盘大小是固定的，不能使用 {size}×{size}',
  too_many_stones: '棋子超过 {most} 枚，任何棋盘都放不下',
  off_board: '{cell} 在 {size}×{size} 的棋盘之外',
  cell_taken: '{cell} 已经有棋子',
  forbidden: '{cell} 是黑方的禁手',
  after_the_end: '对局结束后又下了 {cell}',
  out_of_turn: '{side}下在 {cell}，但此时轮到{otherSide}',
  pass: '{side}停了一手而对局仍在继续，但只有带开局规则的连珠才能停着',
  uneven_set_up: `摆放的 {black} 枚黑子和 {white} 枚白子无法由轮流落子得到，而 ${ONLY_BY_TURNS}`,
  wrong_side_to_play: `局面指定{side}先行，但 {black} 枚黑子和 {white} 枚白子之后轮到{otherSide}，而 ${ONLY_BY_TURNS}`,
  removes_stones: 'AE 会从棋盘上拿走棋子，任何着法都做不到',
  unknown_stones: '属性 {text} 含有棋子，但 Boardwire 不知道其含义',
  other_game: 'GM 是 {text}，不是五子棋或连珠',
  bad_point: '{text} 不是落点（如 hh）',
  bad_property: '此处应为属性（如 B[hh]），而不是 {text}',
  no_value: '属性 {text} 没有 [值]',
  no_property: '值 {text} 不属于任何属性',
  unclosed_value: '有一个 [ 没有对应的 ]',
  unclosed_game: '文件在对局结尾的 ) 之前就结束了',
  overlapping_games: '这一局还没有以 ) 结束，下一局就开始了',
  bad_psq_move: '{text} 不是着法（如 8,8,0）',
  bad_cell: '{text} 不是落点（如 h8）',
  bad_move_number: '序号 {number} 与之前的着法对不上，可能漏了一手',
  not_gomoku: '这不是 PlayOK 的五子棋棋谱（其 GameType 以 61 开头）',
  bad_xml: '这份 XML 已损坏',
  bad_json: '这份 JSON 不是保存的对局，或已损坏',
  in_progress: '这局棋还在进行中',
  bad_offset: '{text} 不是相对中心的偏移（如 -2）',
  half_an_offset: '最后一手只有 dx，没有 dy',
  opening_ends_game: '这个开局已经结束了对局',
  no_openings: '没有任何开局',
  too_many_openings: '开局超过 {most} 个',
};

addTexts('fileProblems', { en: {}, zh: CHINESE });

export function failureText(name: string, error: unknown): string {
  if (!failedWith(error, 'bad_message')) return errorText(error);
  const { line, aboutFile } = error;
  const cause = aboutFile ? causeOf(aboutFile) : error.message;
  return line ? t('files.unreadableAt', { name, line, cause }) : t('files.unreadable', { name, cause });
}

function causeOf({ message, move_number: move, problem }: FileRefusal): string {
  const key = `fileProblems.${problem.kind}`;
  if (!te(key)) return message.replace(/^line \d+: /, '');
  const cause = t(key, {
    ...problem,
    ...('game' in problem && { game: gameName(problem.game) }),
    ...('seat' in problem && {
      side: sideName('gomoku', problem.seat),
      otherSide: sideName('gomoku', problem.seat === 0 ? 1 : 0),
    }),
  });
  return move ? t('files.atMove', { move, cause }) : cause;
}
