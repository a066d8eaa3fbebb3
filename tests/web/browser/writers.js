import assert from "node:assert/strict";

import { hostile, pageTest } from "./harness.js";

const light = { force: 0.25, tiltX: 35, tiltY: -15, size: 10 };
const heavy = { force: 0.8, tiltX: -20, tiltY: 30, size: 22 };

/** The `n`th of a hand's curls, no two alike. */
const curl = ({ force, tiltX, tiltY, size }, n) =>
  Array.from({ length: 14 + (n % 5) }, (_, i) => ({
    pointerType: "pen",
    x: 60 + 85 * (n % 8) + 2 * i + size * Math.sin(n + i / 2),
    y: 80 + 90 * Math.floor(n / 8) + size * Math.cos(n + i / 2),
    force: force + 0.06 * Math.sin(i / 3 + n),
    tiltX: tiltX + ((i + n) % 4),
    tiltY: tiltY + (n % 3),
  }));

const colorOf = (visitor, n) =>
  visitor.page.locator("#writers-pad .plot g > path").nth(n).getAttribute("stroke");

export function writersTests() {
  pageTest("people enrol with a pen, share the canvas and correct a label", async (visitor) => {
    const { page } = visitor;
    await page.getByRole("tab", { name: "Writers" }).click();
    for (const [name, hand] of [["Ann", light], [hostile, heavy]]) {
      await page.getByLabel("Name").fill(name);
      await visitor.press("Add");
      for (let n = 0; n < 10; n++) await visitor.draw(curl(hand, n));
    }
    assert.equal(await visitor.text("#device"), "This pen gives pressure and tilt.");
    await visitor.screenshot("enrolling");

    await visitor.press("Shared canvas");
    await visitor.draw(curl(heavy, 4));
    await visitor.draw(curl(light, 6));
    const { strokes } = await visitor.ink();
    assert.deepEqual(strokes.map((stroke) => stroke.predicted_writer), [hostile, "Ann"]);
    const sent = curl(heavy, 4);
    assert.deepEqual(strokes[0].tilt_x, sent.map(({ tiltX }) => tiltX));
    assert.ok(sent.every(({ force }, i) => Math.abs(force - strokes[0].pressure[i]) < 0.001));
    assert.deepEqual([await colorOf(visitor, 0), await colorOf(visitor, 1)], ["#d55e00", "#0072b2"]);
    assert.ok((await visitor.text("#writers-pad .plot")).includes(hostile));
    assert.ok((await visitor.text("#people")).includes(hostile));
    assert.equal(await visitor.count("main script, main img"), 0);

    await visitor.press("Pick");
    await visitor.draw(sent.slice(0, 1));
    await visitor.press("Ann");
    assert.equal(await visitor.text("#chosen :checked"), "Stroke 1: Ann (corrected)");
    assert.equal(await colorOf(visitor, 0), "#0072b2");

    await visitor.draw(curl(light, 9).map(({ x, y }) => ({ x, y })));
    assert.match(await visitor.text("#device"), /gives no pressure or tilt/);
    assert.ok(await page.locator("#error").isHidden());
  });

  pageTest("a sheet can be saved when the server does not answer", async (visitor) => {
    await visitor.page.getByRole("tab", { name: "Writers" }).click();
    await visitor.draw(curl(light, 0));
    await visitor.page.route("**/v1/**", (request) => request.abort());
    await visitor.draw(curl(light, 1));
    assert.match(await visitor.text("#error"), /does not answer/);
    assert.equal((await visitor.ink()).strokes.length, 2);
  });

  pageTest("the sample replays, labelled as synthetic, with a stranger in grey", async (visitor) => {
    const { page } = visitor;
    await page.getByRole("tab", { name: "Writers" }).click();
    await visitor.screenshot("writers-start");
    await visitor.press("Replay a sample");
    await page.locator("#chosen option").nth(1).waitFor({ state: "attached" });
    await page.emulateMedia({ reducedMotion: "reduce" });
    await visitor.press("Replay a sample");
    assert.match(await page.locator("#synthetic:visible").textContent(), /Synthetic/);
    await visitor.screenshot("writers");

    const { synthetic, strokes } = await visitor.ink();
    assert.ok(synthetic);
    const initials = strokes.map((stroke) => stroke.predicted_writer?.at(-1) ?? "?");
    const truth = "AAAAAABBBBCCCCC???AAABBBCCCAA";
    assert.ok(initials.filter((initial, i) => initial === truth[i]).length >= 27, initials.join(""));
    assert.equal(await colorOf(visitor, initials.indexOf("?")), "#9aa0a8");

    await visitor.press("Leave the sample");
    assert.equal(await visitor.count("#people li"), 0);
  });
}
