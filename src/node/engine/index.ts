import { behaviourApi } from './behaviour';
import { changesApi } from './changes';
import { checksApi } from './checks';
import { corpusApi, pruningApi } from './corpus';
import { debugApi } from './debug';
import { editsApi } from './edits';
import { exploreApi } from './explore';
import { predictionsApi } from './predictions';
import { reportApi } from './report';
import { reviewApi } from './review';
import { signaturesApi } from './signatures';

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
  ...exploreApi,
  ...behaviourApi,
};
