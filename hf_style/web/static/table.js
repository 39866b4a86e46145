// A short text in every style of an attribute, or from every model, as a table to print.

import { $, capitalised, element, json, marked } from "./dom.js";
import { attribute, models, options } from "./settings.js";
import { FORMS, timeline, timelineHeading } from "./timeline.js";

const spelt = (style) => style.replaceAll("-", " ");

export async function showForms() {
  const { styles } = attribute();
  const hasTimeline = FORMS.every((form) => form in styles);
  const model = (style) => (styles[style].includes($("model").value) ? $("model").value : styles[style][0]);
  const runs = (hasTimeline ? FORMS : Object.keys(styles)).map((style) => [model(style), style]);
  const bold = (marks) =>
    marks.filter(([kind]) => kind !== "old").map(([kind, text]) => (kind === "new" ? element("b", {}, text) : text));
  await showTable(runs, "Form", (row) => capitalised(spelt(row.style)), bold, hasTimeline);
}

export async function showModels() {
  await showTable(models().map((model) => [model, $("style").value]), "Model", (row) => row.model, marked, false);
}

async function showTable(runs, heading, nameOf, nodesOf, hasTimeline) {
  const text = $("text").value;
  const { rows, detected } = await json("POST", "side-by-side", { text, runs, options: options() });
  const [head, body] = $("table").querySelectorAll("thead, tbody");
  const drawing = (tag, draw) => (hasTimeline ? [element(tag, { className: "timeline" }, draw())] : []);
  const headings = [heading, "Sentence"].map((name) => element("th", { scope: "col" }, name));
  head.replaceChildren(element("tr", {}, ...headings, ...drawing("th", timelineHeading)));
  body.replaceChildren(
    ...rows.map((row, index) =>
      element(
        "tr",
        { className: hasTimeline && index % 4 === 0 ? "first" : "" },
        element("th", { scope: "row" }, nameOf(row)),
        element("td", { className: "sentence" }, ...nodesOf(row.marks), ...row.notes.map((note) => element("small", {}, note))),
        ...drawing("td", () => timeline(row.style)),
      ),
    ),
  );
  const found = Object.keys(detected).map(spelt);
  $("table-title").textContent = text;
  $("detected").textContent = found.length ? `As typed: ${found.join(", ")}.` : "";
  $("legend").hidden = !hasTimeline;
  $("table").hidden = false;
  $("table").focus();
}
