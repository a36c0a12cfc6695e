// Fills in a sensible number for the match and the scoring chosen. Left blank, the server does.
"use strict";

{
  const { form } = byId("match");
  const limits = Object.entries(JSON.parse(byId("match").dataset.limits));
  const usual = () => form.querySelector("[name=match]:checked").dataset.usual;

  form.addEventListener("change", ({ target }) => {
    const wasUsual = byId("target").value === usual();
    const holds = (query) => [...new URLSearchParams(query)].every(([name, value]) => new FormData(form).get(name) === value);
    const [, limit] = limits.find(([query]) => holds(query)) ?? [];
    if (limit) byId("limit").textContent = form.querySelector("[name=match][value=out]").dataset.usual = limit;
    if (target.name === "match" || wasUsual) byId("target").value = usual();
  });
}
