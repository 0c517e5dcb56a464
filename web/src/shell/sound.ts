import { soundOn } from '../preferences';

/** Pitches in hertz, played one after another. */
const TUNES = { start: [523, 784], yourMove: [660], invitation: [784, 1047, 784], over: [784, 659, 523] };
const NOTE_SECONDS = 0.11;

let audio: AudioContext | undefined;

// Browsers allow sound only once it has been started during a click or a key press.
for (const gesture of ['click', 'keydown']) {
  addEventListener(gesture, () => soundOn.value && void (audio ??= new AudioContext()).resume(), { capture: true });
}

export function playSound(tune: keyof typeof TUNES): void {
  if (!soundOn.value || audio?.state !== 'running') return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, at).exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * NOTE_SECONDS);
  }
}
