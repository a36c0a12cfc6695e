// On the set-up page, fills in the usual number for the kind of match chosen, and keeps that number
// in the match's label. Without a script, the server uses the usual number for a blank field.
"use strict";

{
  const { form } = byId("match");
  const numberField = byId("target");
  const chosenMatch = () => form.querySelector("[name=match]:checked");

  // The usual score to go out at depends on the house rules. data-limits gives it for each set of
  // them, written as a query such as "boxes=9&scoring=sum".
  function usualLimit() {
    const fields = new FormData(form);
    const limits = JSON.parse(byId("match").dataset.limits);
    const isChosen = (query) => [...new URLSearchParams(query)].every(([name, value]) => fields.get(name) === value);
    return limits[Object.keys(limits).find(isChosen)];
  }

  // data-title is the label, with a {number} blank. A number may have its own, as in data-title-for-2.
  function relabel(option) {
    const title = option.parentElement.querySelector("[data-title]");
    const number = (option.checked && numberField.value.trim()) || option.dataset.usual;
    const ownLabel = title.getAttribute(`data-title-for-${number}`);
    title.textContent = ownLabel ?? title.dataset.title.replace("{number}", () => number);
  }

  form.addEventListener("input", ({ target: changed }) => {
    const wasUsual = numberField.value === chosenMatch().dataset.usual;
    const limit = usualLimit();
    if (limit) form.querySelector("[name=match][value=out]").dataset.usual = limit;
    if (changed.name === "match" || (wasUsual && changed !== numberField)) numberField.value = chosenMatch().dataset.usual;
    form.querySelectorAll("[name=match]:not([value=single])").forEach(relabel);
  });
}
