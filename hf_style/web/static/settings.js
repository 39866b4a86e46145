// The attribute, style, model and options. All of them come from the server's catalogue.

import { $, capitalised, element, on } from "./dom.js";

let catalogue;

export const attribute = () => catalogue.attributes[$("attribute").selectedIndex];
export const models = () => attribute().styles[$("style").value];

export function options() {
  const values = {};
  for (const option of [...catalogue.options, ...attribute().options]) {
    const input = $(`option-${option.name}`);
    if (!input.checkValidity()) {
      $("more").open ||= $("more").contains(input);
      input.focus();
      throw new Error(`${option.label}: ${input.validationMessage}`);
    }
    const text = input.value.trim();
    if (option.type === "bool") values[option.name] = input.checked;
    else if (!text) continue;
    else if (option.type === "list") values[option.name] = text.split(/\s*\n\s*/);
    else values[option.name] = option.type === "str" ? text : Number(text);
  }
  return values;
}

export function setUpSettings(offered) {
  catalogue = offered;
  $("attribute").append(...catalogue.attributes.map(({ name }) => new Option(capitalised(name), name)));
  $("common-options").append(...catalogue.options.map(control));
  on("attribute", "change", showAttribute);
  on("style", "change", showModels);
  showAttribute();
}

function showAttribute() {
  const styles = Object.keys(attribute().styles);
  fill($("style"), styles);
  fill($("option-source"), ["", ...styles]);
  $("attribute-options").replaceChildren(...attribute().options.map(control));
  const isExample = catalogue.attributes.some(({ example }) => example === $("text").value);
  if ((isExample || !$("text").value) && attribute().example) $("text").value = attribute().example;
  showModels();
}

function showModels() {
  fill($("model"), models());
  $("model-field").hidden = $("compare").hidden = models().length < 2;
}

function fill(select, values) {
  select.replaceChildren(...values.map((value) => new Option(value || "not given", value)));
}

function control(option) {
  let input;
  if (option.type === "bool") {
    input = element("input", { type: "checkbox", checked: Boolean(option.default) });
  } else if (option.choices.length || option.name === "source") {
    fill((input = element("select")), option.default ? option.choices : ["", ...option.choices]);
    input.value = option.default ?? "";
  } else if (option.type === "list") {
    input = element("textarea", { rows: 1, placeholder: "one a line", value: (option.default ?? []).join("\n") });
  } else if (option.type === "str") {
    input = element("input", { type: "text", value: option.default ?? "" });
  } else {
    const [min, max] = option.range ?? ["", ""];
    const step = option.type === "int" ? 1 : "any";
    input = element("input", { type: "number", min, max, step, value: option.default ?? "", placeholder: "default" });
  }
  input.id = `option-${option.name}`;
  input.setAttribute("aria-describedby", `${input.id}-help`);
  const label = element("label", { htmlFor: input.id }, option.label);
  return element("div", { className: "option" }, label, input, element("small", { id: `${input.id}-help` }, option.help));
}
