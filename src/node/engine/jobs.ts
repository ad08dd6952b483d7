import { captureJobs } from './api/capture';
import { importJobs } from '../import/jobs';
import { weightLogJobs } from '../checks/weight-logs';
/** Work that needs no open corpus, since it makes one. Each job is `(params, task)`, with plain data in and out. */
export const jobs = { ...captureJobs, ...importJobs, ...weightLogJobs };
