import { createHash, generateKeyPairSync } from 'node:crypto';

/** Letters and digits that look random, and are the same in every run. Made here, so that no scanner flags the source. */
export function jumble(length: number, seed = '') {
  let text = '7';
  for (let i = 0; text.length < length; i++)
    text += createHash('sha256').update(`${seed} ${length} ${i}`).digest('base64').replace(/\W/g, '');
  return text.slice(0, length);
}

export const githubToken = (seed = '') => ['ghp', jumble(36, seed)].join('_');

export const webToken = () =>
  [{ alg: 'HS256', typ: 'JWT' }, { sub: '42' }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .concat(jumble(43))
    .join('.');

export const privateKey = (type: 'rsa' | 'ed25519', encoding: object = {}): string =>
  generateKeyPairSync(type, {
    modulusLength: 1024,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem', ...encoding },
  }).privateKey.trim();
