import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

import type { Server } from './server';

/** A proxy that can be made to accept connections and drop their data. */
export class FaultyProxy {
  /** The first line of each request that was dropped. */
  readonly dropped: string[] = [];
  private hanging = false;
  private readonly sockets = new Set<Socket>();
  private readonly listener = createServer((client) => this.accept(client));

  private constructor(private readonly serverPort: number) {}

  /** From now on, the server's address is the proxy's. */
  static async before(server: Server): Promise<FaultyProxy> {
    const proxy = new FaultyProxy(Number(new URL(server.url).port));
    await once(proxy.listener.listen(0, '127.0.0.1').unref(), 'listening');
    server.address = `127.0.0.1:${(proxy.listener.address() as AddressInfo).port}`;
    return proxy;
  }

  /** Cuts every connection. Those made before `recover` hang for good. */
  hang(): void {
    this.hanging = true;
    this.sockets.forEach((socket) => socket.destroy());
  }

  recover(): void {
    this.hanging = false;
  }

  private accept(client: Socket): void {
    this.sockets.add(client.on('error', () => undefined));
    if (this.hanging) {
      client.on('data', (data) => this.dropped.push(String(data).split('\r\n')[0]));
      return;
    }
    const upstream = connect(this.serverPort, '127.0.0.1').on('error', () => client.destroy());
    client.on('close', () => upstream.destroy());
    client.pipe(upstream).pipe(client);
  }
}
