// The Writers view.

import { info, plot } from "./api.js";
import { byId, download, element, iconButton, latest, refill, showError } from "./dom.js";
import { Pad } from "./pad.js";
import { syntheticSample } from "./synthetic.js";
import { Team } from "./team.js";

const view = byId("writers");
const pad = new Pad(byId("writers-pad"));
const ownTeam = new Team();

let team = ownTeam; // or the sample's
let sheet = team.shared; // or a person
let shown; // the sheet's ink, with its writers
let replaying = new AbortController();

const isPicking = () => byId("pick").getAttribute("aria-pressed") === "true";
const chosenStroke = () => (sheet === team.shared ? sheet.strokes[byId("chosen").value] : undefined);

function personButton(name, index, properties, ...more) {
  const background = info.writer_colors[index % info.writer_colors.length] ?? "";
  const swatch = element("span", { class: "swatch", style: { background } });
  const label = element("span", { class: "clipped" }, name);
  return element("button", { class: "person", ...properties }, swatch, label, ...more);
}

function personItem(person, index) {
  const { name, strokes } = person;
  const count = strokes.length < 20 ? `${strokes.length} of 20` : `${strokes.length} strokes`;
  const properties = { "aria-pressed": sheet === person, onclick: () => turnTo(person) };
  const remove = () => {
    team.remove(person);
    turnTo(sheet === person ? team.shared : sheet);
  };
  return element(
    "li",
    {},
    personButton(name, index, properties, element("span", { class: "note far" }, count)),
    iconButton("✕", `Forget ${name}`, remove),
  );
}

function correct(name) {
  team.corrections.set(chosenStroke(), name);
  team.forgetProfile();
  refresh();
}

function showControls() {
  const sharing = sheet === team.shared;
  byId("sheet-name").textContent = sharing ? "Shared canvas" : `Enrolling ${sheet.name}`;
  byId("sheet-hint").textContent = sharing
    ? "Enrol a few people and draw here together, or replay a sample."
    : "Write and doodle as you usually would.";
  byId("share").setAttribute("aria-pressed", sharing);
  byId("synthetic").hidden = byId("leave").hidden = team === ownTeam;
  for (const id of ["undo-stroke", "clear-sheet", "save-sheet"]) {
    byId(id).disabled = !sheet.strokes.length;
  }
  byId("correction").disabled = !sharing || !sheet.strokes.length;
  refill(byId("people"), team.people.map(personItem));
  refill(byId("labels"), [
    ...team.people.map(({ name }, i) => personButton(name, i, { onclick: () => correct(name) })),
    personButton("Stranger", -1, { onclick: () => correct(null) }),
  ]);
}

function describe({ predicted_writer: writer, confidence, cluster, corrected }) {
  if (corrected) return `${writer ?? "a stranger"} (corrected)`;
  if (writer === undefined) return cluster === null ? "unknown" : `cluster ${cluster}`;
  return writer === null ? "a stranger" : `${writer}, ${Math.round(100 * confidence)}% sure`;
}

function showStrokes(strokes) {
  const list = byId("chosen");
  const kept = list.length === strokes.length ? list.selectedIndex : strokes.length - 1;
  list.replaceChildren(...strokes.map((s, i) => new Option(`Stroke ${i + 1}: ${describe(s)}`, i)));
  list.selectedIndex = kept;
  pad.highlight(chosenStroke());
}

const refresh = latest(view, async (signal) => {
  showControls();
  const { name, strokes } = sheet;
  const layout = { ...pad.frame(strokes), writer: team.people.map((person) => person.name) };
  const judged = strokes.length && sheet === team.shared;
  // The strokes can be saved even if the server never answers.
  shown = { writer: name, strokes };
  const ink = judged ? await team.judge(signal) : shown;
  shown = ink;
  pad.show(strokes.length ? await plot("writers", ink, layout, signal) : "");
  showStrokes(judged ? ink.strokes : []);
});

function turnTo(next) {
  replaying.abort();
  byId("pick").setAttribute("aria-pressed", false);
  sheet = next;
  showError();
  return refresh();
}

function changeSheet(strokes) {
  sheet.strokes = strokes;
  if (sheet !== team.shared) team.forgetProfile();
  turnTo(sheet);
}

function joinTeam(next) {
  team.forgetProfile();
  team = next;
  return turnTo(team.shared);
}

function describeDevice(stroke) {
  const missing = [!stroke.pressure && "pressure", !stroke.tilt_x && "tilt"].filter(Boolean);
  byId("device").textContent = missing.length
    ? `This device gives no ${missing.join(" or ")}, so writers are much harder to tell apart.`
    : "This pen gives pressure and tilt.";
}

function pickNear(x, y) {
  const distance = (stroke) =>
    stroke.x.reduce((least, sx, i) => Math.min(least, Math.hypot(sx - x, stroke.y[i] - y)), Infinity);
  const distances = sheet.strokes.map(distance);
  byId("chosen").selectedIndex = distances.indexOf(Math.min(...distances));
  byId("pick").setAttribute("aria-pressed", false);
  pad.highlight(chosenStroke());
}

async function replay() {
  const { people, page } = syntheticSample(byId("writers-pad").clientWidth);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  joinTeam(new Team(people));
  if (still) return changeSheet(page);
  const { signal } = (replaying = new AbortController());
  for (const stroke of page) {
    await pad.replay(stroke, 4, signal);
    if (signal.aborted) return;
    sheet.strokes = [...sheet.strokes, stroke];
    await refresh();
  }
}

pad.onLand = (x, y) => {
  replaying.abort();
  if (!isPicking()) return true;
  pickNear(x, y);
  return false;
};
pad.onStrokes = (strokes) => {
  describeDevice(strokes[0]);
  changeSheet([...sheet.strokes, ...strokes]);
};

byId("add-person").onsubmit = (event) => {
  event.preventDefault();
  const name = byId("name").value.trim();
  if (!name) return;
  if (team !== ownTeam) joinTeam(ownTeam);
  if (!team.people.some((person) => person.name === name)) team.people.push({ name, strokes: [] });
  byId("name").value = "";
  turnTo(team.people.find((person) => person.name === name));
};
byId("undo-stroke").onclick = () => {
  if (team.corrections.delete(sheet.strokes.at(-1))) team.forgetProfile();
  changeSheet(sheet.strokes.slice(0, -1));
};
byId("clear-sheet").onclick = () => changeSheet([]);
byId("save-sheet").onclick = () => {
  const ink = team === ownTeam ? shown : { synthetic: true, ...shown };
  download(`${sheet.name ?? "canvas"}.json`, "application/json", `${JSON.stringify(ink)}\n`);
};
byId("share").onclick = () => turnTo(team.shared);
byId("replay").onclick = replay;
byId("leave").onclick = () => joinTeam(ownTeam);
byId("pick").onclick = () => byId("pick").setAttribute("aria-pressed", !isPicking());
byId("chosen").onchange = () => pad.highlight(chosenStroke());

// A profile is biometric data, so the server keeps it no longer than the page needs it.
addEventListener("pagehide", () => team.forgetProfile());
new ResizeObserver(() => view.hidden || refresh()).observe(byId("writers-pad"));
