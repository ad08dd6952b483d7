import type { CheckSettings } from '../../../core/checks/settings';
import type { CheckKind } from '../check';
import { behaviour } from './behaviour';
import { golden } from './golden';
import { metamorphic } from './metamorphic';
import { signature } from './signature';
import { training } from './training';

const CHECK_KINDS: { [Check in CheckSettings as Check['kind']]: CheckKind<Check> } = {
  signature,
  golden,
  metamorphic,
  training,
  behaviour,
};

export const kindOf = (check: CheckSettings): CheckKind<CheckSettings> => CHECK_KINDS[check.kind];
