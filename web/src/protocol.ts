export type * from '../../sdk/js/src/protocol';
