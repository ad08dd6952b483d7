const { appendFileSync } = require('node:fs');
const { reporters } = require('mocha');

/** The usual report, and a list of the files that had a failure. */
module.exports = class extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    runner.on('fail', (test) => appendFileSync(process.env.CARIAL_FAILED_FILES, `${test.file ?? ''}\n`));
  }
};
