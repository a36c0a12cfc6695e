// Fills in a sensible number for the match and the scoring chosen. Left blank, the server does.
"use strict";

{
  const { form } = byId("match");
  const limits = Object.entries(JSON.parse(byId("match").dataset.limits));
  const chosen = () => form.querySelector("[name=match]:checked");
  const holds = (query) => [...new URLSearchParams(query)].every(([name, value]) => new FormData(form).get(name) === value);

  form.addEventListener("input", ({ target }) => {
    const wasUsual = byId("target").value === chosen().dataset.usual;
    const [, limit] = limits.find(([query]) => holds(query)) ?? [];
    if (limit) form.querySelector("[name=match][value=out]").dataset.usual = limit;
    if (target.name === "match" || (wasUsual && target.id !== "target")) byId("target").value = chosen().dataset.usual;

    for (const option of form.querySelectorAll("[name=match]:not([value=single])")) {
      const title = option.parentElement.querySelector("[data-title]");
      const number = (option.checked && byId("target").value.trim()) || option.dataset.usual;
      title.textContent = option.value === "wins" && number === "2" ? "Best of three" : title.dataset.title.replace("#", () => number);
    }
  });
}
