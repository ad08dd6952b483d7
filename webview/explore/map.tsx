import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatCount } from '../../src/core/base/format';
import { insideLasso, type Point } from '../../src/protocol/explore';
import { paint, toCanvas, toMap, type Scene, type Viewport } from './paint';

const MOST_ZOOM = 100;
/** As shares of the canvas. */
const [REACH, STEP, LONG_STEP, CORNER_GAP] = [0.025, 0.02, 0.1, 0.01];
/** The map's edge is this far inside the canvas, so that no point is cut. */
const PADDING = 0.02;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** The viewport that shows a place of the map at a place of the canvas, as nearly as it can. */
function viewing([x, y]: Point, [atX, atY]: Point, wanted: number): Viewport {
  const zoom = clamp(wanted, 1 / (1 + 2 * PADDING), MOST_ZOOM);
  const corner = (value: number): number => clamp(value, -PADDING, 1 + PADDING - 1 / zoom);
  return { left: corner(x - atX / zoom), top: corner(y - atY / zoom), zoom };
}

function useCanvas(scene: Scene, viewport: Viewport) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [[width, height], setSize] = useState<number[]>([1, 1]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect: box }]) =>
      setSize([box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)))),
    );
    observer.observe(canvas.current!);
    return () => observer.disconnect();
  }, []);
  const image = useMemo(() => new ImageData(width, height), [width, height]);
  useLayoutEffect(() => {
    paint(image, scene, viewport);
    canvas.current!.getContext('2d')!.putImageData(image, 0, 0);
  }, [image, viewport, ...(Object.values(scene) as unknown[])]);
  return <canvas ref={canvas} width={width} height={height} aria-hidden="true" />;
}

export function PointMap(props: {
  scene: Scene;
  onSelect: (points: number[]) => void;
  onPoint: (point?: number) => void;
  onOpen: (point: number) => void;
}): VNode {
  const { x, y } = props.scene.map;
  const [viewport, setViewport] = useState(() => viewing([0, 0], [0, 0], 0));
  const [cursor, setCursor] = useState<Point>([0.5, 0.5]);
  const [lasso, setLasso] = useState<Point[]>([]);
  const drag = useRef<{ grabbed?: Point } | undefined>(undefined);
  const canvas = useCanvas(props.scene, viewport);

  function nearest(place: Point): number | undefined {
    const [px, py] = toMap(viewport, place);
    let [best, least] = [-1, (REACH / viewport.zoom) ** 2];
    for (let at = 0; at < x.length; at++) {
      const squared = (x[at] - px) ** 2 + (y[at] - py) ** 2;
      if (squared < least) [best, least] = [at, squared];
    }
    return best < 0 ? undefined : best;
  }
  function finish(path: Point[], place: Point): void {
    setLasso([]);
    if (path.length > 2) return props.onSelect(insideLasso(props.scene.map, path));
    const point = nearest(place);
    if (point !== undefined) props.onOpen(point);
  }
  const zoomAt = (place: Point, factor: number): void =>
    setViewport((now) => viewing(toMap(now, place), place, now.zoom * factor));
  function placeOf({ currentTarget, clientX, clientY }: MouseEvent): Point {
    const box = (currentTarget as Element).getBoundingClientRect();
    return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  }

  function onPointerDown(event: PointerEvent): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const place = toMap(viewport, placeOf(event));
    drag.current = event.shiftKey || event.button !== 0 ? { grabbed: place } : {};
    setLasso(drag.current.grabbed ? [] : [place]);
  }
  function onPointerMove(event: PointerEvent): void {
    const place = placeOf(event);
    setCursor(place);
    if (!drag.current) return props.onPoint(nearest(place));
    if (drag.current.grabbed) return setViewport(viewing(drag.current.grabbed, place, viewport.zoom));
    const [lastX, lastY] = toCanvas(viewport, lasso.at(-1) ?? [-1, -1]);
    if (Math.hypot(place[0] - lastX, place[1] - lastY) > CORNER_GAP) setLasso([...lasso, toMap(viewport, place)]);
  }
  function onPointerUp(event: PointerEvent): void {
    if (drag.current && !drag.current.grabbed) finish(lasso, placeOf(event));
    drag.current = undefined;
  }
  function moveCursor([dx, dy]: Point, step: number): void {
    const wanted: Point = [cursor[0] + dx * step, cursor[1] + dy * step];
    const place: Point = [clamp(wanted[0], 0, 1), clamp(wanted[1], 0, 1)];
    // At the edge, the map moves instead.
    if (String(place) !== String(wanted)) setViewport(viewing(toMap(viewport, wanted), place, viewport.zoom));
    setCursor(place);
    props.onPoint(nearest(place));
  }
  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const here = toMap(viewport, cursor);
    const actions: Record<string, () => void> = {
      ' ': () => setLasso([...lasso, here]),
      Enter: () => finish([...lasso, here], cursor),
      Escape: () => setLasso([]),
      '+': () => zoomAt(cursor, 1.5),
      '=': () => zoomAt(cursor, 1.5),
      '-': () => zoomAt(cursor, 1 / 1.5),
      0: () => zoomAt(cursor, 0),
    };
    const action = ARROWS[key] ? () => moveCursor(ARROWS[key], shiftKey ? LONG_STEP : STEP) : actions[key];
    if (!action || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    action();
  }
  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    zoomAt(placeOf(event), Math.exp(-event.deltaY / 400));
  }

  const outline = lasso.length > 0 ? [...lasso.map((corner) => toCanvas(viewport, corner)), cursor] : [];
  return (
    <>
      <div
        class="map"
        role="application"
        tabIndex={0}
        aria-label={`Map of ${formatCount(x.length)} executions`}
        aria-describedby="map-help"
        {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown, onWheel }}
      >
        {canvas}
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={outline.join(' ')} />
          <path class="cursor" d={`M0 ${cursor[1]}H1M${cursor[0]} 0V1`} />
        </svg>
      </div>
      <p id="map-help" class="muted">
        Drag to lasso, Shift-drag to pan, scroll to zoom. Keys: arrows move, Space sets a corner, Enter selects or
        opens, Escape cancels, + and - zoom.
      </p>
    </>
  );
}
