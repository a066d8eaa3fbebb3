// Designs side by side, ranked by the server.

import { call, plot } from "./api.js";
import { byId, element, iconButton, latest, milliseconds, parseSvg, range, refill } from "./dom.js";

function verdict({ too_close_to_call: close, chance_faster_than_next: chance }) {
  if (chance === undefined) return "";
  if (close) return "Too close to the next to call";
  return `Beats the next for ${Math.min(99, Math.round(100 * chance))}% of people`;
}

function rangeBar({ duration_ms: ms, duration_interval_ms: [low, high] = [ms, ms] }, longest) {
  const share = (value) => `${(96 * value) / longest}%`;
  return element(
    "div",
    { class: "range" },
    element("span", { style: { left: share(low), width: share(high - low) } }),
    element("b", { style: { left: share(ms) } }),
  );
}

export class Comparison {
  #designs;
  #pace;
  #open;

  /** `pace()` gives the chosen pace, and `open(ink)` puts a design on the pad. */
  constructor(designs, pace, open) {
    this.#designs = designs;
    this.#pace = pace;
    this.#open = open;
  }

  add(ink) {
    const taken = (label) => this.#designs.some((design) => design.label === label);
    const name = String(ink.label ?? ink.name ?? ink.id ?? "drawing");
    let label = name;
    for (let number = 2; taken(label); number++) label = `${name} (${number})`;
    this.#designs.push({ ...ink, label });
    this.refresh();
  }

  refresh = latest(byId("designs"), async (signal) => {
    const designs = [...this.#designs];
    const asShape = { points: "shape", pace: this.#pace() ?? "medium" };
    const size = { width: 176, height: 176 };
    const [ranking, ...plots] = await Promise.all([
      designs.length > 1
        ? call("compare", designs, { pace: asShape.pace }, signal)
        : designs.length && call("time", designs, asShape, signal),
      ...designs.map(({ strokes }) => plot("speed", { strokes }, { ...asShape, ...size }, signal)),
    ]);
    const entries = (ranking || []).map((entry, i) => ({ ...entry, place: i + 1, design: designs.length > 1 ? entry.design : 0 }));
    const longest = Math.max(1, ...entries.map((e) => e.duration_interval_ms?.[1] ?? e.duration_ms));
    const card = (entry) => this.#card(entry, designs[entry.design], plots[entry.design], longest);
    refill(byId("designs"), entries.map(card));
  });

  #card(entry, design, svg, longest) {
    const remove = () => {
      this.#designs = this.#designs.filter((other) => other !== design);
      this.refresh();
    };
    const heading = element(
      "div",
      { class: "bar" },
      element("h3", { class: "clipped", title: design.label }, `${entry.place}. ${design.label}`),
      element("span", { class: "far" }),
      iconButton("✎", `Edit ${design.label}`, () => this.#open(design)),
      iconButton("✕", `Remove ${design.label}`, remove),
    );
    const interval = entry.duration_interval_ms;
    const details = element(
      "div",
      { class: "verdict" },
      heading,
      element("strong", {}, milliseconds(entry.duration_ms)),
      rangeBar(entry, longest),
      element("p", { class: "note" }, interval ? range(interval) : ""),
      element("p", { class: "note" }, verdict(entry)),
    );
    return element("li", {}, parseSvg(svg), details);
  }
}
