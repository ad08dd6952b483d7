import { paletteColour, type Point } from '../../src/protocol/explore';
import type { MapColours, MapView } from '../../src/protocol/types';
import type { Theme } from '../shared/theme';

const GREY = '#8a8a8a99';

export interface Scene {
  map: MapView;
  colours: MapColours;
  /** Drawn larger. */
  marked: Uint8Array;
  theme: Theme;
}

/** The part of the map that shows: its top left corner, and how many times it is magnified. */
export interface Viewport {
  left: number;
  top: number;
  zoom: number;
}

/** From a share of the canvas to the map's coordinates. */
export const toMap = ({ left, top, zoom }: Viewport, [x, y]: Point): Point => [left + x / zoom, top + y / zoom];

export const toCanvas = ({ left, top, zoom }: Viewport, [x, y]: Point): Point => [(x - left) * zoom, (y - top) * zoom];

export const inkOf = (colour: MapColours['legend'][number]['colour'], theme: Theme): string =>
  typeof colour === 'number' ? paletteColour(colour) : theme[colour];

/** CSS colours as pixels. */
function pixelsOf(inks: string[]): Uint32Array {
  const strip = new OffscreenCanvas(inks.length, 1).getContext('2d', { willReadFrequently: true })!;
  inks.forEach((ink, at) => {
    strip.fillStyle = ink;
    strip.fillRect(at, 0, 1, 1);
  });
  return new Uint32Array(strip.getImageData(0, 0, inks.length, 1).data.buffer);
}

/** The offsets of a disc's or a ring's pixels from its centre. */
function stampOf(radius: number, isRing: boolean, width: number): Int32Array {
  const offsets = [];
  const reach = Math.floor(radius);
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const distance = Math.hypot(dx, dy);
      if (distance <= radius && !(isRing && distance < radius * 0.62)) offsets.push(dy * width + dx);
    }
  }
  return Int32Array.from(offsets);
}

/** Writes pixels itself: 20,000 arcs take a canvas several frames where it has no graphics card. */
export function paint(image: ImageData, { map, colours, marked, theme }: Scene, { left, top, zoom }: Viewport): void {
  const { width, height } = image;
  const { legend, entries } = colours;
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  const inks = pixelsOf([GREY, theme.text, ...legend.map(({ colour }) => inkOf(colour, theme))]);
  const small = devicePixelRatio * Math.min(3.2, Math.max(1.2, (110 * zoom) / Math.sqrt(entries.length)));
  const radii = [small, small + 0.6 * devicePixelRatio, small + 2 * devicePixelRatio];
  const margin = Math.ceil(radii[2] + devicePixelRatio);
  // Grey points go under coloured ones, and marked ones on top.
  radii.forEach((radius, layer) => {
    const [disc, ring] = [stampOf(radius, false, width), stampOf(radius + devicePixelRatio, true, width)];
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at];
      if (layer !== (marked[at] ? 2 : entry < 0 ? 0 : 1)) continue;
      const x = Math.round((map.x[at] - left) * zoom * width);
      const y = Math.round((map.y[at] - top) * zoom * height);
      if (x < margin || y < margin || x >= width - margin || y >= height - margin) continue;
      const ink = inks[entry < 0 ? marked[at] : entry + 2];
      const stamp = entry >= 0 && legend[entry].estimated ? ring : disc;
      for (let i = 0; i < stamp.length; i++) pixels[y * width + x + stamp[i]] = ink;
    }
  });
}
