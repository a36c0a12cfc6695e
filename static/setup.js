// On the set-up page, fills in the usual number for the kind of match chosen, and keeps that number
// in the match's label. Without a script, the server uses the usual number for a blank field.
// Where two fields disagree, whichever was changed last holds.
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
    if (changed === numberField && numberField.value.trim() && chosenMatch().value === "single") {
      (form.querySelector("[name=match][value=rounds]") ?? form.querySelector("[name=match][value=wins]")).checked = true;
    }
    const wasUsual = numberField.value === chosenMatch().dataset.usual;
    const limit = usualLimit();
    if (limit) form.querySelector("[name=match][value=out]").dataset.usual = limit;
    if (changed.name === "match" || (wasUsual && changed !== numberField)) numberField.value = chosenMatch().dataset.usual;
    form.querySelectorAll("[name=match]:not([value=single])").forEach(relabel);
  });

  // A robot does not take the name of the person whose seat it was.
  for (const player of form.querySelectorAll("select[name=player]")) {
    let was = player.value;
    player.addEventListener("change", () => {
      const name = player.closest("li").querySelector("[name=name]");
      if (was === "person") name.value = player.closest("li").querySelector("[name=person_was]").value = "";
      was = player.value;
    });
  }

  // Enter in a name goes on to the next person's. In the last, it sends the form.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.target.name !== "name" || byId("save")) return;
    const names = [...form.querySelectorAll("[name=name]")];
    const isPersons = (name) => name.closest("li").querySelector("[name=player]").value === "person";
    const next = names.slice(names.indexOf(event.target) + 1).find(isPersons);
    if (!next) return;
    event.preventDefault();
    next.select();
    next.focus();
  });
}
