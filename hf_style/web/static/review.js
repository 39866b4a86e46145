// The result beside its changes, and stepping through them. The server holds every choice.

import { $, capitalised, count, element, json, marked, on, request } from "./dom.js";

const KEYS = { a: "accept", r: "reject", e: "retype", n: "next", p: "previous" };
let job = null;
let view = null;
let wantsEvery = false;
let turn = Promise.resolve();
export let hasUnsavedChoices = false;

export async function openReview(finished) {
  job = finished;
  wantsEvery = false;
  $("track-field").hidden = !job.can_track;
  $("download").textContent = `Download ${job.name}`;
  await show({});
  if (job !== finished) return;
  $(view.current ? "step" : "clean").focus({ preventScroll: true });
  $("result").scrollIntoView({ block: "nearest" });
}

export function closeReview() {
  job = null;
  hasUnsavedChoices = false;
  $("result").hidden = true;
}

export function setUpReview() {
  // One action at a time, so that quick keys decide successive sentences.
  const act = (id, type, action) => on(id, type, (event) => (turn = turn.catch(() => {}).then(() => action(event))));
  act("previous", "click", () => show({ current: view.current.previous ?? view.current.index }));
  act("next", "click", () => show({ current: view.current.next ?? view.current.index }));
  act("earlier", "click", () => show({ current: view.current?.index, part: view.part - 1 }));
  act("later", "click", () => show({ current: view.current?.index, part: view.part + 1 }));
  act("accept", "click", accept);
  act("reject", "click", () => decide({}));
  act("retype", "click", () => setRetyping(true));
  act("cancel-retype", "click", () => setRetyping(false));
  act("retype-form", "submit", () => decide({ candidate: selected(), text: $("retyped").value }));
  act("every", "change", () => {
    wantsEvery = $("every").checked;
    return show({ current: wantsEvery ? view.current.index : undefined });
  });
  act("changes", "click", async ({ target }) => {
    const sentence = target.closest("[data-change]");
    if (!sentence || !getSelection().isCollapsed) return;
    await show({ current: sentence.dataset.change });
    $("step").focus();
  });
  act("copy", "click", async () => {
    await navigator.clipboard.writeText(await (await request("GET", `jobs/${job.id}/text`)).text());
    $("copy").textContent = "Copied";
  });
  act("download", "click", async () => {
    const response = await request("GET", `jobs/${job.id}/file?track_changes=${$("track").checked}`);
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: job.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    hasUnsavedChoices = false;
  });
  $("step").addEventListener("keydown", pressed);
}

function pressed(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target === $("retyped")) {
    if (event.key === "Escape") setRetyping(false);
    if (event.key !== "Enter") return;
    $("retype-form").requestSubmit();
  } else if (KEYS[event.key.toLowerCase()]) {
    $(KEYS[event.key.toLowerCase()]).click();
  } else {
    return;
  }
  event.preventDefault();
}

/** The index of the selected candidate. There is none for the typed or the retyped sentence. */
function selected() {
  const { value } = $("candidates").querySelector(":checked");
  return /^\d/.test(value) ? Number(value) : undefined;
}

const withoutOld = (marks) => marks.filter(([kind]) => kind !== "old").map(([, text]) => text);
const selectedText = () => withoutOld(view.current.candidates[selected()] ?? view.current.marks).join("");

function accept() {
  const isRetyped = selected() === undefined && !view.current.unchanged;
  return decide(isRetyped ? { text: selectedText() } : { candidate: selected() });
}

async function decide(choice) {
  await request("PUT", `jobs/${job.id}/changes/${view.current.index}`, choice);
  hasUnsavedChoices = true;
  await show({ current: view.current.next ?? view.current.index });
}

function setRetyping(isOn) {
  $("retype-form").hidden = !isOn;
  $("decisions").hidden = isOn;
  $("candidates").disabled = isOn;
  $("retyped").value = selectedText();
  $(isOn ? "retyped" : "step").focus();
}

async function show(place) {
  const asked = job;
  const given = Object.entries({ ...place, every: wantsEvery }).filter(([, value]) => value !== undefined);
  const answer = await json("GET", `jobs/${job.id}/view?${new URLSearchParams(given)}`);
  if (job !== asked) return;
  view = answer;
  const focused = $("step").contains(document.activeElement) && document.activeElement;
  $("result").hidden = false;
  showStep(view.current);
  showPane($("changes"), marked);
  showPane($("clean"), withoutOld);
  showTotals();
  if (focused && (focused.disabled || !focused.checkVisibility())) $("step").focus({ preventScroll: true });
}

function showStep(current) {
  $("step").hidden = !current;
  if (!current) return;
  $("step-title").textContent = `${view.every ? "Change" : "Doubt"} ${current.step} of ${current.steps} · ${current.place}`;
  $("every").checked = view.every;
  $("every-field").hidden = !view.doubts;
  $("previous").disabled = current.previous === null;
  $("next").disabled = current.next === null;
  const confidence = current.confidence ? [`Confidence ${current.confidence.toFixed(2)}.`] : [];
  $("reasons").textContent = [...(current.declined ? ["Left as typed."] : []), ...current.reasons, ...confidence].join(" ");
  const choices = current.candidates.map((marks, index) => [String(index), marked(marks)]);
  let using = String(current.using);
  if (current.using === null) {
    using = current.unchanged ? "original" : "own";
    choices.unshift([using, marked(current.marks)]);
  }
  $("candidates").replaceChildren(
    ...choices.map(([value, nodes]) => {
      const radio = element("input", { type: "radio", name: "candidate", value, checked: value === using });
      radio.hidden = choices.length === 1;
      return element("label", {}, radio, element("span", {}, ...nodes));
    }),
  );
  const outcome = { original: "Kept as typed.", own: "Retyped." }[using] ?? "Accepted.";
  $("decision").textContent = current.decided ? outcome : "";
  $("retype-form").hidden = true;
  $("decisions").hidden = $("candidates").disabled = false;
}

function showPane(pane, nodesOf) {
  pane.replaceChildren();
  let parent = pane;
  for (const { row, change, doubt, marks } of view.pieces) {
    if (row) {
      pane.append((parent = element("div")));
      parent.dataset.row = row;
    }
    const span = element("span", {}, ...nodesOf(marks));
    if (change !== null) span.dataset.change = change;
    span.classList.toggle("doubt", doubt);
    span.classList.toggle("current", change === view.current?.index);
    parent.append(span);
  }
  pane.scrollTop = (pane.querySelector(".current")?.offsetTop ?? 0) - pane.clientHeight / 3;
}

function showTotals() {
  const within = view.rows === null ? "" : ` in ${count(view.rows, "row")}`;
  let doubts = view.doubts ? "every doubt decided" : "no doubts";
  if (view.undecided) doubts = `${view.undecided.toLocaleString("en")} of ${count(view.doubts, "doubt")} to decide`;
  const problems = view.problem_count ? `; ${count(view.problem_count, "row")} without text` : "";
  $("summary").textContent = `${view.edits ? count(view.edits, "edit") : "No edits"}${within}; ${doubts}${problems}`;
  $("copy").textContent = "Copy";
  $("parts").hidden = view.parts < 2;
  $("part").textContent = `Part ${view.part + 1} of ${view.parts}`;
  $("earlier").disabled = view.part === 0;
  $("later").disabled = view.part === view.parts - 1;
  const unread = Object.entries(view.unread).map(([kind, words]) => `${count(words, "word")} of ${kind}`);
  $("facts").textContent = [
    `Lowest confidence: ${view.confidence.toFixed(2)}.`,
    unread.length ? `Left alone: ${unread.join(", ")}.` : "",
    view.escaped ? `${count(view.escaped, "new cell")} will start with an apostrophe, so as not to run as a formula.` : "",
  ].join(" ");
  const [title, list] = $("problems").children;
  $("problems").hidden = !view.problem_count;
  title.textContent = `${count(view.problem_count, "row")} with no text to rewrite`;
  if (view.problems.length < view.problem_count) title.append(` (the first ${view.problems.length})`);
  list.replaceChildren(...view.problems.map((problem) => element("li", {}, capitalised(problem))));
}
