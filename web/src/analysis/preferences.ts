import { stored } from '../stored';

const isBoolean = (value: unknown): boolean => typeof value === 'boolean';

export const engineOn = stored('analysis-engine', true, isBoolean);
export const numbered = stored('analysis-numbers', true, isBoolean);
