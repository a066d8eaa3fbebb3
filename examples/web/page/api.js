// The REST routes. All prediction and all plotting happen there.

export const info = await (await fetch("v1/info")).json();

/** `body` is a file, or anything to send as JSON. A parameter may be a list, or undefined. */
async function post(route, body, parameters, signal) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(parameters)) {
    for (const value of [values ?? []].flat()) query.append(name, value);
  }
  const bytes = body instanceof Blob ? body : new Blob([JSON.stringify(body)]);
  if (bytes.size > info.max_body_bytes) {
    throw new Error(`That is over ${info.max_body_bytes >> 20} MiB; use the command line for it.`);
  }
  const response = await fetch(`v1/${route}?${query}`, { method: "POST", body: bytes, signal }).catch(
    () => Promise.reject(new Error("The server does not answer. Is “ductus serve” still running?")),
  );
  if (response.ok) return response;
  throw Object.assign(new Error((await response.json()).error), { status: response.status });
}

/** Gives the answer's text, unless it is no longer wanted by the time that it is all here. */
async function ask(route, body, parameters, signal) {
  const text = await (await post(route, body, parameters, signal)).text();
  signal?.throwIfAborted();
  return text;
}

export const call = async (route, body, parameters = {}, signal = undefined) =>
  JSON.parse(await ask(route, body, parameters, signal));

export const plot = (kind, ink, parameters = {}, signal = undefined) =>
  ask("plot", ink, { kind, ...parameters }, signal);

export const forget = (profile) =>
  fetch(`v1/profiles/${profile}`, { method: "DELETE", keepalive: true });

/** The size of a plot that fills `node`. */
export const sizeOf = (node) => ({
  width: Math.max(160, node.clientWidth),
  height: Math.max(160, node.clientHeight),
});
