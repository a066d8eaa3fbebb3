// Changes to an ink. Each returns a new one, so that undo is a list of inks.

/** An edited design was never performed, so its recording no longer applies. */
function redesigned(ink, strokes) {
  const shapes = strokes.map(({ x, y, simultaneous }, i) =>
    simultaneous && i > 0 ? { x, y, simultaneous } : { x, y },
  );
  return { ...ink, points: "shape", strokes: shapes };
}

export function reversed(ink, index) {
  const stroke = ink.strokes[index];
  const turned = { ...stroke, x: stroke.x.toReversed(), y: stroke.y.toReversed() };
  return redesigned(ink, ink.strokes.with(index, turned));
}

/** Swaps a stroke with the one after it. Fingers that were down together stay so. */
export function swapped(ink, index) {
  const [first, second] = ink.strokes.slice(index);
  const together = second.simultaneous;
  const strokes = ink.strokes
    .with(index, { ...second, simultaneous: together && first.simultaneous })
    .with(index + 1, { ...first, simultaneous: together });
  return redesigned(ink, strokes);
}

export function without(ink, index) {
  const strokes = ink.strokes.toSpliced(index, 1);
  if (strokes[index] && !ink.strokes[index].simultaneous) {
    strokes[index] = { ...strokes[index], simultaneous: false };
  }
  return redesigned(ink, strokes);
}

/** The ink as it was before anything predicted its times. */
export function asRecorded(ink) {
  const strokes = ink.strokes.map((stroke) => {
    if (stroke.estimated !== true) return stroke;
    const { estimated, recorded_t, ...rest } = stroke;
    return { ...rest, t: recorded_t };
  });
  return { ...ink, strokes };
}

/** In milliseconds; undefined unless every stroke has recorded times. */
export function recordedDuration(timedInk) {
  const times = timedInk.strokes
    .filter(({ x }) => x.length)
    .map(({ recorded_t = [] }) => recorded_t.filter((t) => t !== null));
  if (!times.every(({ length }) => length)) return undefined;
  const all = times.flat();
  return all.reduce((a, b) => Math.max(a, b)) - all.reduce((a, b) => Math.min(a, b));
}
