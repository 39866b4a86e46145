// Start the page, and run one rewrite at a time.

import { $, json, on } from "./dom.js";
import { closeReview, hasUnsavedChoices, openReview, setUpReview } from "./review.js";
import { options, setUpSettings } from "./settings.js";
import { setUpSource, source } from "./source.js";
import { showForms, showModels } from "./table.js";

let job = null;
let runs = 0; // so that an earlier run knows that it has been replaced

/** Take the last result away, here and on the server. */
function clear() {
  if (job) fetch(`/api/jobs/${job.id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  job = null;
  runs += 1;
  closeReview();
  $("table").hidden = $("running").hidden = true;
}

async function run(work) {
  if (hasUnsavedChoices && !confirm("Your choices haven't been downloaded. Start again without them?")) return;
  clear();
  const number = runs;
  const isCurrent = () => runs === number;
  $("progress").removeAttribute("value");
  $("running").hidden = false;
  try {
    await work(isCurrent);
  } catch (error) {
    if (isCurrent()) throw error;
  } finally {
    if (isCurrent()) $("running").hidden = true;
  }
}

async function rewrite(isCurrent) {
  const order = { ...(await source()), to: $("style").value, model: $("model").value, options: options() };
  const started = await json("POST", "jobs", order);
  if (!isCurrent()) return json("DELETE", `jobs/${started.id}`);
  job = started;
  while (isCurrent()) {
    const { done, progress } = await json("GET", `jobs/${started.id}`);
    if (done && isCurrent()) {
      $("running").hidden = true;
      return openReview(started);
    }
    if (progress) $("progress").value = progress;
  }
}

const catalogue = await json("GET", "catalogue");
setUpSource(catalogue);
setUpSettings(catalogue);
setUpReview();
on("order", "submit", () => run(rewrite));
on("all-forms", "click", () => run(showForms));
on("compare", "click", () => run(showModels));
on("stop", "click", clear);
on("print", "click", () => print());
$("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("order").requestSubmit();
});
addEventListener("beforeunload", (event) => hasUnsavedChoices && event.preventDefault());
addEventListener("pagehide", clear);
