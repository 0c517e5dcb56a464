// The site's own users, passwords and sessions. Boardwire never sees a password.

import { createHash, randomBytes, randomUUID, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';

import { Refusal, signIn, signOut } from './boardwire.js';
import { data, save } from './store.js';

export const SESSION_SECONDS = 7 * 24 * 60 * 60;
const TRIES_A_MINUTE = 10;

const tries = new Map();
setInterval(() => tries.clear(), 60_000);

const hashPassword = (password, salt) => promisify(scrypt)(password.normalize(), salt, 32, { N: 2 ** 14, p: 5 });
const hashSecret = (secret) => createHash('sha256').update(secret).digest('hex');
const userNamed = (name) => data.users.find((user) => user.name.toLowerCase() === name.toLowerCase());

/** Each try costs a slow hash, so one address gets only a few. */
function readCredentials({ name, password }, address) {
  tries.set(address, (tries.get(address) ?? 0) + 1);
  if (tries.get(address) > TRIES_A_MINUTE) throw new Refusal(429, 'Too many tries. Wait a minute.');
  if (typeof name !== 'string' || typeof password !== 'string') throw new Refusal(400, 'Give a name and a password.');
  return { name: name.trim().normalize(), password };
}

export async function signUp(credentials, address) {
  const { name, password } = readCredentials(credentials, address);
  if (password.length < 8) throw new Refusal(400, 'A password needs at least 8 characters.');
  const salt = randomBytes(16).toString('hex');
  const user = { id: randomUUID(), name, salt, hash: (await hashPassword(password, salt)).toString('hex') };
  if (userNamed(name)) throw new Refusal(409, 'That name is taken.');
  // Saved first, so that a crash cannot leave the name with a Boardwire player who has no user.
  data.users.push(user);
  save();
  try {
    return await startSession(user);
  } catch (error) {
    // Boardwire refuses a name that is too long, or that looks like another.
    if (error instanceof Refusal) data.users = data.users.filter((other) => other !== user);
    save();
    throw error;
  }
}

export async function logIn(credentials, address) {
  const { name, password } = readCredentials(credentials, address);
  const user = userNamed(name);
  const hash = await hashPassword(password, user?.salt ?? '');
  if (!user || !timingSafeEqual(hash, Buffer.from(user.hash, 'hex'))) throw new Refusal(401, 'Wrong name or password.');
  return startSession(user);
}

/** Gives the secret for the browser's cookie, of which only a hash is kept. */
async function startSession(user) {
  const { player, token } = await signIn(user);
  const secret = randomBytes(32).toString('hex');
  user.playerId = player.id;
  data.sessions = data.sessions.filter(({ expires }) => expires > Date.now());
  data.sessions.push({ id: hashSecret(secret), userId: user.id, token, expires: Date.now() + SESSION_SECONDS * 1000 });
  save();
  return secret;
}

export function findSession(secret) {
  const id = hashSecret(secret);
  return data.sessions.find((session) => session.id === id && session.expires > Date.now());
}

export async function logOut(session) {
  data.sessions = data.sessions.filter((other) => other !== session);
  save();
  await signOut(session.token).catch((error) => console.error(`Cannot revoke a token: ${error.message}`));
}
