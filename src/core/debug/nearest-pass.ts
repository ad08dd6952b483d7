import { maxBy } from '../base/collections';
import type { Corpus } from '../corpus/corpus';
import { setAt } from '../corpus/sparse-sets';
import type { ReviewedCorpus } from '../review/log/reviewed-corpus';

const SHORTLIST = 100;
const COMPARED_CHARACTERS = 4000;

function jaccard<T>(a: ReadonlySet<T>, b: Iterable<T>, sizeOfB: number): number {
  let shared = 0;
  for (const item of b) if (a.has(item)) shared++;
  return shared === 0 ? 0 : shared / (a.size + sizeOfB - shared);
}

function tokensOf({ executions }: Corpus, index: number): Set<string> {
  const { input, output } = executions[index];
  const text = [input, output].map((side) => side?.text()?.slice(0, COMPARED_CHARACTERS) ?? '').join(' ');
  return new Set(text.match(/[\p{L}\p{N}]+|[^\s\p{L}\p{N}]{1,3}/gu));
}

/** The execution that a reviewer passed which is most like this one in coverage, size and text. */
export function nearestPass({ corpus, state }: ReviewedCorpus, index: number): number | undefined {
  const covered = new Set(setAt(corpus.profiles, index));
  const shortlist = [...state.verdicts.values()]
    .filter((verdict) => !verdict.failed && verdict.index !== index)
    .map(({ index: other }) => {
      const profile = setAt(corpus.profiles, other);
      const ratio = corpus.costs[other] / corpus.costs[index];
      return { other, likeness: jaccard(covered, profile, profile.length) + Math.min(ratio, 1 / ratio) / 4 };
    })
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, SHORTLIST);
  const tokens = tokensOf(corpus, index);
  return maxBy(shortlist, ({ other, likeness }) => {
    const others = tokensOf(corpus, other);
    return likeness + jaccard(tokens, others, others.size);
  })?.other;
}
