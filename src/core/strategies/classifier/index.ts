import { learningStrategies } from './learning';
import { subsetStrategies } from './subsets';
import { wysiwytStrategies } from './wysiwyt';

export const classifierStrategies = { ...learningStrategies, ...wysiwytStrategies, ...subsetStrategies };
