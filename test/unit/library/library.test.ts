import assert from 'node:assert/strict';
import { formatReport, InputError, openCorpus } from '../../../src/library/main';
import { pass, plainRecords } from '../../support/engine';
import { corpusWith } from '../../support/files';

describe('the library', () => {
  it('refuses a bad argument before it can reach the log', async () => {
    const folder = corpusWith(plainRecords(4));
    for (const options of [{ reviewsDir: 'x' }, { reviewer: 5 }])
      await assert.rejects(openCorpus(folder, options), InputError);
    const corpus = await openCorpus(folder, { reviewer: 'script' });
    for (const options of [{ seed: '7' }, { seed: NaN }, { profile: 'branches' }, { run: 1 }, { buget: '10%' }])
      await assert.rejects(corpus.review(options), InputError);
    const review = await corpus.review();
    for (const ms of [-1, NaN, '5']) assert.throws(() => review.answer(pass(review.next().id), ms), /"ms"/);
    review.answer(pass(review.next().id), 5);
    await assert.rejects(corpus.report({ maxRisk: NaN }), /"maxRisk"/);

    const report = await (await openCorpus(folder)).report();
    assert.equal(report.reviewed, 1);
    assert.throws(() => formatReport(report, 'pdf'), /unknown format "pdf"/);
  });
});
