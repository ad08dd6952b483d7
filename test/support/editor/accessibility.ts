import axe from 'axe-core';
import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';

/** Scans a page as it stands. Captured content in a frame is not ours to judge. */
export async function assertAccessible(page: Frame) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate('axe.run(document, { iframes: false })');
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  assert.deepEqual(faults, []);
  assert.ok(passes.length > 0, 'the scan found nothing to check');
}
