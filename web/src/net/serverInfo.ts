import type { ServerInfo } from '../protocol';
import { get } from './api';
import { useLoading, type Loading } from './loading';

/** Nothing should wait for this: the server enforces its settings whether or not the page knows them. */
export function useServerInfo(): Loading<ServerInfo> {
  return useLoading(() => get<ServerInfo>('server'));
}
