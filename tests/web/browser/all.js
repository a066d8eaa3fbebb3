// One process, so that one server and one browser serve every test.

import { after, describe } from "node:test";

import { stop } from "./harness.js";
import { timingTests } from "./timing.js";
import { writersTests } from "./writers.js";

describe("the page", () => {
  after(stop);
  timingTests();
  writersTests();
});
