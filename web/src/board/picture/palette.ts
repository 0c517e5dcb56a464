import { computed, inject, type InjectionKey, provide, type Ref } from 'vue';
import type { Picture } from '../../protocol';

/** The seats' colours in a game file. Discs in holes are red and yellow, and all others black and white. */
const PALETTES = { usual: ['black', 'white'], holes: ['red', 'yellow'] } as const;
type Palette = (typeof PALETTES)[keyof typeof PALETTES];

const KEY: InjectionKey<Readonly<Ref<Palette>>> = Symbol('palette');

/** Gives the discs beside the players' names and moves the colours of those in the picture. */
export function providePalette(picture: () => Picture | null | undefined): void {
  const hasHoles = (): boolean => picture()?.some((part) => part.style === 'holes') ?? false;
  provide(
    KEY,
    computed<Palette>((last) => (hasHoles() ? PALETTES.holes : (last ?? PALETTES.usual))),
  );
}

export function usePalette(): Readonly<Ref<Palette>> {
  return inject(KEY, () => computed(() => PALETTES.usual), true);
}
