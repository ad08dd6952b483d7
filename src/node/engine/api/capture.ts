import { capture } from '../../capture/capture';

export const captureJobs = { capture };
