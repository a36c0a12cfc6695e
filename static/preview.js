// Has the server draw the preview of a pasted register again, whenever a choice is changed.
"use strict";

{
  const form = byId("preview");
  let changes = 0;

  // If no answer comes, the server will see that the names shown are old, and show them again first.
  const redraw = async () => {
    const change = ++changes;
    const body = new URLSearchParams(new FormData(form));
    body.set("action", "preview");
    const asking = fetch(form.getAttribute("action"), { method: "POST", body });
    const html = await asking.then((response) => response.text()).catch(() => "");
    const fresh = parsePage(html).getElementById("preview");
    if (!fresh || change !== changes) return;
    patch(form, fresh);
    announce([byId("count").textContent]);
  };

  form.addEventListener("change", redraw);
  // On a slow network, a choice can be made before this script has come.
  if (form.querySelector("[checked]:not(:checked), input:checked:not([checked]), [selected]:not(:checked)")) redraw();
}
