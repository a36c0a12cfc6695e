// Choosing a language loads the page again. This carries over what was typed or ticked.
"use strict";

const formFields = () => [...document.querySelectorAll("main input:not([type=hidden]), main select, main textarea")];

addEventListener("click", ({ target }) => {
  if (!target.closest("#languages a")) return;
  const typed = formFields().map(({ id, name, value, checked }) => ({ id, name, value, checked }));
  remember("sessionStorage", "typed", JSON.stringify(typed));
});

for (const { id, name, value, checked } of JSON.parse(recall("sessionStorage", "typed") || "[]")) {
  const isTick = (field) => ["radio", "checkbox"].includes(field.type);
  const isIt = (field) => field.id === id && field.name === name && (!isTick(field) || field.value === value);
  Object.assign(formFields().find(isIt) ?? {}, { value, checked });
}
remember("sessionStorage", "typed", "");
