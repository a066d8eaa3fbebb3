// Users' text reaches the page only as text nodes and attribute values, through `element`.

export const byId = (id) => document.getElementById(id);

/** `properties` are attributes, except for event handlers (`onclick`) and a `style` object. */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") Object.assign(node.style, value);
    else if (name.startsWith("on") || name === "disabled") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export function iconButton(symbol, label, onclick, disabled = false) {
  const properties = { class: "icon", title: label, "aria-label": label, onclick, disabled };
  return element("button", properties, symbol);
}

/** Replaces a list's children, and keeps the keyboard's place among its buttons. */
export function refill(list, children) {
  const place = [...list.querySelectorAll("button")].indexOf(document.activeElement);
  list.replaceChildren(...children);
  if (place < 0) return;
  const buttons = [...list.querySelectorAll("button")];
  const enabled = (button) => !button.disabled;
  (buttons.slice(place).find(enabled) ?? buttons.findLast(enabled))?.focus();
}

export function parseSvg(text) {
  return document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function showError(message = "") {
  byId("error").textContent = message;
  byId("error").hidden = !message;
}

/**
 * Wraps `task(signal)` so that each call cancels the one before, and a failure is shown.
 * `region` is marked busy meanwhile.
 */
export function latest(region, task) {
  let running;
  return async () => {
    running?.abort();
    const mine = (running = new AbortController());
    region.setAttribute("aria-busy", "true");
    try {
      await task(mine.signal);
    } catch (error) {
      if (!mine.signal.aborted) showError(error.message);
    }
    if (running === mine) region.setAttribute("aria-busy", "false");
  };
}

export const milliseconds = (value) => `${Math.round(value).toLocaleString("en")} ms`;

export const range = ([low, high]) =>
  `${Math.round(low).toLocaleString("en")} to ${milliseconds(high)}`;
