/** Okabe and Ito's colours come first, since colour-blind readers can tell them apart. They show on light and dark. */
const FIRST = ['#0f8ad4', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9'];
const GOLDEN_ANGLE = 137.5;

export const paletteColour = (position: number): string =>
  FIRST[position] ?? `hsl(${(position * GOLDEN_ANGLE + 170) % 360}, 65%, ${[45, 62, 54][position % 3]}%)`;
