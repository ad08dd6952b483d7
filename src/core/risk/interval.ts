/** An estimate with its 90% interval. */
export interface Interval {
  estimate: number;
  low: number;
  high: number;
}
