export const GRASS = ['#AAD752', '#A2D048'] as const;
export const WALL = { face: '#B47226', lit: '#C9893D', shaded: '#8F5719' } as const;
export const SKINS = [
  { body: '#4876EC', edge: '#2B4FB3', dead: '#B4C3EC' },
  { body: '#F94848', edge: '#B82828', dead: '#F3BDB8' },
] as const;
export const PUPIL = '#1B2033';
