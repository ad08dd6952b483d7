import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartConfiguration,
  type ChartType,
} from 'chart.js';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useTheme, type Theme } from './theme';

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Filler, Legend, Tooltip);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.locale = 'en-US';

/** Stripes: the fill of whatever is estimated. What is confirmed is solid. */
export function hatched(colour: string): CanvasPattern {
  const tile = new OffscreenCanvas(6, 6).getContext('2d')!;
  tile.strokeStyle = colour;
  tile.stroke(new Path2D('M0 6L6 0M-1 1L1 -1M5 7L7 5'));
  return tile.createPattern(tile.canvas, 'repeat')!;
}

interface ChartProps<T extends ChartType> {
  /** What the chart shows, in words, for those who cannot see it. */
  label: string;
  height: number;
  /** Called at every render. The type and the plugins are taken once for each theme. */
  config: (theme: Theme) => ChartConfiguration<T>;
}

/** A chart.js chart that follows the editor's theme. */
export function ThemedChart<T extends ChartType>({ label, height, config }: ChartProps<T>): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<T> | undefined>(undefined);
  const theme = useTheme();
  useEffect(() => {
    Chart.defaults.color = theme.text;
    Chart.defaults.borderColor = theme.grid;
    Chart.defaults.font.family = theme.font;
    return () => {
      chart.current?.destroy();
      chart.current = undefined;
    };
  }, [theme]);
  useEffect(() => {
    const wanted = config(theme);
    if (chart.current) Object.assign(chart.current, { data: wanted.data, options: wanted.options }).update();
    else chart.current = new Chart(canvas.current!, wanted);
  });
  return (
    <div class="chart" style={{ height: `${height}px` }}>
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
}
