import { learningStrategies } from './learning';
import { wysiwytStrategies } from './wysiwyt';

export const classifierStrategies = { ...learningStrategies, ...wysiwytStrategies };
