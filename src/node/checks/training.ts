import { InputError } from '../../core/base/errors';
import { LIMITS } from '../../core/base/limits';
import { shuffled } from '../../core/base/random';
import { factsDifference, isClose, showValue, type Sameness } from '../../core/checks/difference';
import { Unreadable, type Data } from '../../core/checks/documents';
import { indicatorFacts } from '../../core/checks/formats';
import { marginOf, pointsInsideMargin, readHyperplane } from '../../core/checks/hyperplane';
import {
  INDICATOR_TOLERANCES,
  indicatorGraph,
  type IndicatorGraph,
  type IndicatorsView,
} from '../../core/checks/indicators';
import type { RelationSettings, TrainingCheck } from '../../core/settings/checks';
import { readText } from '../files/read';
import type { CheckKind } from './check';
import { DataSet } from './data-set';
import { describeComparison, relate, samenessOf, type Side, type Sides } from './relate';
import type { Subject } from './subjects';

/** A solver stops near its optimum, not at it. */
const MODELS = {
  svm: { compare: 'hyperplane', tolerance: 0.001, relativeTolerance: 0.01 },
  network: { compare: 'indicators', ...INDICATOR_TOLERANCES },
} as const;

const asRelation = (check: TrainingCheck): RelationSettings => ({ ...MODELS[check.model], ...check });

function marginJudge(sameness: Sameness): Sides['judge'] {
  return async (own, other) => {
    const [before, after] = [own, other].map((output) => marginOf(readHyperplane(output.text() ?? '')));
    if (after <= before || isClose(before, after, sameness)) return undefined;
    return {
      group: 'the margin widens',
      message: `the margin widens from ${showValue(before)} to ${showValue(after)}`,
    };
  };
}

async function transformed(
  { relation, label, attribute, by }: TrainingCheck,
  subject: Subject,
  own: Side,
): Promise<Data> {
  const dataSet = DataSet.read(subject.input, label);
  switch (relation) {
    case 'permute': {
      const rows = shuffled(subject.random, dataSet.rows);
      // A few rows can be shuffled into the order that they had.
      return dataSet.write(rows.every((row, i) => row === dataSet.rows[i]) ? rows.reverse() : rows);
    }
    case 'reverse-labels':
      return dataSet.write(dataSet.withLabelsReversed());
    case 'additive':
      return dataSet.write(dataSet.withAttributes((value) => value + by, attribute));
    case 'multiplicative':
      return dataSet.write(dataSet.withAttributes((value) => value * by, attribute));
    case 'reduce-margin': {
      const points = dataSet.points();
      try {
        const added = pointsInsideMargin(readHyperplane((await own()).text() ?? ''), points);
        return dataSet.write([...dataSet.rows, ...added.map((point) => dataSet.rowOf(point))]);
      } catch (error) {
        throw error instanceof Unreadable ? new Unreadable(`no point can be added: ${error.message}`) : error;
      }
    }
  }
}

export const training: CheckKind<TrainingCheck> = {
  describe(check) {
    const { model, relation, attribute, by } = check;
    const columns = attribute === undefined ? 'every attribute' : `attribute ${attribute}`;
    const same = model === 'svm' ? 'the hyperplane is the same' : 'the indicator graphs are the same';
    const sentences = {
      permute: `With the rows in another order, ${same}`,
      'reverse-labels': 'With the labels reversed, the hyperplane is negated',
      'reduce-margin': 'With points added between boundary and margin, the margin is no wider',
      additive: `With ${by} added to ${columns}, ${same}`,
      multiplicative: `With ${columns} multiplied by ${by}, ${same}`,
    };
    return sentences[relation] + describeComparison({ ...asRelation(check), compare: undefined });
  },

  run(check, context) {
    const sameness = samenessOf(asRelation(check), context, check.relation === 'reverse-labels');
    return relate(check, context, sameness, async (subject) => {
      // Outside repeated runs, both sides start from the same weights.
      const on =
        (input: Data): Side =>
        (seed = context.seed) =>
          subject.runProgram(input, { seed });
      const otherInput = await transformed(check, subject, on(subject.input));
      return {
        own: on(subject.input),
        other: on(otherInput),
        otherInput,
        title: `After ${check.relation}`,
        judge: check.relation === 'reduce-margin' ? marginJudge(sameness) : undefined,
      };
    });
  },
};

function graphIn(file: string): IndicatorGraph {
  try {
    return indicatorGraph(readText(file, LIMITS.content));
  } catch (error) {
    throw error instanceof Unreadable ? new InputError(error.message, { file }) : error;
  }
}

/** The indicator graphs of some weight logs, and how each later one departs from the first. */
export function compareWeightLogs(params: { files: string[]; relativeTolerance?: number }): IndicatorsView {
  const { files, relativeTolerance = INDICATOR_TOLERANCES.relativeTolerance } = params;
  const graphs = files.map(graphIn);
  const [first, ...others] = graphs.map(indicatorFacts);
  const differences = others.flatMap((facts, i) => {
    const difference = factsDifference(first, facts, { ...INDICATOR_TOLERANCES, relativeTolerance });
    return difference ? `In ${files[i + 1]}, ${difference.message}.` : [];
  });
  return { sides: files.map((title, i) => ({ title, graphs: [graphs[i]] })), differences };
}
