// A Gomocup engine that plays the first free point, with the habits of real engines that its arguments name.
// It writes every command that it obeys to heard-PID.txt.
const { appendFileSync } = require('node:fs');

const has = (/** @type {string} */ habit) => process.argv.includes(habit);
const ending = has('crlf') ? '\r\n' : has('cr') ? '\r' : '\n';
const say = (/** @type {string} */ line) => process.stdout.write(`${line}${ending}${has('chatty') ? ending : ''}`);
const taken = new Set();
let [size, deafUntil, knowsTimeLeft, isReadingBoard] = [0, 0, false, false];
/** @type {string[] | undefined} */
let swap2Stones;

/** @param {string} [forced] */
function move(forced) {
  if (has('refuses-move') && taken.size > 2) return say('ERROR out of memory');
  if (has('needs-time-left') && !knowsTimeLeft) return;
  const points = Array.from({ length: size * size }, (_, at) => `${at % size},${Math.floor(at / size)}`);
  const point = forced ?? points.find((candidate) => !taken.has(candidate));
  if (has('suggests') && !forced) return say(`SUGGEST ${point}`);
  taken.add(point);
  if (has('chatty')) ['MESSAGE best is 7,7', 'debug 1,1'].forEach(say);
  say(has('two-moves') ? `${point}\n9,9` : point);
  knowsTimeLeft = false;
  // An engine that answers ABOUT may be deaf for longer than any pause would cover.
  if (has('deaf')) deafUntil = Date.now() + (has('no-about') ? 5 : 120);
}

/** @param {string} habit `swap2=` and its answers to 0, 3 and 5 stones, with `/` between them and `+` for a space. */
function answerSwap2(habit) {
  const answers = habit.slice('swap2='.length).split('/');
  if (has('needs-owners') && swap2Stones?.some((stone) => stone.split(',').length < 3)) say('ERROR bad colour');
  say(answers[[0, 3, 5].indexOf(swap2Stones?.length ?? 0)].replaceAll('+', ' '));
  swap2Stones = undefined;
}

/** @param {string} line */
function obey(line) {
  if (Date.now() < deafUntil) return;
  appendFileSync(`heard-${process.pid}.txt`, `${line}\n`);
  const [command, argument] = line.split(' ');
  const habit = process.argv.find((word) => word.startsWith('swap2='));
  if (habit && command === 'SWAP2BOARD') return (swap2Stones = []);
  if (habit && swap2Stones) return command === 'DONE' ? answerSwap2(habit) : swap2Stones.push(line);
  if (isReadingBoard && command !== 'DONE') return taken.add(line.replace(/,[12]$/, ''));
  isReadingBoard = command === 'BOARD';
  if (command === 'START') {
    size = Number(argument);
    say(has('refuses-size') ? 'ERROR unsupported size' : has('chatty') ? 'ok' : 'OK');
  } else if (command === 'ABOUT') {
    if (!has('no-about')) say('name="Mock", version="1"');
  } else if (command === 'INFO') {
    knowsTimeLeft ||= argument === 'time_left';
    if (has('strict-info')) say(`ERROR unknown key ${argument}`);
  } else if (['BEGIN', 'TURN', 'DONE'].includes(command)) {
    taken.add(argument);
    move();
  } else if (command === 'PLAY') {
    move(argument);
  } else if (command === 'END') {
    if (!has('immortal')) process.exit();
  } else if (command !== 'BOARD') {
    say('UNKNOWN');
  }
}

if (has('chatty')) say('Mock engine, starting up');
if (has('immortal')) setInterval(() => {}, 1000);
require('node:readline').createInterface({ input: process.stdin }).on('line', obey);
