/** A place in the source that may hold a region's defect. */
export interface Suspect {
  /** As the profile names it. */
  file: string;
  line: number;
  /** Its function. Empty where the profile has none. */
  name: string;
  /** From 0 to 1: how well covering it separates the region from passing executions. */
  score: number;
}
