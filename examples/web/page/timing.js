// The Timing view.

import { call, plot, sizeOf } from "./api.js";
import { Comparison } from "./comparison.js";
import { byId, download, element, iconButton, latest, milliseconds } from "./dom.js";
import { parseSvg, range, refill, showError } from "./dom.js";
import { asRecorded, recordedDuration, reversed, swapped, without } from "./edits.js";
import { Pad } from "./pad.js";
import { letterD, letterZ, samples } from "./samples.js";

const mostListedStrokes = 40;
const blank = { ink: { strokes: [] }, drawn: true };
const view = byId("timing");
const pad = new Pad(byId("timing-pad"));

/** Every state so far. Ink that was `drawn` here is in the pad's pixels; any other is fitted. */
const history = [{ ink: samples[0], drawn: false }];
const current = () => history.at(-1);
let playing = false;

const pace = () => byId("pace").querySelector(":checked").value || undefined;
// A recording's spacing already says how fast it was drawn, so a pace needs the shape alone.
const hints = () => (pace() ? { pace: pace(), points: "shape" } : {});
const comparison = new Comparison([letterD, letterZ], pace, (ink) => change(ink, false));

function change(ink, drawn = current().drawn) {
  history.push({ ink, drawn: drawn || !ink.strokes.length });
  update();
}

function strokeItem({ simultaneous }, i, { length }) {
  const edit = (how, index) => () => change(how(current().ink, index));
  const name = `stroke ${i + 1}`;
  return element(
    "li",
    {},
    element("span", {}, `${simultaneous ? "Finger" : "Stroke"} ${i + 1}`),
    iconButton("⇄", `Reverse ${name}`, edit(reversed, i)),
    iconButton("←", `Draw ${name} earlier`, edit(swapped, i - 1), i === 0),
    iconButton("→", `Draw ${name} later`, edit(swapped, i), i === length - 1),
    iconButton("✕", `Delete ${name}`, edit(without, i)),
  );
}

function showControls() {
  const { ink } = current();
  const { length } = ink.strokes;
  const tooMany = [element("li", {}, element("span", {}, `${length} strokes`))];
  refill(byId("strokes"), length > mostListedStrokes ? tooMany : ink.strokes.map(strokeItem));
  for (const button of view.querySelectorAll("[data-needs-ink]")) button.disabled = !length;
  for (const [i, button] of [...byId("samples").children].entries()) {
    button.setAttribute("aria-pressed", samples[i] === ink);
  }
  byId("undo").disabled = history.length < 2;
  byId("play").textContent = playing ? "Stop" : "Play";
}

function showResults([timed] = [], padPlot = "", ...charts) {
  const interval = timed?.duration_interval_ms;
  const recorded = timed && recordedDuration(timed);
  byId("duration").textContent = timed ? milliseconds(timed.duration_ms) : "–";
  byId("interval").textContent = interval ? `80% of people take ${range(interval)}.` : "";
  byId("recorded").textContent = recorded ? `Recorded: ${milliseconds(recorded)}.` : "";
  pad.show(padPlot);
  for (const [i, id] of ["velocity", "cumulative"].entries()) {
    byId(id).replaceChildren(...(charts[i] ? [parseSvg(charts[i])] : []));
  }
}

const refresh = latest(view, async (signal) => {
  showControls();
  const { ink, drawn } = current();
  const frame = pad.frame(drawn ? ink.strokes : []);
  if (!ink.strokes.length) return showResults();
  const draw = (kind, layout) => plot(kind, ink, { ...hints(), ...layout }, signal);
  try {
    const results = await Promise.all([
      call("time", ink, hints(), signal),
      draw(playing ? "animation" : "speed", { ...frame, view: drawn ? frame.view : undefined }),
      draw("velocity", sizeOf(byId("velocity"))),
      draw("cumulative", sizeOf(byId("cumulative"))),
    ]);
    showResults(...results);
  } catch (error) {
    if (!signal.aborted) showResults();
    throw error;
  }
});

function update({ play = false } = {}) {
  playing = play;
  showError();
  refresh();
}

async function open(files) {
  const inks = [];
  for (const file of files) {
    const read = await call("convert", file).catch((error) => showError(`${file.name}: ${error.message}`));
    if (!read) return;
    for (const ink of read) inks.push({ label: file.name, ...asRecorded(ink) });
  }
  if (!inks.some(({ strokes }) => strokes.length)) return showError("That file holds no ink.");
  const list = byId("opened");
  list.replaceChildren();
  for (const [i, { label }] of inks.entries()) list.add(new Option(`${i + 1}: ${label}`));
  list.hidden = inks.length < 2;
  list.onchange = () => change(inks[list.selectedIndex], false);
  list.onchange();
}

async function save(extension, type, make) {
  const { ink } = current();
  try {
    download(`${ink.label ?? "drawing"}.${extension}`, type, await make(ink));
  } catch (error) {
    showError(error.message);
  }
}

pad.onLand = () => {
  if (!current().drawn) change(blank.ink);
  return true;
};
pad.onStrokes = (strokes) => {
  const { ink } = current();
  change(ink.strokes.length ? { ...ink, strokes: [...ink.strokes, ...strokes] } : { strokes });
};

byId("samples").append(
  ...samples.map((ink) => element("button", { onclick: () => change(ink, false) }, ink.label)),
);
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  await open([...target.files]);
  target.value = "";
};
byId("undo").onclick = () => {
  history.pop();
  update();
};
byId("clear").onclick = () => change(blank.ink);
byId("play").onclick = () => update({ play: !playing });
byId("keep").onclick = () => comparison.add(current().ink);
byId("pace").onchange = () => {
  update({ play: playing });
  comparison.refresh();
};
byId("save-json").onclick = () =>
  save("json", "application/json", async (ink) => `${JSON.stringify((await call("time", ink, hints()))[0])}\n`);
byId("save-animation").onclick = () =>
  save("svg", "image/svg+xml", (ink) => plot("animation", ink, hints()));

// A file that misses the pad must not replace the page, and the drawing with it.
addEventListener("dragover", (event) => {
  event.preventDefault();
  view.classList.add("dropping");
});
addEventListener("dragleave", () => view.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  view.classList.remove("dropping");
  if (!event.dataTransfer.files.length) return;
  byId("timing-tab").click();
  open([...event.dataTransfer.files]);
});

new ResizeObserver(() => view.hidden || refresh()).observe(byId("timing-pad"));
comparison.refresh();
