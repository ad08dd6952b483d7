/**
 * The numbers that shape the default strategy, whose method is in docs/method.md. Each feature family's priors are in
 * its own row. A trial is one verdict on an execution that was chosen by its features.
 */
export const TUNING = {
  features: {
    /** A feature of over this share of the executions is dropped: it tells few apart, and takes much memory. */
    commonest: 0.6,
    /** A feature of n executions weighs n / (n + this) in its group, since a very rare one is often an accident. */
    halfWeightHolders: 2,
    /** A feature's prior is its group's × weight / (the group's weights + this), which tames a small group. */
    unmetFeatures: 5,
  },
  evidence: {
    /** How many trials an unsure verdict counts as. It must be a multiple of a half. */
    unsureTrials: 0.5,
  },
  moves: {
    /** What variance is worth when pursuit removes it, against the hunt's 1: a new symptom can also be debugged. */
    pursuitWorth: 0.1,
    /** The survey's share of the cost is this / (1 + (untried / `halfDry`)²), plus the part for stray failures. */
    drySurveyShare: 0.3,
    /** The share of the features that is untried when the survey has half of `drySurveyShare`. */
    halfDry: 0.05,
    /** The survey's share gains this × stray failures / (failures + `priorExplained`). */
    straySurveyShare: 0.5,
    /** Failures with a trigger that are assumed at the start, so that one early stray failure says little. */
    priorExplained: 10,
  },
  hunt: {
    /** After n trials a feature keeps this / (this + n) of its prior, since a few triggers show only now and then. */
    unreliability: 0.2,
    /** An execution's price is (cost / mean cost) ^ this. A large one more often meets a trigger's whole condition. */
    costPower: 0.8,
  },
  survey: {
    /** Each execution is drawn as if it had this much more chance to fail, so that the model is checked everywhere. */
    leastSuspected: 0.1,
    /** The survey takes at most this share off the model's forecast. */
    mostLowering: 0.5,
  },
  rates: {
    /** The beta prior on the failure rate under a trigger that nearly always shows its symptom. */
    sure: { failures: 12, passes: 0.5 },
    /** The beta prior under a trigger that is only one part of a condition. */
    partial: { failures: 1, passes: 1.5 },
    /** The prior chance that a trigger is of the sure sort. */
    sureShare: 0.5,
    /** The beta prior on a symptom's rate where it has no trigger. For most symptoms that is 0. */
    stray: { failures: 0.05, passes: 1 },
  },
  triggers: {
    /** How many triggers a symptom is expected to have. A feature's prior odds of being one are this × its prior. */
    expectedTriggers: 3,
    /** With n symptoms seen just once, the odds of any trigger are divided by max(1, n - this). */
    usualLoneSymptoms: 5,
    /** A failure is accounted for when the chances of its candidate triggers add up to this. */
    accountedChance: 0.5,
    /** From this sum on, no part of the failure counts as stray. */
    certainChance: 0.99,
    /** A candidate whose log odds are this far below the best one's is not counted. */
    negligibleLogOdds: 10,
    /** A candidate is kept if its chance is above this + `leastChanceIfCommon` × its share of the executions. */
    leastChance: 0.002,
    /** See `leastChance`. A common feature takes long to carry over to the corpus. */
    leastChanceIfCommon: 0.05,
    /** The candidates that are kept for one trigger. */
    mostCandidates: 40,
    /** After this many failures in a row that no feature accounts for, the rest are taken to be stray too. */
    patience: 12,
    /** Passes over a symptom's failures. A lone one looks stray while many others are still unaccounted for. */
    rounds: 2,
  },
  spread: {
    /** A verdict with chance p to fail removes covariance² / (p(1 - p) + this) of variance, since reviewers err. */
    verdictNoise: 0.01,
    /** A trigger that only n picked failures suggest is believed n / (n + this). */
    halfTrusted: 8,
  },
  strays: {
    /** An execution's oddness is the sum, over its features, of prior / holders ^ this. */
    rarityPower: 0.75,
    /** This / the number of executions is added to each oddness, whose logarithm is taken. */
    leastOddness: 0.01,
    /** The share of passing executions that a reviewer fails by mistake, with some known symptom. */
    slipRate: 0.002,
    /** Each of a symptom's n stray failures is real with odds of (n - 1 + this) to the slips that are expected. */
    firstStray: 0.1,
  },
  unseen: {
    /** A feature's risk grows with its holders up to this many. Commoner defects tend to be milder. */
    mostReach: 10,
    /** All features together hold (symptoms seen + `symptoms`) / (share tried + `tried`) symptoms. */
    priorHunt: { symptoms: 0.5, tried: 0.1 },
    /** Multiplies the symptoms expected in the untried features, since those left are the hardest to find. */
    elusiveness: 1.5,
    /** The mean loss of a symptom includes an assumed one, of default severity, in this share of the executions. */
    priorFailureShare: 0.005,
    /** The mean square of a symptom's loss, over the square of its mean. */
    lossSpread: 5,
    /** Symptoms that follow no feature fail at a rate of `failures` / (trials so far + `trials`). */
    priorBlind: { failures: 0.5, trials: 10 },
  },
  regions: {
    /** An execution with less chance than this adds to a region's size, but is not named as a member. */
    likelyChance: 0.1,
    /** The chance that a symptom shows in an execution that has no trigger of it, when a region is chosen for that. */
    untriggeredChance: 0.02,
  },
  doubts: {
    /** A verdict is doubted when this many agree for each that differs as it does. */
    agreeing: 4,
    /** The same, for an unsure verdict. */
    agreeingIfUnsure: 2,
    /** A verdict is held against a trigger, or taken to be stray, only from this chance on. */
    doubtedChance: 0.5,
  },
  reasons: {
    /** How many triggers, and how many untried features, are highlighted. More no longer lead the eye. */
    mostHighlighted: { triggers: 2, unusual: 3 },
    /** The chance of its symptom that the first trigger must give to be highlighted, and that the others must. */
    leastHighlighted: { first: 0.02, others: 0.25 },
    /** An untried feature is highlighted if it is worth this share of the execution's best. */
    notableShare: 0.25,
    /** After this many trials, a feature is no longer given as the reason for a hunt. */
    wornTrials: 5,
  },
} as const;
