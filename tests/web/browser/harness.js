import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { it } from "node:test";

import { chromium } from "playwright-core";

const server = spawn(process.env.DUCTUS, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
process.on("exit", () => server.kill());
const address = String(await once(server.stdout, "data")).trim();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});

export async function stop() {
  await browser.close();
  server.kill();
}

export const hostile = `<script>alert(1)</script><img src=x onerror="alert(2)">`;

/** The page, as a person uses it. */
class Visitor {
  constructor(page, input) {
    this.page = page;
    this.input = input;
  }

  /** The browser holds pointer events until a frame, so the page may not be busy with them yet. */
  async settled() {
    await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
    await this.page.waitForFunction(
      () => document.querySelector("[aria-busy=false]") && !document.querySelector("[aria-busy=true]"),
    );
  }

  text = (selector) => this.page.locator(selector).first().textContent();
  count = (selector) => this.page.locator(selector).count();
  button = (name) => this.page.getByRole("button", { name, exact: true });

  async press(name) {
    await this.button(name).click();
    await this.settled();
  }

  async download(name = "Download JSON") {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return readFile(await file.path(), "utf8");
  }

  ink = async () => JSON.parse(await this.download());

  async upload(name, text) {
    const answered = this.page.waitForResponse(/convert/);
    await this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await answered;
    await this.page.waitForFunction(() => document.getElementById("file").value === "");
    await this.settled();
  }

  /** From the pad's pixels to the window's. */
  async onPad(points) {
    const corner = await this.page.locator(".live:visible").boundingBox();
    return points.map(({ x, y, ...rest }) => ({ x: corner.x + x, y: corner.y + y, ...rest }));
  }

  /**
   * Draws with the mouse, or a pen if the points have `pointerType`, `force`, `tiltX` and `tiltY`.
   * Reports are `stepMs` apart by their stamps, but are sent at once, so the browser coalesces them.
   */
  async draw(points, stepMs = 8) {
    const start = Date.now() / 1000;
    const placed = await this.onPad(points);
    const send = (type, point, i) =>
      this.input.send("Input.dispatchMouseEvent", {
        type,
        button: "left",
        buttons: type === "mouseReleased" ? 0 : 1,
        timestamp: start + (i * stepMs) / 1000,
        ...point,
      });
    await Promise.all([
      ...placed.map((point, i) => send(i ? "mouseMoved" : "mousePressed", point, i)),
      send("mouseReleased", placed.at(-1), placed.length),
    ]);
    await this.settled();
  }

  /** Moves fingers through `frames`, each a list of their places, stamped 8 ms apart. */
  async touch(frames) {
    const start = Date.now() / 1000;
    for (const [i, fingers] of [...frames, []].entries()) {
      await this.input.send("Input.dispatchTouchEvent", {
        type: i === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd",
        touchPoints: await this.onPad(fingers),
        timestamp: start + i * 0.008,
      });
    }
    await this.settled();
  }

  /** Whether `svg` is well formed, holds no markup of the user's, and shows `text`. */
  showsAsText = (svg, text) =>
    this.page.evaluate(
      ([source, wanted]) => {
        const parsed = new DOMParser().parseFromString(source, "image/svg+xml");
        const strange = parsed.querySelector("parsererror, script, img");
        return !strange && parsed.documentElement.textContent.includes(wanted);
      },
      [svg, text],
    );

  async screenshot(name) {
    const folder = process.env.SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  }
}

/** A test on a fresh page. It also fails on a script error, a dialog or a request to elsewhere. */
export function pageTest(name, body, options = {}) {
  it(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`dialog ${dialog.message()}`) && dialog.dismiss());
    page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on("request", (request) => request.url().includes(address.slice(0, -1)) || faults.push(request.url()));
    try {
      await page.goto(address);
      const visitor = new Visitor(page, await page.context().newCDPSession(page));
      await visitor.settled();
      await body(visitor);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}
