import { corpusApi } from './corpus';
import { editsApi } from './edits';
import { reportApi } from './report';
import { reviewApi } from './review';
import { changesApi } from './changes';
import { signaturesApi } from './signatures';
import { pruningApi } from './pruning';
import { debugApi } from './debug';
import { predictionsApi } from './predictions';
import { checksApi } from './checks';
import { violationsApi } from './violations';
import { exploreApi } from './explore';
import { behaviourApi } from './behaviour';

/** What a shell can ask of an open corpus. Each method is `(engine, params, task)`, with plain data in and out. */
export const api = {
  ...corpusApi,
  ...reviewApi,
  ...reportApi,
  ...editsApi,
  ...changesApi,
  ...signaturesApi,
  ...pruningApi,
  ...debugApi,
  ...predictionsApi,
  ...checksApi,
  ...violationsApi,
  ...exploreApi,
  ...behaviourApi,
};
