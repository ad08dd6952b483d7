import type { Interval } from '../base/statistics';
import type { Content, CrashGroup, Execution } from '../corpus/corpus';
import type { VerdictView } from '../corpus/views';
import { suspectsOf, type Suspect } from '../debug/suspects';
import { newCrashes } from '../review/changes/change-groups';
import type { ReviewedCorpus } from '../review/log/reviewed-corpus';
import { judgeGate, type Gate } from '../review/risk/gate';
import { overviewOf, type CrashGroupView, type Overview } from '../review/risk/overview';
import { rankRegions, type RegionSummary } from '../review/risk/regions';
import type { Severity } from '../settings/settings';
import { STRATEGIES } from '../strategies';
import { redactedCause } from './redact';
import { relatedRegions } from './related-regions';

const EXAMPLES = { each: 3, characters: 4000 };

export interface Example {
  id: string;
  input?: string;
  output?: string;
  note?: string;
}

export interface ReportRegion extends Pick<
  RegionSummary,
  'symptoms' | 'severity' | 'status' | 'accepted' | 'estimatedFailures'
> {
  risk: number;
  low: number;
  high: number;
  confirmed: string[];
  machineChecked: string[];
  changed: string[];
  crashing: string[];
  suspects: Suspect[];
  /** Positions in `regions`, from 0. */
  related: number[];
  examples?: Example[];
}

/** The JSON report, from which every other format is made. */
export interface Report extends Pick<
  Overview,
  'executions' | 'reviewed' | 'crashed' | 'changed' | 'unvouched' | 'reviewedCostShare' | 'risk' | 'accuracy'
> {
  corpus: string;
  riskBefore?: Interval;
  /** Why the corpus is not the result of one whole capture. */
  flaws: readonly string[];
  /** How many executions ran normally in an earlier capture and now crash, with no acceptance. */
  newlyCrashed: number;
  classAccuracy?: { label: string; accuracy: Interval }[];
  regions: ReportRegion[];
  crashGroups: CrashGroupView[];
  disagreements: { id: string; verdicts: Pick<VerdictView, 'reviewer' | 'verdict' | 'symptoms' | 'severity'>[] }[];
  secondLooks: string[];
  method: { strategy: string; description: string; severities: Severity[]; reviewers: string[]; lastReviewed?: string };
  gate?: Gate;
}

export interface ReportOptions {
  /** Field data is often customers' data, so by default a report only names executions. */
  includeContent?: boolean;
  maxRisk?: number;
}

/** Whether an execution or a crash holds a credential. */
type IsPrivate = (execution: Pick<Execution, 'id' | 'input' | 'output'>) => boolean;

const LEFT_OUT = '(left out, since the execution holds a credential)';

function excerpt(content: Content | undefined): string | undefined {
  if (!content) return undefined;
  const text = content.text() ?? `(${content.bytes} bytes of binary data)`;
  return text.length > EXAMPLES.characters ? `${text.slice(0, EXAMPLES.characters)}\n(cut short)` : text;
}

function examplesOf(reviewed: ReviewedCorpus, ids: readonly string[], isPrivate: IsPrivate): Example[] {
  return [...new Set(ids.map((id) => reviewed.indexOf(id)))].slice(0, EXAMPLES.each).map((index) => {
    const execution = reviewed.corpus.executions[index];
    const { id, input, output } = execution;
    if (isPrivate(execution)) return { id, input: LEFT_OUT };
    return { id, input: excerpt(input), output: excerpt(output), note: reviewed.state.verdicts.get(index)?.entry.note };
  });
}

export function buildReport(
  reviewed: ReviewedCorpus,
  about: Pick<Report, 'corpus' | 'riskBefore' | 'flaws'>,
  options: ReportOptions,
  isPrivate: IsPrivate,
): Report {
  const { corpus, settings, state } = reviewed;
  const { executions, crashed, changed, reviewedCostShare, risk, accuracy, strategy, ...overview } =
    overviewOf(reviewed);
  const regions = rankRegions(reviewed).map((region) => {
    const { symptoms, severity, status, accepted, estimatedFailures } = region;
    const { likely, ...members } = region.members();
    const { estimate, low, high } = region.risk;
    return {
      ...{ symptoms, severity, status, accepted, risk: estimate, low, high, estimatedFailures },
      ...members,
      suspects: suspectsOf(reviewed, region),
      examples: options.includeContent
        ? examplesOf(reviewed, [...members.confirmed, ...members.machineChecked], isPrivate)
        : undefined,
    };
  });
  const related = relatedRegions(regions);
  const causeOf = ({ cause, crashes }: CrashGroup): string => {
    const shown = options.includeContent && !crashes.some(isPrivate) ? cause : redactedCause(cause);
    // Without their messages, groups would look alike.
    return shown === cause ? cause : `${shown} (as in ${crashes[0].id})`;
  };
  return {
    ...about,
    ...{
      executions,
      reviewed: overview.reviewed,
      crashed,
      changed,
      unvouched: overview.unvouched,
      newlyCrashed: newCrashes(reviewed).flatMap(({ ids }) => ids).length,
      reviewedCostShare,
      risk,
      accuracy,
    },
    classAccuracy: reviewed.model().classAccuracy?.(),
    regions: regions.map((region, i) => ({ ...region, related: related[i] })),
    crashGroups: overview.crashGroups.map((group, i) => ({ ...group, cause: causeOf(corpus.crashGroups[i]) })),
    disagreements: overview.disagreements.map(({ id, verdicts }) => ({
      id,
      // A note may quote the execution.
      verdicts: verdicts.map(({ reviewer, verdict, symptoms, severity }) => ({
        reviewer,
        verdict,
        symptoms,
        severity,
      })),
    })),
    secondLooks: overview.doubts.map(({ id }) => id),
    method: {
      strategy,
      description: STRATEGIES[strategy].description,
      severities: settings.severities,
      reviewers: [...new Set(state.answers.map(({ reviewer }) => reviewer))],
      lastReviewed: state.answers.at(-1)?.at,
    },
    gate:
      options.maxRisk === undefined
        ? undefined
        : judgeGate(reviewed, { maxRisk: options.maxRisk, causeOf, flaws: about.flaws }),
  };
}
