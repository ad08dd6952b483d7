import type { IndicatorsView } from '../checks/training/indicators';

export interface IndicatorsPage extends IndicatorsView {
  title: string;
}

/** What the page of indicator graphs may ask of the extension. */
export interface IndicatorsHost {
  page(): Promise<IndicatorsPage>;
}

export interface IndicatorsPageView {
  show(page: IndicatorsPage): void;
}
