// A tense form, drawn on a line from the past through now to the future.

const X = { past: 52, present: 120, future: 200 };
const ASPECTS = ["simple", "continuous", "perfect", "perfect-continuous"];
const Y = 18;

/** The forms that have a timeline, in the order that teachers list them. */
export const FORMS = [...Object.keys(X).flatMap((time) => ASPECTS.map((aspect) => `${time}-${aspect}`)), "going-to"];

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const dot = (x) => shape("circle", { cx: x, cy: Y, r: 4.5 });
const wave = (x) => shape("path", { class: "event", d: `M${x} ${Y}q2.5-8 5 0${"t5 0".repeat(7)}` });
const arrow = (from, to) => shape("path", { d: `M${from} ${Y - 12}H${to}m-5-3.5l5 3.5l-5 3.5M${to} ${Y - 6}v12` });

export function timelineHeading() {
  const labels = Object.entries({ past: X.past, now: X.present, future: X.future });
  return shape("svg", { viewBox: "0 0 240 26", role: "img", "aria-label": "Timeline" }, ...labels.map(([text, x]) => shape("text", { x, y: 19 }, text)));
}

export function timeline(form) {
  const [time, ...aspect] = form.split("-");
  const x = X[time] ?? X.future;
  const [description, ...shapes] = {
    simple: ["an event", dot(x)],
    continuous: ["going on", wave(x - 20)],
    perfect: ["an event before a time", dot(x - 36), arrow(x - 36, x)],
    "perfect-continuous": ["going on up to a time", wave(x - 40), arrow(x - 40, x)],
    to: ["planned now, for a time", dot(x), arrow(X.present, x)],
  }[aspect.join("-")];
  const axis = shape("path", { class: "axis", d: `M0 ${Y}H240M${X.present} 0V30` });
  const label = `${description} in the ${time in X ? time : "future"}`;
  return shape("svg", { viewBox: "0 0 240 30", role: "img", "aria-label": label }, axis, ...shapes);
}
