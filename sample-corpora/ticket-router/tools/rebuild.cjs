// Rebuilds the sample's training items, executions and truth: node tools/rebuild.cjs [OUT_FOLDER]
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { train } = require('../model/classify.cjs');
const { makeTickets } = require('./tickets.cjs');

const folder = process.argv[2] ?? path.join(__dirname, '..');
const numbered = (prefix, tickets) => tickets.map((ticket, i) => ({ id: `${prefix}-${String(i + 1).padStart(3, '0')}`, ...ticket }));
const write = (name, records) => fs.writeFileSync(path.join(folder, name), records.map((record) => `${JSON.stringify(record)}\n`).join(''));

const training = numbered('past', makeTickets({ seed: 2024, count: 150, asideChance: 0.2, recentChance: 0 }));
const tickets = numbered('ticket', makeTickets({ seed: 7331, count: 500, asideChance: 0.35, recentChance: 0.07 }));
const classify = train(training);
const executions = tickets.map(({ id, inputText }) => ({ id, inputText, prediction: classify(inputText) }));

write('training.jsonl', training);
write('executions.jsonl', executions);
write(
  'truth.jsonl',
  tickets.map(({ id, label }, i) => ({ id, verdict: label === executions[i].prediction.label ? 'pass' : 'fail', label })),
);

// By these hashes, a capture or an import knows that the files are not the user's own.
const digestOf = (name) => createHash('sha256').update(fs.readFileSync(path.join(folder, name))).digest('hex');
const digests = Object.fromEntries(['executions.jsonl', 'training.jsonl'].map((name) => [name, digestOf(name)]));
fs.writeFileSync(path.join(folder, 'carial-files.json'), `${JSON.stringify({ digests }, null, 2)}\n`);
