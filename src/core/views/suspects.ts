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

export interface RegionSuspects {
  symptoms: readonly string[];
  suspects: Suspect[];
  /** The symptoms of the regions that may have the same defect. */
  related: (readonly string[])[];
}

export interface FileCoverageView {
  file: string;
  lines: { line: number; covered: boolean }[];
  functions: { line: number; name: string; covered: boolean }[];
}

/** How to run the program on one execution's input. */
export interface Launch {
  /** With its placeholders filled in. Absent if the corpus does not say how it was captured. */
  command?: string[];
  cwd: string;
  inputFile: string;
  readsStandardInput: boolean;
  runsOnNode: boolean;
  /** The top suspect of the execution's region that it reaches. */
  breakpoint?: Suspect;
}
