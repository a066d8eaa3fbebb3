// Times a stroke and names its writer. Usage: node example.mjs FOLDER/ductus.mjs
import assert from "node:assert";
import { pathToFileURL } from "node:url";

const { default: load } = await import(pathToFileURL(process.argv[2]));
const board = new (await load()).Whiteboard();

function checked(answer) {
  if (answer.error) throw new Error(answer.error);
  return answer;
}

let state = 1;
const tremor = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;

// A made-up pen stroke. In a browser these channels come from pointer events.
function arc(tilt, size) {
  const along = (value) => Array.from({ length: 30 }, (_, i) => value(i / 29));
  tilt += 4 * tremor();
  return {
    x: along((u) => size * Math.cos(3 * u) + tremor()),
    y: along((u) => size * Math.sin(3 * u) + tremor()),
    t: along((u) => 400 * u),
    pressure: along((u) => 0.2 + (tilt / 100) * Math.sin(3 * u) + tremor() / 50),
    tilt_x: along((u) => tilt + u + tremor()),
    tilt_y: along((u) => 2 * u - tilt + tremor()),
  };
}

const scribbles = (tilt) => Array.from({ length: 20 }, (_, i) => arc(tilt, 40 + 2 * i));
checked(board.enroll("upright", scribbles(8)));
checked(board.enroll("slanted", scribbles(40)));

const stroke = arc(40, 55);
const { t } = checked(board.time(stroke));
const { writer } = checked(board.identify(stroke));
console.log(`${Math.round(t.at(-1))} ms, drawn by the ${writer} hand`);
assert(t.at(-1) > 100 && writer === "slanted");
board.delete();
