// Made-up handwriting, for people who have no pen. Each hand has habits of its own.

const hands = [
  { name: "Synthetic A", size: 17, width: 15, slant: 0.35, ms: 150, force: 0.35, tilt: [30, -10] },
  { name: "Synthetic B", size: 21, width: 21, slant: 0, ms: 250, force: 0.7, tilt: [10, 22] },
  { name: "Synthetic C", size: 14, width: 19, slant: -0.25, ms: 190, force: 0.5, tilt: [-24, 4] },
];
const stranger = { size: 24, width: 13, slant: 0.6, ms: 80, force: 0.15, tilt: [-8, -42] };

/** Like e, l, u, n and g: the height, and how far the pen swings back at the top. */
const letters = [[1, 0.34], [2.3, 0.46], [1, 0.16], [1, -0.1], [1, -0.1], [1, 0.16], [-1.3, 0.4]];

function randomNumbers(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

function word(hand, [left, baseline], start, random) {
  const vary = (amount) => amount * (random() + random() - 1);
  const stroke = { x: [], y: [], t: [], pressure: [], tilt_x: [], tilt_y: [] };
  const force = hand.force * (1 + vary(0.15));
  const tilt = hand.tilt.map((degrees) => degrees + vary(5));
  const count = 3 + Math.floor(random() * 4);
  for (let letter = 0; letter < count; letter++) {
    const [tall, swing] = letters[Math.floor(random() * letters.length)];
    const height = hand.size * tall * (1 + vary(0.15));
    const steps = Math.round((hand.ms * Math.sqrt(Math.abs(tall)) * (1 + vary(0.2))) / 6);
    for (let step = 0; step < steps; step++) {
      const phase = (2 * Math.PI * step) / steps;
      const along = letter + step / steps;
      const rise = (height * (1 - Math.cos(phase))) / 2;
      const swell = Math.sqrt(Math.sin((Math.PI * (along + 0.1)) / (count + 0.2)));
      stroke.x.push(left + hand.width * (along + swing * Math.sin(phase)) + hand.slant * rise);
      stroke.y.push(baseline - rise);
      stroke.t.push(start + 6 * stroke.t.length);
      stroke.pressure.push(force * swell * (1 - 0.12 * Math.sin(phase) + vary(0.02)));
      stroke.tilt_x.push(tilt[0] - 0.4 * along + vary(0.5));
      stroke.tilt_y.push(tilt[1] + 0.05 * rise + vary(0.5));
    }
  }
  for (const values of Object.values(stroke)) {
    for (const i of values.keys()) values[i] = Math.round(values[i] * 1000) / 1000;
  }
  return stroke;
}

/** Lines of words, by each of `turns` in order. */
function write(turns, width, lineHeight, random) {
  let [x, y, clock] = [36, 84, 0];
  return turns.map((hand) => {
    if (x > 36 && x + 7 * hand.width > width - 16) [x, y] = [36, y + lineHeight];
    const stroke = word(hand, [x, y], clock, random);
    [x, clock] = [stroke.x.at(-1) + 22, stroke.t.at(-1) + 300];
    return stroke;
  });
}

/** Three enrolled people, and a page that they share with a stranger. */
export function syntheticSample(width) {
  const random = randomNumbers(2024);
  const repeat = (hand, count) => Array(count).fill(hand);
  const people = hands.map((hand) => ({
    name: hand.name,
    strokes: write(repeat(hand, 40), width, 74, random),
  }));
  const [a, b, c] = hands;
  const turns = [[a, 6], [b, 4], [c, 5], [stranger, 3], [a, 3], [b, 3], [c, 3], [a, 2]];
  return { people, page: write(turns.flatMap((turn) => repeat(...turn)), width, 108, random) };
}
