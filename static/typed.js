// Choosing a language loads the page again. This carries over what was typed or ticked.
"use strict";

// A form with data-private may hold pupils' medical notes, which the browser must not store.
const formFields = () =>
  [...document.querySelectorAll("main input:not([type=hidden]), main select, main textarea")]
    .filter((field) => !field.closest("[data-private]"));

// So a pasted register is posted to the new page instead, with the button that only shows it again.
// So is a set-up, whose added seats the new page would not have.
function postAgain(form, address, name, value) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.setAttribute("action", address);
  form.submit();
}

addEventListener("click", (event) => {
  const link = event.target.closest("#languages a");
  if (!link) return;
  const register = document.querySelector("[data-private] [name=names]");
  if (register?.value || byId("setup")) event.preventDefault();
  if (byId("setup")) return postAgain(byId("setup"), link.href, "edit", "show");
  if (register?.value) postAgain(register.form, link.href, "action", register.form.dataset.private);
  const typed = formFields().map(({ id, name, value, checked }) => ({ id, name, value, checked }));
  remember("sessionStorage", "typed", JSON.stringify(typed));
});

for (const { id, name, value, checked } of JSON.parse(recall("sessionStorage", "typed") || "[]")) {
  const isTick = (field) => ["radio", "checkbox"].includes(field.type);
  const isIt = (field) => field.id === id && field.name === name && (!isTick(field) || field.value === value);
  Object.assign(formFields().find(isIt) ?? {}, { value, checked });
}
remember("sessionStorage", "typed", "");
