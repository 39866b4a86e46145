// What to rewrite: the typed text, or a file in its place.

import { $, json, on, say } from "./dom.js";

let catalogue;
let file = null; // its name, and its content as base64
let inspection = Promise.resolve();

export async function source() {
  await inspection.catch(() => {}); // the rewrite reports the same fault
  if (!file) return { text: $("text").value };
  const order = { ...file, encoding: $("encoding").value };
  if ($("column-field").hidden) return order;
  if (!$("column").value) {
    $("column").focus();
    throw new Error("Choose the column to rewrite.");
  }
  return { ...order, column: $("column").value };
}

export function setUpSource(offered) {
  catalogue = offered;
  $("accepted").textContent = `${catalogue.suffixes.join(" ")}, up to ${catalogue.max_bytes / 1e6} MB`;
  $("file").accept = catalogue.suffixes.join(",");
  on("open-file", "click", () => $("file").click());
  on("file", "change", () => (inspection = attach($("file").files[0])));
  on("encoding", "change", () => (inspection = inspect()));
  on("remove-file", "click", () => {
    show(null);
    $("text").focus();
  });
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") (inspection = attach(event.dataTransfer.files[0])).catch((error) => say(error.message));
    });
  }
}

function show(attached) {
  file = attached;
  $("attached").hidden = !file;
  $("typed").hidden = $("all-forms").disabled = $("compare").disabled = Boolean(file);
  $("file-name").textContent = file?.name ?? "";
  $("encoding").value = "utf-8";
}

async function attach(chosen) {
  if (!chosen) return;
  $("file").value = ""; // so that the same file can be chosen again
  if (chosen.size > catalogue.max_bytes) {
    throw new Error(`${chosen.name} is over ${catalogue.max_bytes / 1e6} MB. Split it.`);
  }
  const url = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${chosen.name} can't be read.`));
    reader.readAsDataURL(chosen);
  });
  show({ name: chosen.name, content: url.split(",")[1] ?? "" });
  $("encoding-field").hidden = catalogue.binary_suffixes.some((end) => file.name.toLowerCase().endsWith(end));
  await inspect();
}

async function inspect() {
  $("column-field").hidden = true;
  const asked = file;
  const names = await json("POST", "columns", { ...file, encoding: $("encoding").value });
  if (!names || file !== asked) return;
  $("column").replaceChildren(new Option("choose one", ""), ...names.map((name) => new Option(name, name)));
  $("column").value = names.length === 1 ? names[0] : (names.find((name) => /^\s*text\s*$/i.test(name)) ?? "");
  $("column-field").hidden = false;
}
