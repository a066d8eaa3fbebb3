// People, their shared canvas, and the profile that the server learns from them.

import { call, forget } from "./api.js";

export class Team {
  /** Each has a `name` and the `strokes` of their own sheet. */
  people;
  shared = { strokes: [] };
  /** From a shared stroke to its true writer's name, or to null for a stranger. */
  corrections = new Map();
  #profile;

  constructor(people = []) {
    this.people = people;
  }

  /** Call it after a change to the people, their sheets or the corrections. */
  forgetProfile() {
    this.#profile?.then(forget).catch(() => {});
    this.#profile = undefined;
  }

  remove(person) {
    this.people = this.people.filter((other) => other !== person);
    for (const [stroke, name] of this.corrections) {
      if (name === person.name) this.corrections.delete(stroke);
    }
    this.forgetProfile();
  }

  #labelled() {
    const own = this.people.flatMap(({ name, strokes }) => strokes.map((s) => [s, name]));
    return [...own, ...this.corrections]
      .filter(([, writer]) => writer !== null)
      .map(([stroke, writer]) => ({ ...stroke, writer, simultaneous: false }));
  }

  async #identify(signal, mayRetry = true) {
    this.#profile ??= call("enroll", { strokes: this.#labelled() }).then(({ profile }) => profile);
    try {
      return await call("identify", this.shared, { profile: await this.#profile }, signal);
    } catch (error) {
      if (signal.aborted) throw error;
      this.forgetProfile();
      // The server may have restarted, or have needed the room.
      if (error.status === 404 && mayRetry) return this.#identify(signal, false);
      throw error;
    }
  }

  /** The shared canvas, with each stroke's writer, or its cluster if nobody is enrolled. */
  async judge(signal) {
    const enrolled = this.#labelled().length > 0;
    const [ink] = await (enrolled ? this.#identify(signal) : call("cluster", this.shared, {}, signal));
    for (const [i, stroke] of this.shared.strokes.entries()) {
      if (!this.corrections.has(stroke)) continue;
      const writer = this.corrections.get(stroke);
      Object.assign(ink.strokes[i], { predicted_writer: writer, corrected: true });
      if (writer !== null) ink.strokes[i].writer = writer;
    }
    return ink;
  }
}
