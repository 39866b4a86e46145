// What every part of the page shares. Users' text only ever becomes text nodes.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Marks are pairs of a kind (kept, old or new) and a text. */
export function marked(marks) {
  return marks.map(([kind, text]) => (kind === "kept" ? text : element(kind === "old" ? "del" : "ins", {}, text)));
}

export async function request(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/api/${path}`, { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new Error("The page can't reach hf-style. Is it still running in its terminal?");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(typeof detail === "string" ? detail : "hf-style failed. Its terminal has the details.");
}

export const json = async (...args) => (await request(...args)).json();

export function say(message) {
  $("message").textContent = message;
  $("message").hidden = !message;
  if (message) $("message").scrollIntoView({ block: "nearest" });
}

/** Handle an event, and show the user whatever goes wrong. */
export function on(id, type, handler) {
  $(id).addEventListener(type, async (event) => {
    if (type === "submit") event.preventDefault();
    say("");
    try {
      await handler(event);
    } catch (error) {
      say(error.message);
    }
  });
}
