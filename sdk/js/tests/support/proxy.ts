import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

interface Link {
  client: Socket;
  server: Socket;
  /** What the client has sent since it stalled. */
  held?: Buffer[];
  isDeaf?: boolean;
}

/** A TCP proxy whose faults strike the connections that are open. Later connections work. */
export class Proxy {
  /** While this is set, new connections are refused. */
  isDown = false;
  private readonly links = new Set<Link>();
  private readonly listener = createServer((client) => this.accept(client));

  private constructor(private readonly server: { port?: number }) {}

  /** The server has no port while it is down, and a new one after a restart. */
  static async before(server: { port?: number }): Promise<Proxy> {
    const proxy = new Proxy(server);
    await once(proxy.listener.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get address(): string {
    return `127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
  }

  cut(): void {
    for (const { client, server } of this.links) for (const socket of [client, server]) socket.destroy();
    this.links.clear();
  }

  /** Requests arrive, and their answers do not. */
  loseAnswers(): void {
    for (const link of this.links) link.isDeaf = true;
  }

  /** Nothing passes either way, and the server is not told when the client gives up. */
  stall(): void {
    for (const link of this.links) Object.assign(link, { isDeaf: true, held: link.held ?? [] });
  }

  /** Stalls, and cuts the client off as soon as it has sent something. */
  stallNextRequest(): void {
    this.stall();
    for (const { client } of this.links) client.once('data', () => client.destroy());
  }

  /** The stalled requests reach the server after all. Their connections then end, unless `how` is `write`. */
  deliverLate(how: 'end' | 'write' = 'end'): void {
    for (const { server, held } of this.links) if (held?.length) server[how](Buffer.concat(held.splice(0)));
  }

  close(): void {
    this.cut();
    this.listener.close();
  }

  private accept(client: Socket): void {
    if (this.isDown || !this.server.port) return void client.destroy();
    const server = connect(this.server.port, '127.0.0.1');
    const link: Link = { client, server };
    this.links.add(link);
    for (const socket of [client, server]) socket.setNoDelay().on('error', () => undefined);
    client.on('data', (data) => (link.held ? link.held.push(data) : server.write(data)));
    server.on('data', (data) => link.isDeaf || client.write(data));
    client.on('close', () => link.held || server.end());
    server.on('close', () => link.held || client.end());
  }
}
