// Rebuilds the inputs, the executions and the truth: node tools/rebuild.cjs [PATH/TO/dist/cli.cjs]
const { execFileSync } = require('node:child_process');
const { mkdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { gunzipSync } = require('node:zlib');
const defects = require('./defects.json');
const { generateFeeds } = require('./generate.cjs');

const SEED = 2012;
const SEVERITIES = ['trivial', 'minor', 'normal', 'major', 'critical', 'blocker'];
const EXECUTIONS = 'executions.jsonl.gz';

function truthOf({ id, outputText }) {
  const shown = defects.filter((defect) => outputText.includes(defect.shownBy));
  if (shown.length === 0) return { id, verdict: 'pass' };
  const severity = SEVERITIES.findLast((name) => shown.some((defect) => defect.severity === name));
  return { id, verdict: 'fail', symptoms: shown.map((defect) => defect.symptom), severity };
}

const cli = path.resolve(process.argv[2] ?? path.join(__dirname, '../../../dist/cli.cjs'));
process.chdir(path.dirname(__dirname));

for (const old of ['inputs', 'history', EXECUTIONS]) rmSync(old, { recursive: true, force: true });
mkdirSync('inputs');
for (const { name, xml } of generateFeeds(SEED)) writeFileSync(path.join('inputs', name), xml);

const capture = 'capture inputs --out . --output-extension html --gzip -- node program/convert.cjs {input}';
execFileSync(process.execPath, [cli, ...capture.split(' ')], { stdio: 'inherit' });

const executions = gunzipSync(readFileSync(EXECUTIONS)).toString().trim().split('\n');
const truth = executions
  .map((line) => JSON.parse(line))
  .filter(({ exitCode }) => exitCode === 0)
  .map((execution) => `${JSON.stringify(truthOf(execution))}\n`);
writeFileSync('truth.jsonl', truth.join(''));
