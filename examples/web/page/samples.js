const load = async (name) => (await fetch(name)).json();

/** A stroke through `place(u)`, for u from 0 to 1. */
function curve(count, place) {
  const points = Array.from({ length: count }, (_, i) => place(i / (count - 1)));
  const [x, y] = [0, 1].map((axis) => points.map((point) => Math.round(point[axis] * 10) / 10));
  return { x, y };
}

const around = (radius, turns) => [
  radius * Math.sin(2 * Math.PI * turns),
  -radius * Math.cos(2 * Math.PI * turns),
];

const shape = (label, ...strokes) => ({ label, points: "shape", strokes });

export const [letterD, letterZ, pigtail] = await Promise.all(
  ["letter_d.json", "letter_z.json", "pigtail.json"].map(load),
);

export const samples = [
  pigtail,
  letterD,
  letterZ,
  shape("star", curve(6, (u) => around(80, 0.6 + 2 * u))),
  shape("pinch", curve(2, (u) => [65 * u, 140 - 55 * u]), {
    ...curve(2, (u) => [170 - 65 * u, 55 * u]),
    simultaneous: true,
  }),
];
