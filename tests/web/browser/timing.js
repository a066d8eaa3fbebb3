import assert from "node:assert/strict";

import { hostile, pageTest } from "./harness.js";

/** A loop that starts and ends slowly. */
const loop = Array.from({ length: 81 }, (_, i) => {
  const turn = Math.PI * (1 - Math.cos((Math.PI * i) / 80));
  return {
    x: Math.round(110 + 62 * turn + 150 * Math.sin(turn)),
    y: Math.round(185 + 110 * Math.cos(turn)),
  };
});

const shownMs = async (visitor) => Number((await visitor.text("#duration")).replace(/\D/g, ""));

export function timingTests() {
  pageTest("a drawing is timed beside its recording, played and downloaded", async (visitor) => {
    await visitor.screenshot("start");
    await visitor.draw(loop, 12);
    assert.match(await visitor.text("#recorded"), /Recorded: 96\d ms/);
    assert.match(await visitor.text("#interval"), /80% of people take/);
    assert.equal(await visitor.count(".chart .predicted"), 2);
    assert.equal(await visitor.count(".chart .recorded"), 2);

    const ink = await visitor.ink();
    assert.deepEqual(ink.strokes.map(({ x }) => x.map(Math.round)), [loop.map(({ x }) => x)]);
    assert.equal(ink.strokes[0].pressure, undefined);
    assert.equal(Math.round(ink.duration_ms), await shownMs(visitor));
    const animation = await visitor.download("Download animation");
    assert.ok(await visitor.showsAsText(animation, `predicted, ${await shownMs(visitor)} ms`));

    await visitor.press("Add to comparison");
    await visitor.screenshot("timing");
    await visitor.press("Play");
    const drawnAt = (ms) =>
      visitor.page.locator("#timing-pad .plot svg").evaluate(async (svg, seconds) => {
        svg.pauseAnimations();
        svg.setCurrentTime(seconds);
        await new Promise(requestAnimationFrame);
        return parseFloat(getComputedStyle(svg.querySelector(".recorded path")).strokeDasharray);
      }, ms / 1000);
    assert.equal(await drawnAt(1000), 1000);
    assert.ok(Math.abs((await drawnAt(480)) - 500) < 20, "half of the loop at half time");
    await visitor.screenshot("playing");
  });

  pageTest("the keyboard sets the pace, edits strokes and ranks designs", async (visitor) => {
    const { page } = visitor;
    const type = async (target, key = "Enter") => {
      await target.press(key);
      await visitor.settled();
    };
    await type(visitor.button("d"));
    const before = await visitor.ink();
    await type(page.getByLabel("Medium"), "ArrowRight");
    assert.ok((await shownMs(visitor)) < before.duration_ms);

    await type(visitor.button("Reverse stroke 1"));
    assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Reverse stroke 1");
    await type(visitor.button("Draw stroke 1 later"));
    const [bowl, stem] = (await visitor.ink()).strokes;
    assert.deepEqual(bowl.y, before.strokes[1].y);
    assert.deepEqual(stem.y, [...before.strokes[0].y].reverse());

    await type(visitor.button("Add to comparison"));
    await type(visitor.button("Remove Z"));
    const names = await page.locator("#designs h3").allTextContents();
    assert.deepEqual(names.map((name) => name.slice(3)).sort(), ["d", "d (2)"]);
    const times = await page.locator("#designs strong").allTextContents();
    const [first, second] = times.map((text) => Number(text.replace(/\D/g, "")));
    assert.ok(first <= second && [first, second].includes(await shownMs(visitor)));

    await type(visitor.button("Undo"));
    await type(visitor.button("Undo"));
    assert.deepEqual((await visitor.ink()).strokes[0].y, before.strokes[0].y);
    await type(page.getByRole("tab", { name: "Timing" }), "ArrowRight");
    assert.ok(await page.locator("#writers").isVisible());
  });

  pageTest("files are opened or dropped, and their labels stay text", async (visitor) => {
    const { page } = visitor;
    await visitor.upload("a.json", JSON.stringify({ label: hostile, strokes: [{ x: [0, 90], y: [0, 9] }] }));
    await visitor.press("Add to comparison");
    assert.ok((await visitor.text("#designs")).includes(hostile));
    assert.ok((await visitor.text("#timing-pad .plot")).includes(hostile));
    assert.equal(await visitor.count("main script, main img"), 0);
    assert.ok(await visitor.showsAsText(await visitor.download("Download animation"), "<script>"));

    await visitor.upload(hostile, '{"strokes":[{"x":[0,1],"y":[0]}]}');
    assert.match(await visitor.text("#error"), /^<script>.*y has 1 values but x has 2/);

    const dataTransfer = await page.evaluateHandle(() => {
      const files = new DataTransfer();
      files.items.add(new File(['<svg><path d="M0 0h50M0 20h50M0 40h50"/></svg>'], "lines.svg"));
      return files;
    });
    await page.dispatchEvent("#timing-pad", "drop", { dataTransfer });
    await visitor.button("Reverse stroke 3").waitFor();
    assert.ok(await page.locator("#error").isHidden());
  });

  const tablet = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };
  pageTest(
    "two fingers on a tablet make simultaneous strokes",
    async (visitor) => {
      const fingers = (gap) => [-1, 1].map((side) => ({ id: side + 1, x: 380 + side * gap, y: 160 - (side * gap) / 3 }));
      await visitor.touch([250, 230, 180, 110, 60, 40].map(fingers));
      const { strokes } = await visitor.ink();
      assert.deepEqual(strokes.map(({ simultaneous }) => simultaneous), [undefined, true]);
      assert.deepEqual(strokes.map(({ x }) => Math.round(x.at(-1))), [340, 420]);
      await visitor.screenshot("timing-tablet");

      const width = () => visitor.page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(await width(), 820);
      await visitor.page.getByRole("tab", { name: "Writers" }).tap();
      await visitor.page.locator("#writers").waitFor(); // a tap becomes a click a little later
      await visitor.settled();
      await visitor.draw(loop);
      assert.equal(await width(), 820);
      assert.match(await visitor.text("#chosen"), /Stroke 1: cluster 0/);
      await visitor.screenshot("writers-tablet");
    },
    tablet,
  );

  pageTest(
    "a tap right after a flick is not lost",
    async (visitor) => {
      await visitor.touch([100, 160, 240, 340, 460].map((x) => [{ x, y: 160 }]));
      await visitor.page.getByRole("tab", { name: "Writers" }).tap();
      await visitor.page.locator("#writers").waitFor();
    },
    tablet,
  );
}
