import {
  formatCount,
  formatInterval,
  formatNumber,
  formatShare,
  NO_ESTIMATE,
  plural,
  regionName,
} from '../base/format';
import type { Interval } from '../base/statistics';
import type { Suspect } from '../debug/suspects';
import type { Report, ReportRegion } from './report';

/** Every string is plain text. Each format escapes all of it, so no text of a user's can become markup. */
export type Block =
  | { kind: 'heading'; level: 1 | 2 | 3; text: string }
  | { kind: 'paragraph'; text: string; label?: string }
  | { kind: 'code'; text: string }
  | { kind: 'table'; columns: Column[]; rows: Cell[][] };

export interface Column {
  title: string;
  numeric?: boolean;
}

/** A bar's figures are shares of the column's width. Formats with no pictures show the text alone. */
export type Cell = string | { text: string; bar: Interval & { confirmed: number } };

export const heading = (level: 1 | 2 | 3, text: string): Block => ({ kind: 'heading', level, text });

export const paragraph = (text: string, label?: string): Block => ({ kind: 'paragraph', text, label });

export const textColumn = (title: string): Column => ({ title });

const numberColumn = (title: string): Column => ({ title, numeric: true });

/** Nothing, if there are no rows. */
export const table = (columns: Column[], rows: Cell[][]): Block[] =>
  rows.length > 0 ? [{ kind: 'table', columns, rows }] : [];

export const cellText = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.text);

const SHOWN = { ids: 10, suspects: 5, regionsInDetail: 30 };

const placeOf = ({ file, line }: Suspect): string => `${file}:${line}`;

export const describeSuspect = (suspect: Suspect): string =>
  suspect.name ? `${suspect.name} at ${placeOf(suspect)}` : placeOf(suspect);

export const statusOf = ({ status, accepted }: Pick<ReportRegion, 'status' | 'accepted'>): string =>
  accepted !== undefined && status !== 'fixed' ? `${status}, accepted` : status;

function listIds(ids: readonly string[]): string {
  const rest = ids.length - SHOWN.ids;
  return ids.slice(0, SHOWN.ids).join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : '');
}

const idsParagraph = (label: string, ids: readonly string[]): Block[] =>
  ids.length > 0 ? [paragraph(listIds(ids), label)] : [];

export function describeRegion(region: ReportRegion): string {
  const { severity, risk, low, high, confirmed, machineChecked, changed, crashing, estimatedFailures } = region;
  if (region.status === 'fixed') return `Severity ${severity}. Its failures have changed and no longer show it.`;
  const counts = [
    `${formatCount(confirmed.length)} confirmed`,
    ...(machineChecked.length > 0 ? [`${formatCount(machineChecked.length)} machine-checked`] : []),
    ...(changed.length > 0 ? [`${formatCount(changed.length)} changed and awaiting review`] : []),
    ...(crashing.length > 0 ? [`${formatCount(crashing.length)} now crashing`] : []),
  ];
  return (
    `Severity ${severity}, risk ${formatInterval({ estimate: risk, low, high })}. ` +
    `An estimated ${plural(estimatedFailures, 'failure')}, of which ${counts.join(', ')}.`
  );
}

function regionDetail(report: Report, region: ReportRegion): Block[] {
  const related = region.related.map((position) => regionName(report.regions[position].symptoms));
  return [
    paragraph(describeRegion(region)),
    ...(region.accepted === undefined ? [] : [paragraph(region.accepted, 'Accepted')]),
    ...idsParagraph('Confirmed, cheapest first', region.confirmed),
    ...idsParagraph('Machine-checked', region.machineChecked),
    ...idsParagraph('Changed, awaiting review', region.changed),
    ...idsParagraph('Now crashing', region.crashing),
    ...(related.length > 0 ? [paragraph(related.join('; '), 'Related regions')] : []),
    ...table(
      [textColumn('Suspect'), textColumn('Function'), numberColumn('Score')],
      region.suspects
        .slice(0, SHOWN.suspects)
        .map((suspect) => [placeOf(suspect), suspect.name, suspect.score.toFixed(2)]),
    ),
    ...(region.examples ?? []).flatMap(({ id, input, output, note }): Block[] => [
      ...(input === undefined ? [] : [paragraph(id, 'Input'), { kind: 'code' as const, text: input }]),
      ...(output === undefined ? [] : [paragraph(id, 'Output'), { kind: 'code' as const, text: output }]),
      ...(note === undefined ? [] : [paragraph(note, 'Note')]),
    ]),
  ];
}

/** Below this score, far more executions pass through a suspect than fail in it. */
const TELLING_SCORE = 0.3;

function whereToStart(suspect: Suspect | undefined): string {
  if (!suspect) return '';
  if (suspect.score >= TELLING_SCORE) return ` Start at ${describeSuspect(suspect)}.`;
  return ' Coverage singles out no place in the source, so start by shrinking one of its inputs.';
}

function lead({ regions, reviewed, risk, executions, crashed }: Report): Block {
  if (crashed === executions) return paragraph('Every execution crashed.');
  const open = regions.filter(({ status }) => status !== 'fixed');
  const first = open.find(({ accepted }) => accepted === undefined);
  if (first) {
    return paragraph(describeRegion(first) + whereToStart(first.suspects[0]), regionName(first.symptoms));
  }
  const found = reviewed > 0 ? 'No failure is open.' : 'Nothing has been reviewed.';
  const caution = risk.high > 0 ? ` The risk may still be as high as ${formatNumber(risk.high)}.` : '';
  return paragraph((open.length > 0 ? 'Every open region is accepted.' : found) + caution);
}

function crashesToFix({ crashGroups }: Report): Block[] {
  const open = crashGroups.filter(({ accepted }) => accepted === undefined);
  const count = plural(open.flatMap(({ ids }) => ids).length, 'execution');
  return open.length > 0 ? [paragraph(`${count}, with ${plural(open.length, 'cause')}, listed below.`, 'Crashes')] : [];
}

function whatToFix(report: Report): Block[] {
  const { regions } = report;
  const widest = Math.max(...regions.map(({ high }) => high)) || 1;
  const rows = regions.map((region, position): Cell[] => {
    const confirmed = (region.risk * region.confirmed.length) / (region.estimatedFailures || 1);
    const bar = {
      confirmed: confirmed / widest,
      estimate: region.risk / widest,
      low: region.low / widest,
      high: region.high / widest,
    };
    return [
      `${position + 1}`,
      regionName(region.symptoms),
      region.severity,
      statusOf(region),
      { text: `${formatNumber(region.risk)} (${formatNumber(region.low)} to ${formatNumber(region.high)})`, bar },
      formatCount(region.confirmed.length),
      `≈ ${formatCount(region.estimatedFailures)}`,
    ];
  });
  const columns = [
    numberColumn('Rank'),
    ...['Region', 'Severity', 'Status', 'Risk (90% interval)'].map(textColumn),
    ...['Confirmed', 'Estimated failures'].map(numberColumn),
  ];
  return [heading(2, 'Fix first'), lead(report), ...crashesToFix(report), ...table(columns, rows)];
}

function changes({ changed, unvouched, newlyCrashed }: Report): Block[] {
  const sentences = [
    changed > 0 &&
      `${plural(changed, 'execution')} changed since the verdict. The failures among them count until they are reviewed again.`,
    unvouched > 0 &&
      `No verdict vouches yet for ${plural(unvouched, 'changed or new execution')}, so the top of the interval allows that they fail.`,
    newlyCrashed > 0 &&
      `${plural(newlyCrashed, 'execution that ran before now crashes', 'executions that ran before now crash')}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? [paragraph(sentences.join(' '), 'Changed')] : [];
}

function standing(report: Report): Block[] {
  const { risk, riskBefore, accuracy, gate, executions, crashed, reviewed, flaws } = report;
  return [
    heading(2, 'Risk'),
    paragraph(
      crashed === executions ? `${NO_ESTIMATE}.` : `${formatInterval(risk)}, as expected loss per execution.`,
      'Risk',
    ),
    ...flaws.map((flaw) => paragraph(`${flaw}.`, 'Incomplete')),
    ...(riskBefore ? [paragraph(`${formatInterval(riskBefore)}.`, 'Before the last capture')] : []),
    ...(accuracy ? [paragraph(`${formatInterval(accuracy, formatShare)}.`, 'Accuracy')] : []),
    paragraph(
      `${formatCount(reviewed)} of ${plural(executions - crashed, 'execution')}, ${formatShare(report.reviewedCostShare)} of the review cost.`,
      'Reviewed',
    ),
    ...changes(report),
    ...(gate
      ? [
          paragraph(
            gate.reasons.length > 0
              ? `failed: ${gate.reasons.join('; ')}.`
              : `passed, with at most ${formatNumber(gate.judgedRisk)} against a limit of ${formatNumber(gate.maxRisk)}.`,
            'Gate',
          ),
        ]
      : []),
    ...idsParagraph('Worth a second look', report.secondLooks),
    ...table(
      [textColumn('Class'), textColumn('Accuracy')],
      (report.classAccuracy ?? []).map((one) => [one.label, formatInterval(one.accuracy, formatShare)]),
    ),
  ];
}

function disagreements(report: Report): Block[] {
  if (report.disagreements.length === 0) return [];
  const rows = report.disagreements.map(({ id, verdicts }) => [
    id,
    verdicts
      .map(
        ({ reviewer, symptoms, severity }) =>
          `${reviewer}: ${severity ? `${regionName(symptoms)} (${severity})` : 'pass'}`,
      )
      .join('; '),
  ]);
  return [
    heading(2, 'Disagreements'),
    paragraph('The more severe verdict counts until one is settled.'),
    ...table([textColumn('Execution'), textColumn('Verdicts')], rows),
  ];
}

function crashes({ crashGroups, crashed }: Report): Block[] {
  return [
    heading(2, 'Crashes'),
    paragraph(
      crashed > 0
        ? `${plural(crashed, 'execution')} crashed or timed out, which the risk leaves out.`
        : 'No execution crashed or timed out.',
    ),
    ...table(
      [textColumn('Cause'), numberColumn('Executions'), textColumn('Smallest input'), textColumn('Accepted')],
      crashGroups.map(({ cause, ids, accepted }) => [cause, formatCount(ids.length), ids[0], accepted ?? 'no']),
    ),
  ];
}

function method({ method: { strategy, description, severities, reviewers, lastReviewed } }: Report): Block[] {
  return [
    heading(2, 'Method'),
    paragraph(
      'A region is the executions that share a set of symptoms. Its risk is its failure rate times the loss of its severity. ' +
        'A confirmed failure was read by a reviewer, a machine-checked one matched a signature, and the rest are estimated. ' +
        'The risk of the corpus can exceed that of its regions, since it allows for symptoms not yet seen.',
    ),
    paragraph(`${strategy}. ${description}`, 'Strategy'),
    paragraph(severities.map(({ name, loss }) => `${name} ${formatNumber(loss)}`).join('; '), 'Losses'),
    ...(reviewers.length > 0 ? [paragraph(reviewers.join(', '), 'Reviewers')] : []),
    ...(lastReviewed ? [paragraph(lastReviewed.slice(0, 10), 'Last reviewed')] : []),
  ];
}

export function reportOutline(report: Report): Block[] {
  const details = report.regions
    .slice(0, SHOWN.regionsInDetail)
    .flatMap((region, position) => [
      heading(3, `${position + 1}. ${regionName(region.symptoms)}`),
      ...regionDetail(report, region),
    ]);
  return [
    heading(1, `Risk report: ${report.corpus}`),
    ...whatToFix(report),
    ...standing(report),
    ...crashes(report),
    ...disagreements(report),
    ...(details.length > 0 ? [heading(2, 'Regions'), ...details] : []),
    ...method(report),
  ];
}

/** One region, for an issue tracker. */
export const bugReportOutline = (report: Report, region: ReportRegion): Block[] => [
  heading(2, regionName(region.symptoms)),
  paragraph(
    `${report.corpus}, where ${formatCount(report.reviewed)} of ${plural(report.executions, 'execution')} have been reviewed.`,
    'Corpus',
  ),
  ...regionDetail(report, region),
];
