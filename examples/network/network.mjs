// A network with one hidden layer, trained by stochastic gradient descent on normalised input.
// `fault` plants one of the faults named below.
const HIDDEN = 6;
const EPOCHS = 15;
const RATE = 0.05;
const INITIAL_SEED = 7;

const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);

/** The minimal standard generator. Its first values follow the seed closely, so they are dropped. */
function seeded(seed) {
  let state = (seed % 2147483646) + 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  for (let i = 0; i < 10; i++) random();
  return random;
}

function normalised(rows, fault) {
  // Only the first rows are measured, as if they were typical of the rest.
  const measured = fault === 'first-batch' ? rows.slice(0, 32) : rows;
  const columns = rows[0].slice(0, -1).map((_, i) => measured.map((row) => row[i]));
  const scalings = columns.map((values) => {
    const centre = mean(values);
    const variance = mean(values.map((value) => (value - centre) ** 2));
    return {
      // The mean is not subtracted.
      centre: fault === 'not-centred' ? 0 : centre,
      // The square root is missing. Where deviations are near 1, the loss curve looks as it should.
      scale: fault === 'no-square-root' ? variance : Math.sqrt(variance),
    };
  });
  return rows.map((row) => ({
    x: [...scalings.map(({ centre, scale }, i) => (row[i] - centre) / scale), 1],
    target: row.at(-1),
  }));
}

function shuffle(items, random) {
  for (let i = items.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [items[i], items[j]] = [items[j], items[i]];
  }
}

/** Trains on CSV text with a header, and a label of 0 or 1 in the last column. Returns the weight log. */
export function train(csv, seed, fault) {
  const rows = csv.trim().split(/\r?\n/).slice(1);
  const points = normalised(
    rows.map((row) => row.split(',').map(Number)),
    fault,
  );
  // Every run starts from the same weights, and the seed decides the order in which points are learnt.
  const [initial, random] = [seeded(INITIAL_SEED), seeded(seed)];
  const hidden = Array.from({ length: HIDDEN }, () => points[0].x.map(() => 2 * initial() - 1));
  const output = Array.from({ length: HIDDEN + 1 }, () => initial() - 0.5);

  function forward(x) {
    const signals = [...hidden.map((weights) => Math.tanh(dot(weights, x))), 1];
    return { signals, y: 1 / (1 + Math.exp(-dot(output, signals))) };
  }
  function learn({ x, target }) {
    const { signals, y } = forward(x);
    const step = RATE * (target - y);
    hidden.forEach((weights, j) =>
      x.forEach((value, i) => (weights[i] += step * output[j] * (1 - signals[j] ** 2) * value)),
    );
    signals.forEach((signal, j) => (output[j] += step * signal));
  }
  const loss = () => mean(points.map(({ x, target }) => -Math.log(Math.abs(1 - target - forward(x).y))));
  const logLine = (epoch) => `${JSON.stringify({ epoch, loss: loss(), weights: { hidden, output } })}\n`;

  let log = logLine(0);
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    shuffle(points, random);
    points.forEach(learn);
    log += logLine(epoch);
  }
  return log;
}
