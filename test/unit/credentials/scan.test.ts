import fc from 'fast-check';
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import { BLANK, blankCredentials, findCredentials } from '../../../src/node/credentials/scan';
import { secretlintRules, secretlintScanners } from '../../../src/node/credentials/secretlint-rules';
import { githubToken, jumble, privateKey, webToken } from '../../support/credentials';
import { forAll, textOf } from '../../support/property';

const base64 = (text: string) => Buffer.from(text).toString('base64');
const hex = (length: number) => Buffer.from(jumble(length / 2)).toString('hex');

/** The kind, the credential, and the text around it. */
const SAMPLES: [string, string, string?][] = [
  ['AWS key', `AK${'IA'}${jumble(16).toUpperCase()}`],
  ['AWS key', jumble(40), 'aws_secret_access_key = §'],
  ['GitHub token', githubToken()],
  ['GitHub token', `github_${'pat'}_${jumble(82)}`],
  ['npm token', `npm_${jumble(36)}`],
  ['Slack token', `xoxb-${1234567890}-${jumble(24)}`],
  ['Slack token', `https://hooks.slack.com/services/T${jumble(8)}/B${jumble(8)}/${jumble(24)}`],
  ['SendGrid key', `SG.${jumble(22)}.${jumble(43)}`],
  ['Shopify token', `shpat_${jumble(32)}`],
  ['OpenAI key', `sk-${jumble(20)}${base64('OpenAI')}${jumble(20)}`],
  ['Anthropic key', `sk-ant-api03-${jumble(93)}AA`],
  ['Linear key', `lin_api_${jumble(40)}`],
  ['1Password token', `ops_${base64(JSON.stringify({ key: jumble(90) }))}`],
  ['Google key', `AIza${jumble(35)}`],
  ['Stripe key', `sk_live_${jumble(24)}`],
  ['GitLab token', `glpat-${jumble(20)}`],
  ['JSON Web Token', webToken()],
  ['bearer token', jumble(32), 'Authorization: Bearer §'],
  ['bearer token', jumble(32), '{"name": "authorization", "value": "Bearer §"}'],
  ['Authorization header', 'opaquelowercasevalue', 'Authorization: Token §'],
  ['Authorization header', base64('ann:open sesame'), "headers: { authorization: 'Basic §' }"],
  ['password in a URL', 'hunter2', 'postgres://app:§@db:5432/shop'],
  ['password in a URL', 'p@ss%21w$rd', 'https://ann:§@example.com/feed'],
  ['password in a URL', jumble(12), 'redis://:§@cache'],
  ['password in a URL', jumble(12), 'amqp:\\/\\/app:§@queue'],
  ['signed URL', jumble(64), 'https://example.com/a?X-Amz-Signature=§&b=1'],
  ['session cookie', jumble(26), 'Cookie: theme=dark; PHPSESSID=§; b=1'],
  ['key or token', jumble(32), 'GET /a?api_key=§&page=2'],
  ['key or token', jumble(32), '{"client_secret": "§"}'],
  ['key or token', jumble(32), '{"name": "X-Api-Key", "value": "§"}'],
  ['key or token', `${jumble(86)}==`, 'AccountName=a;AccountKey=§;b=1'],
  ['key or token', jumble(32), '<accessToken>§</accessToken>'],
  ['key or token', jumble(32), 'tool --auth-token § a.txt'],
  ['password', 'Winter_sun24', '{"user": "ann", "password": "§"}'],
  ['password', 'hunter2', 'Server=db;Pwd=§;'],
  ['password', 'hunter2', 'curl -u ann:§ example.com'],
  ...['sunshine', '48291736', 'my dog has 3 legs!', 'Tr0u&dor;3x', '$uperS3cret', "it's (a) s3cret>", 'a\\"b c9'].map(
    (password): [string, string, string] => ['password', password, '{"user": "ann", "password": "§", "b": "c"}'],
  ),
  ['password', 'two words', "connect(password='§', host='db')"],
  ['password', 'two words', 'tool --db-password "§" a.txt'],
  ['password', jumble(15), 'DB_PASS=§'],
  ['password', jumble(15), 'SMTP_PASS: §'],
  ['key or token', `insecure-k#9x!2v@q8(z$&${jumble(20)}`, "SECRET_KEY = '§'"],
  ['key or token', `k#9x!2v@q8(z$&${jumble(20)}`, 'SECRET_KEY=§'],
  ['key or token', hex(64), 'SECRET_KEY_BASE=§'],
  ['key or token', hex(32), 'https://example.com/v1?key=§&q=1'],
  ['key or token', hex(32), 'https://example.com/v1?q=1&appid=§'],
  ['key or token', `sk-${jumble(48)}`],
  ['key or token', `sk-or-v1-${hex(64)}`],
  ['Hugging Face token', `hf_${jumble(34)}`],
  ['Groq key', `gsk_${jumble(52)}`],
  ['PyPI token', `pypi-AgE${jumble(90)}`],
  ['DigitalOcean token', `dop_v1_${hex(64)}`],
  ['Vault token', `hvs.${jumble(90)}`],
  ['Databricks token', `dapi${hex(32)}`],
  ['Telegram token', `123456789:AA${jumble(33)}`, 'https://api.telegram.org/bot§/getMe'],
  ['Discord token', jumble(68), 'https://discord.com/api/webhooks/123456789012345678/§'],
  ['Discord token', `${base64('987654321012345678')}.${jumble(6)}.${jumble(38)}`],
];

const HARMLESS = [
  'Forgot password: https://example.com/reset1',
  'Reset your password: click here',
  "'password' => 'required|min:8|confirmed'",
  'Your password: forgotten\npassword: required\n  password=password\n',
  '{"password": "Mot de passe", "newPassword": "Enter a new password", "oldPassword": "", "pwd": "string"}',
  '{"password": "${DB_PASSWORD}", "passwd": "{{ vault.db2 }}", "pwd": "********", "token": "internationalization"}',
  `ask("Password: "); log("password: " + p + "!"); log('password='+user1.p+'!'); f({ password: '', name: '' })`,
  '<input type="password" name="pwd1"> PASS: test_one1 first_pass=stage2a',
  '/sk-pravidla-pre-rok-2024-a-dalsie ?key=name-of-the-second-column hf_hub_download_with_progress_bar',
  'Authorization: Bearer <token>, or Bearer YOUR_ACCESS_TOKEN_123, or Bearer $API_TOKEN',
  'The bearer responsibilities-and-rights. Basic functionality.',
  'postgres://user:password@localhost, https://ann:${PASSWORD}@example.com, http://example.com:8080?to=a@b.c',
  'password: string; password = readPassword2(); password: config.db2.password; PWD=/home/user1/work',
  'token = getAccessTokenFromStore; secret: my-tls-certificate-v2',
  `{"nextPageToken": "${jumble(32)}", "commit": "${jumble(40)}", "account": 123456789012}`,
  '/blog/xoxo-love-letters, docker run -u 100000:100000',
  `A key starts with ${privateKey('ed25519').split('\n')[0]} and has lines of Base64.`,
  `<img src="data:image/png;base64,${jumble(5000)}">`,
];

describe('credentials in a text', () => {
  for (const [kind, secret, around = 'it is § here'] of SAMPLES) {
    it(`finds and blanks: ${kind}, in ${around}`, () => {
      const text = around.replace('§', () => secret);
      assert.deepEqual(
        findCredentials(text).map((found) => [found.kind, found.text]),
        [[kind, secret]],
      );
      const blanked = around.replace('§', BLANK);
      assert.deepEqual([blankCredentials(text), blankCredentials(blanked)], [blanked, blanked]);
      for (const wrapped of [JSON.stringify(`a\n${text}\n`), `\x1b[31m${text}\x1b[0m`, text.replaceAll('"', '&quot;')])
        assert.ok(!blankCredentials(wrapped).includes(secret), wrapped);
    });
  }

  it('finds each among ordinary text, however far it is from the others', () => {
    const parts = SAMPLES.map(([, secret, around = '§']) => around.replace('§', () => secret));
    for (const gap of [1, 7, 30, 200]) {
      const found = findCredentials(parts.join(`\n${'The key point. '.repeat(gap)}\n`));
      assert.deepEqual(
        found.map(({ text }) => text),
        SAMPLES.map(([, secret]) => secret),
      );
    }
  });

  it("finds a plain word that is a setting's whole value", () => {
    for (const around of ['db:\n  password: §\n  port: 1', 'export DB_PASS=§', '/login?user=ann&password=§&a=1'])
      assert.equal(blankCredentials(around.replace('§', 'correcthorse')), around.replace('§', BLANK));
  });

  it('finds one in an encoded query', () => {
    assert.equal(blankCredentials(`next=%2Fa%3Fb%3D${githubToken()}`), `next=%2Fa%3Fb%3D${BLANK}`);
  });

  it('leaves alone what only speaks of credentials', () => {
    for (const text of HARMLESS) assert.deepEqual(findCredentials(text), [], text);
  });

  it('blanks every line of a private key, however it is encrypted, quoted or cut', () => {
    const locked = { cipher: 'aes-128-cbc', passphrase: 'x' };
    const keys = [{}, locked, { type: 'pkcs1', ...locked }].map((encoding) => privateKey('rsa', encoding));
    for (const key of [...keys, privateKey('ed25519')]) {
      assert.equal(blankCredentials(`before ${key} after`), `before ${BLANK} after`);
      const lines = key.split('\n');
      const halves = [lines.slice(0, -1), lines.slice(-4)].map((part) => part.join('\n'));
      for (const text of [JSON.stringify({ key }), inspect({ key }), key.replaceAll('\n', '\r\n  '), ...halves]) {
        const blanked = blankCredentials(text);
        for (const line of lines.filter((line) => /^[\w+/=]{12,}$/.test(line)))
          assert.ok(!blanked.includes(line), text);
      }
    }
  });

  it('finds one wherever it lies in a long text', () => {
    const token = githubToken();
    for (const edge of [2 ** 18, 2 ** 18 + 2 ** 15, 2 ** 19]) {
      for (const start of [edge - 300, edge - 40, edge - 20, edge - 1, edge, edge + 1]) {
        const found = findCredentials(`${' '.repeat(start)}${token}${' '.repeat(100_000)}`);
        assert.deepEqual(found, [{ kind: 'GitHub token', start, end: start + 40, text: token }]);
      }
    }
  });

  it('gets through megabytes of near misses', () => {
    const edges = privateKey('ed25519').split('\n');
    const misses = [
      'eyJ',
      'eyJaaaaaaaaaaaa.',
      '://a:',
      'pwd=',
      'token=a',
      'cookie:',
      'Bearer ',
      'AIza',
      'SG.aaaaaaaa',
      'sk-',
      'hf_',
      'pwd="", ',
      '_pass',
      '-pass',
    ];
    for (const miss of [...misses, `${edges[0]}\n`, `${edges[2]}\n`, '\\', ' '])
      assert.deepEqual(findCredentials(`secret_access_key ${miss.repeat(1e6 / miss.length)}`), [], miss);
  });

  it('changes nothing but the credential', () => {
    const around = textOf('a', ' ', '\n', '"', '\\n', '%20', 'é', '😀', '&quot;', ':', '/');
    forAll(around, around, fc.constantFrom(githubToken(), webToken()), (before, after, secret) =>
      assert.equal(blankCredentials(`${before} ${secret} ${after}`), `${before} ${BLANK} ${after}`),
    );
  });

  it("takes in every one of secretlint's recommended rules that is not replaced by ours", () => {
    const unused = secretlintScanners().filter(({ meta }) => !secretlintRules.some(({ id }) => id === meta.id));
    assert.deepEqual(
      unused.map(({ meta }) => meta.id.split('-rule-')[1]),
      ['gcp', 'basicauth', 'database-connection-string', 'filter-comments'],
    );
  });
});
