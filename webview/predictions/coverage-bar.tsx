import type { VNode } from 'preact';
import { formatCount, formatShare } from '../../src/core/format';
import type { MarkCoverage } from '../../src/core/views/predictions';

/** Verdicts are solid, and inferred marks are hatched. */
export function CoverageBar({ coverage }: { coverage: MarkCoverage }): VNode {
  const { total, pass, fail, inferredPass, inferredFail } = coverage;
  const parts = [
    { count: pass, style: 'pass', words: 'right' },
    { count: inferredPass, style: 'pass estimated', words: 'inferred right' },
    { count: fail, style: 'fail', words: 'wrong' },
    { count: inferredFail, style: 'fail estimated', words: 'inferred wrong' },
  ];
  const covered = formatShare((pass + fail + inferredPass + inferredFail) / total);
  return (
    <section class="coverage" aria-label="Coverage">
      <div class="track" role="img" aria-label={`${covered} of the predictions are covered`}>
        {parts.map(
          ({ count, style }) =>
            count > 0 && <span class={`swatch ${style}`} style={{ width: `${(100 * count) / total}%` }} />,
        )}
      </div>
      <p>
        <span title="An inferred mark counts only as much as its chance of being right">
          {covered} of {formatCount(total)} covered
        </span>
        {parts.map(({ count, style, words }) => (
          <span class={style.includes('estimated') ? 'estimated' : ''}>
            <span class={`swatch ${style}`} /> {style.includes('estimated') && '≈ '}
            {formatCount(count)} {words}
          </span>
        ))}
      </p>
    </section>
  );
}
