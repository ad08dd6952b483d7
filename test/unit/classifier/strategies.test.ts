import fc from 'fast-check';
import assert from 'node:assert/strict';
import { nearest } from '../../../src/core/analysis/similarity';
import { range, sum } from '../../../src/core/base/collections';
import { mean } from '../../../src/core/base/statistics';
import { MemoryLog } from '../../../src/core/review/log/entries';
import { ReviewedCorpus } from '../../../src/core/review/log/reviewed-corpus';
import { ReviewSession } from '../../../src/core/review/session/session';
import { settingsSchema } from '../../../src/core/settings/settings';
import { classifierStrategies, defaultStrategyName } from '../../../src/core/strategies';
import { classifierAt, holds, reviewOf, TICKETS, type Classifier } from '../../support/classifier';
import { engineAt, engineWith, judge, plainRecords, play } from '../../support/engine';
import { folderWith, jsonLines } from '../../support/files';

const NAMES = Object.keys(classifierStrategies);

const engineOf = (records: object[], training: object[] = []) =>
  engineAt(
    folderWith({
      'executions.jsonl': jsonLines(records.map((record, i) => ({ id: `e${i}`, ...record }))),
      'training.jsonl': jsonLines(training.map((item, i) => ({ id: `t${i}`, ...item }))),
    }),
  );

const orderOf = ({ corpus, settings }, strategy: string) =>
  play(new ReviewSession(new ReviewedCorpus(corpus, settings, new MemoryLog()), { run: 'r', strategy }));

describe('classifier strategies', () => {
  let tickets: Classifier;
  before(async () => (tickets = await classifierAt(TICKETS)));

  it('name what a corpus lacks, and only that', async () => {
    const lacking = ({ corpus }) => NAMES.filter((name) => classifierStrategies[name].lacks(corpus));
    const prediction = { label: 'a', probabilities: { a: 0.8, b: 0.2 } };
    const byFeatures = ['cos-dist', 'least-relevant', 'most-relevant', 'canonical'];
    assert.deepEqual(lacking(tickets), []);
    assert.deepEqual(lacking(await engineWith(plainRecords(2))), NAMES);
    assert.deepEqual(lacking(await engineOf([{ prediction }])), ['surprise', ...byFeatures]);
    assert.deepEqual(lacking(await engineOf([{ prediction, embedding: [1] }], [{ label: 'a', inputText: 'hi' }])), [
      'cos-dist',
    ]);
    const bare = await engineOf([{ prediction: { label: 'a' } }]);
    assert.deepEqual(lacking(bare), ['surprise', 'confidence', ...byFeatures, 'dmos', 'pace']);
    assert.match(classifierStrategies.confidence.lacks(bare.corpus), /needs probabilities/);
  });

  it("tell the label that the evidence points to from the model's second choice", async () => {
    const whyWith = async (probabilities) => {
      const { corpus, settings } = await engineOf(
        [{ embedding: [1, 0], prediction: { label: 'a', probabilities } }],
        range(10).map(() => ({ label: 'c', embedding: [1, 0] })),
      );
      const reviewed = new ReviewedCorpus(corpus, settings, new MemoryLog());
      return new ReviewSession(reviewed, { run: 'r' }).step().offer.why;
    };
    assert.match(await whyWith({ a: 0.6, b: 0.21, c: 0.19 }), /to "c", though the model’s second choice is "b"\.$/);
    assert.match(await whyWith({ a: 0.6, b: 0.19, c: 0.21 }), /points to "c"\.$/);
    assert.match(await whyWith(undefined), /points to "c"\.$/);
  });

  it('foretell no new symptom once every confusion is seen, nor from more reviews than are left', async () => {
    const engine = await engineOf(range(40).map((i) => ({ prediction: { label: 'ab'[i % 2] } })));
    const outlook = (cost: number) => engine.reviewed.model().outlook(cost);
    judge(engine, ...range(20).map((i) => ({ id: `e${i + 2}`, verdict: 'pass' })));
    judge(engine, { id: 'e0', verdict: 'fail', label: 'b' });
    assert.deepEqual(outlook(1000), outlook(19));
    assert.ok(outlook(19).newSymptomChance > 0.5);
    judge(engine, { id: 'e1', verdict: 'fail', label: 'a' });
    assert.ok(outlook(18).newSymptomChance < 0.05);
  });

  it('confidence tells apart predictions that all round to 1', async () => {
    const engine = await engineOf(
      [1e-30, 1e-20, 1e-25].map((b) => ({ prediction: { label: 'a', probabilities: { a: 1, b } } })),
    );
    assert.deepEqual(orderOf(engine, 'confidence'), ['e1', 'e2', 'e0']);
  });

  it('cos-dist begins with what is least like the training items', async () => {
    const records = [
      [1, 0.1],
      [0, 1],
      [1, 1],
    ].map((embedding) => ({ embedding, prediction: { label: 'a' } }));
    assert.deepEqual(orderOf(await engineOf(records, [{ label: 'a', embedding: [5, 0] }]), 'cos-dist'), [
      'e1',
      'e2',
      'e0',
    ]);
  });

  it('canonical takes the most typical of each label, in proportion', async () => {
    const points = {
      a: [
        [1, 0.5],
        [1, 0],
        [1, -0.2],
        [1, 0.1],
        [1, -0.4],
        [1, 0.9],
      ],
      b: [
        [0, 1],
        [0.3, 1],
        [-0.5, 1],
      ],
    };
    const records = Object.entries(points).flatMap(([label, all]) =>
      all.map((embedding) => ({ embedding, prediction: { label } })),
    );
    assert.deepEqual(orderOf(await engineOf(records), 'canonical').slice(0, 3), ['e3', 'e6', 'e1']);
  });

  it('least- and most-relevant count the words that tell the labels apart, and highlight them', async () => {
    const texts = { a: ['the Goal goal match', 'the goal', 'the'], b: ['the rain', 'the rain of', 'of the rain'] };
    const engine = await engineOf(
      Object.entries(texts).flatMap(([label, all]) => all.map((inputText) => ({ inputText, prediction: { label } }))),
    );
    assert.equal(orderOf(engine, 'least-relevant')[0], 'e2');
    assert.deepEqual(orderOf(engine, 'most-relevant').slice(0, 2).sort(), ['e4', 'e5']);
    assert.deepEqual(engine.reviewed.model().highlights(0), [
      { side: 'input', start: 4, end: 8 },
      { side: 'input', start: 9, end: 13 },
    ]);
  });

  it('learn is the default, and finds more failures than confidence', () => {
    assert.equal(defaultStrategyName(tickets.corpus), 'learn');
    const [learn, confidence] = [undefined, 'confidence'].map((name) => reviewOf(tickets, name, 60).failures);
    assert.ok(learn >= confidence + 5, `${learn} against ${confidence}`);
  });

  it('learn follows the verdicts to a label that fails, with nothing else to go by', async () => {
    const { corpus } = await engineOf(range(300).map((i) => ({ prediction: { label: 'abcde'[i % 5] } })));
    const truth = new Map(
      range(300).map((i) => [`e${i}`, { id: `e${i}`, verdict: i % 5 === 3 ? 'fail' : 'pass' } as const]),
    );
    assert.ok(reviewOf({ corpus, truth, accuracy: 0.8 }, 'learn', 30).failures >= 20);
  });

  it('learn goes first where a confusion costs most', () => {
    const settings = settingsSchema.parse({ confusions: [{ predicted: 'repairs', loss: 1e6 }] });
    const { corpus } = tickets;
    const labels = reviewOf(tickets, 'learn', 5, { settings }).ids.map(
      (id) => corpus.executions[corpus.indexOf.get(id)].prediction.label,
    );
    assert.deepEqual(new Set(labels), new Set(['repairs']));
  });

  it('surprise offers only what the model is sure of, and finds failures there', () => {
    const { ids, failures } = reviewOf(tickets, 'surprise', 15);
    for (const id of ids) {
      const { label, probabilities } = tickets.corpus.executions[tickets.corpus.indexOf.get(id)].prediction;
      assert.ok(probabilities[label] > 0.899);
    }
    assert.ok(failures >= 8, `${failures}`);
  });

  it('choose the same after a pause as without one', () => {
    for (const name of ['learn', 'surprise', 'estimate', 'least-relevant']) {
      const first = reviewOf(tickets, name, 8);
      assert.deepEqual(
        [...first.ids, ...reviewOf(tickets, name, 8, { log: first.log }).ids],
        reviewOf(tickets, name, 16).ids,
      );
    }
  });

  it('offer open executions with the same label as similar', () => {
    const { corpus } = tickets;
    const open = new Uint8Array(corpus.size).fill(1).fill(0, 0, 100);
    const similar = nearest(corpus, 0, open, 3);
    assert.equal(similar.length, 3);
    for (const index of similar) {
      assert.ok(open[index]);
      assert.equal(corpus.executions[index].prediction.label, corpus.executions[0].prediction.label);
    }
  });

  it('keep sound figures on any small corpus, and end on the exact ones', async () => {
    const label = fc.constantFrom('a', 'b', 'constructor');
    const record = fc.record({
      predicted: label,
      actual: fc.option(label, { nil: undefined }),
      chance: fc.constantFrom(undefined, 0, 0.5, 0.9, 1),
      inputText: fc.constantFrom(undefined, '', 'red fox', 'red hen', 'blue'),
      embedding: fc.constantFrom(undefined, [0, 0], [1, 0], [1, 1]),
    });
    const sound = ({ low, estimate, high }, most: number) =>
      assert.ok(
        -1e-9 <= low && low <= estimate && estimate <= high && high <= most + 1e-9,
        `${low} ${estimate} ${high}`,
      );
    const property = fc.asyncProperty(
      fc.array(record, { minLength: 1, maxLength: 9 }),
      fc.constantFrom(...NAMES, 'random'),
      async (rows, strategy) => {
        const { corpus, settings } = await engineOf(
          rows.map(({ predicted, chance, inputText, embedding }) => ({
            inputText,
            embedding,
            prediction: {
              label: predicted,
              probabilities: chance === undefined ? undefined : { [predicted]: chance, z: 1 - chance },
            },
          })),
          [{ label: 'a', inputText: 'red', embedding: [1, 0] }],
        );
        fc.pre(!classifierStrategies[strategy]?.lacks(corpus));
        const session = new ReviewSession(new ReviewedCorpus(corpus, settings, new MemoryLog()), {
          run: 'r',
          strategy,
        });
        let passes = 0;
        const ids = play(session, (id) => {
          const { strategy: model } = session;
          for (const share of [model.accuracy(), ...model.classAccuracy().map(({ accuracy }) => accuracy)])
            sound(share, 1);
          for (const risk of [model.risk(), ...model.regions().map(({ risk }) => risk)]) sound(risk, 64_000);
          const { predicted, actual } = rows[Number(id.slice(1))];
          if (actual === predicted) passes += corpus.weights[corpus.indexOf.get(id)];
          return { id, verdict: actual === predicted ? 'pass' : 'fail', label: actual } as never;
        });
        assert.equal(new Set(ids).size, corpus.size);
        for (const end of Object.values(session.strategy.accuracy()))
          assert.ok(Math.abs(end - passes / rows.length) < 1e-9);
        for (const end of Object.values(session.strategy.risk()))
          assert.ok(Math.abs(end - 8000 * (1 - passes / rows.length)) < 1e-6);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 120 });
  });
});

describe("a classifier's estimate", () => {
  let tickets: Classifier;
  before(async () => (tickets = await classifierAt(TICKETS)));

  it('errs less than a random sample, with intervals that hold overall and per class', () => {
    const modelsOf = (name: string) => range(60).map((seed) => reviewOf(tickets, name, 50, { seed }).model);
    const errorOf = (models) => mean(models.map((model) => Math.abs(model.accuracy().estimate - tickets.accuracy)));
    const models = modelsOf('estimate');
    assert.ok(errorOf(models) < 0.8 * errorOf(modelsOf('random')));
    assert.ok(mean(models.map((model) => Number(holds(model.accuracy(), tickets.accuracy)))) >= 0.85);
    const truly = (label: string) =>
      mean(
        [...tickets.truth.values()]
          .filter((answer) => answer.label === label)
          .map(({ verdict }) => Number(verdict === 'pass')),
      );
    const held = models.flatMap((model) =>
      model.classAccuracy().map(({ label, accuracy }) => Number(holds(accuracy, truly(label)))),
    );
    assert.ok(mean(held) >= 0.85, `${mean(held)}`);
  });

  it('is not fooled by verdicts that sought failures, or passes', () => {
    for (const name of [...NAMES, 'smallest-first']) {
      for (const budget of [10, 30, 50])
        assert.ok(holds(reviewOf(tickets, name, budget).model.accuracy(), tickets.accuracy), `${name} ${budget}`);
    }
  });

  it('narrows when draws follow a hunt, as the outlook foretells', () => {
    const width = ({ model }) => model.accuracy().high - model.accuracy().low;
    const hunted = reviewOf(tickets, 'learn', 30);
    const before = width(hunted);
    assert.ok(hunted.model.outlook(50).narrowing < 0.2, 'hunting');
    const surveyed = reviewOf(tickets, 'estimate', 120, { log: hunted.log });
    assert.ok(
      width(surveyed) < 0.8 * before && holds(surveyed.model.accuracy(), tickets.accuracy),
      JSON.stringify([before, surveyed.model.accuracy()]),
    );
    assert.ok(surveyed.model.outlook(150).narrowing > 0.3, 'drawing');
  });

  it('prices each confusion as the settings say', () => {
    const settings = settingsSchema.parse({ confusions: [{ actual: 'account', loss: 100_000 }] });
    const losses = [...tickets.truth.values()].map(({ verdict, label }) =>
      verdict === 'pass' ? 0 : label === 'account' ? 100_000 : 8000,
    );
    const held = range(20).map((seed) =>
      Number(holds(reviewOf(tickets, 'estimate', 80, { seed, settings }).model.risk(), mean(losses))),
    );
    assert.ok(mean(held) >= 0.85, `${mean(held)}`);
  });

  it('gives each confusion a region, whose likely members mostly belong to it', () => {
    const { corpus, truth } = tickets;
    const { model, failures } = reviewOf(tickets, 'learn', 20);
    const regions = model.regions();
    const right = regions.flatMap(({ symptoms, likely }) =>
      likely.map(({ index }) => {
        const { id, prediction } = corpus.executions[index];
        return Number(symptoms[0] === `${truth.get(id).label} taken for ${prediction.label}`);
      }),
    );
    assert.ok(right.length > 5 && mean(right) > 0.5);
    const total = sum(regions.map((region) => region.failures));
    assert.ok(total > failures && total <= 500 * (1 - model.accuracy().estimate));
  });
});
