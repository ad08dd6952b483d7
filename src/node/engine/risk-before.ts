import { riskBefore } from '../../core/changes/risk-before';
import { describeSignature } from '../../core/checks/signatures/describe';
import { savedSignatures } from '../../core/checks/signatures/saved';
import { pairOf } from '../../core/checks/subject';
import { InputError } from '../../core/errors';
import type { Interval } from '../../core/risk/interval';
import { readSignature } from '../checks/match-signature';
import type { Engine } from './engine';

/** The risk before the last capture. A signature that is a command is not tried, since those run only on request. */
export const riskBeforeOf = async (engine: Engine): Promise<Interval | undefined> =>
  riskBefore(engine.reviewed, async (description, executions) => {
    const saved = savedSignatures(engine.reviewed).find(
      ({ signature }) => describeSignature(signature) === description,
    );
    if (!saved || saved.signature.command) return undefined;
    try {
      const readings = await readSignature(engine, saved.signature, executions.map(pairOf));
      return executions.filter((_, position) => readings[position].matches);
    } catch (error) {
      // A pattern that runs away on an old output must not cost the whole report.
      if (error instanceof InputError) return undefined;
      throw error;
    }
  });
