// A surface that records strokes from Pointer Events, over a plot from the server.

import { sizeOf } from "./api.js";
import { element, parseSvg } from "./dom.js";

const svgElement = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
const rounded = (value, steps) => Math.round(value * steps) / steps;
const pathOf = ({ x, y }) => `M${x[0]} ${y[0]}${x.map((_, i) => `L${x[i]} ${y[i]}`).join("")}`;

/** Pointer Events give a device without sensors a pressure of 0 or 0.5, and no tilt. */
function withoutIdleChannels({ pressure, tilt_x, tilt_y, ...stroke }) {
  if (pressure.some((value) => value !== 0 && value !== 0.5)) stroke.pressure = pressure;
  if (tilt_x.some(Boolean) || tilt_y.some(Boolean)) Object.assign(stroke, { tilt_x, tilt_y });
  return stroke;
}

export class Pad {
  #root;
  #plot = element("div", { class: "plot" });
  #live = svgElement("svg");
  #halo = svgElement("path");
  #scale = 1;
  /** The strokes of the gesture under way, in the order in which they began. */
  #contacts = [];

  /** Is told where a pointer lands, in the ink's units. It returns false to record nothing. */
  onLand = () => true;
  /** Gets a gesture's strokes once the last pointer has lifted. */
  onStrokes = () => {};

  constructor(root) {
    this.#root = root;
    this.#live.setAttribute("class", "live");
    this.#live.setAttribute("aria-hidden", "true");
    this.#halo.setAttribute("class", "halo");
    root.prepend(this.#live, this.#plot);
    root.addEventListener("pointerdown", (event) => this.#land(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#lift(event));
    root.addEventListener("pointercancel", (event) => this.#drop((c) => c.id === event.pointerId));
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    // Despite `touch-action`, Chromium takes a quick stroke for a fling, which swallows the next tap.
    root.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }

  /** The parameters of a plot that lies exactly under the strokes, which shrink if they must. */
  frame(strokes) {
    const { width, height } = sizeOf(this.#root);
    const most = (values) => values.reduce((a, b) => Math.max(a, b), 0);
    const reach = ({ x, y }) => Math.max(most(x) / width, most(y) / height);
    if (!this.#contacts.length) this.#scale = Math.max(1, most(strokes.map(reach)));
    const view = [0, 0, width * this.#scale, height * this.#scale];
    this.#live.setAttribute("viewBox", view.join(" "));
    return { width, height, view: view.join(",") };
  }

  /** Shows a plot, or nothing, in place of the strokes that have been handed over. */
  show(svg) {
    this.#plot.replaceChildren(...(svg ? [parseSvg(svg)] : []));
    this.#live.replaceChildren(...this.#contacts.map(({ path }) => path));
  }

  /** Marks one stroke, or none. */
  highlight(stroke) {
    if (!stroke) return this.#halo.remove();
    this.#halo.setAttribute("d", pathOf(stroke));
    this.#live.prepend(this.#halo);
  }

  /** Draws a recorded stroke as if by hand, `speed` times as fast. */
  async replay(stroke, speed, signal) {
    const path = this.#live.appendChild(svgElement("path"));
    const start = performance.now();
    for (let count = 1; count < stroke.t.length && !signal.aborted; ) {
      await new Promise(requestAnimationFrame);
      const now = stroke.t[0] + (performance.now() - start) * speed;
      while (stroke.t[count] <= now) count++;
      path.setAttribute("d", pathOf({ x: stroke.x.slice(0, count), y: stroke.y }));
    }
  }

  #place(event) {
    const { left, top } = this.#live.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map((v) => rounded(v * this.#scale, 100));
  }

  #land(event) {
    // A touch beside a pen is the hand that holds it.
    const penIsDown = this.#contacts.some(({ type }) => type === "pen");
    if (event.button !== 0 || (penIsDown && event.pointerType === "touch")) return;
    if (event.pointerType === "pen") this.#drop(({ type }) => type === "touch");
    if (!this.onLand(...this.#place(event))) return;
    this.#root.setPointerCapture(event.pointerId);
    const stroke = { x: [], y: [], t: [], pressure: [], tilt_x: [], tilt_y: [] };
    if (this.#contacts.length) stroke.simultaneous = true;
    const path = this.#live.appendChild(svgElement("path"));
    this.#contacts.push({ id: event.pointerId, type: event.pointerType, down: true, stroke, path });
    this.#record(event, [event]);
  }

  /** A browser sends one event a frame, and keeps the device's own reports inside it. */
  #move(event) {
    const reports = event.getCoalescedEvents?.() ?? [];
    this.#record(event, reports.length ? reports : [event]);
  }

  #contactOf(event) {
    return this.#contacts.find(({ id, down }) => down && id === event.pointerId);
  }

  #record(event, reports) {
    const contact = this.#contactOf(event);
    if (!contact) return;
    for (const report of reports) {
      const [x, y] = this.#place(report);
      const [t, pressure] = [rounded(report.timeStamp, 1e3), rounded(report.pressure, 1e4)];
      const point = { x, y, t, pressure, tilt_x: report.tiltX, tilt_y: report.tiltY };
      for (const [channel, value] of Object.entries(point)) contact.stroke[channel].push(value);
    }
    contact.path.setAttribute("d", pathOf(contact.stroke));
  }

  #lift(event) {
    const contact = this.#contactOf(event);
    if (!contact) return;
    contact.down = false;
    this.#handOver();
  }

  #drop(isUnwanted) {
    for (const { path } of this.#contacts.filter(isUnwanted)) path.remove();
    this.#contacts = this.#contacts.filter((contact) => !isUnwanted(contact));
    this.#handOver();
  }

  #handOver() {
    if (!this.#contacts.length || this.#contacts.some(({ down }) => down)) return;
    const strokes = this.#contacts.splice(0).map(({ stroke }) => withoutIdleChannels(stroke));
    delete strokes[0].simultaneous;
    this.onStrokes(strokes);
  }
}
