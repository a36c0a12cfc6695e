// Has the server draw the preview of a pasted register again, whenever a choice is changed.
"use strict";

let changes = 0;

// If no answer comes, the server will see that the names shown are old, and show them again first.
byId("preview").addEventListener("change", async ({ currentTarget: form }) => {
  const change = ++changes;
  const body = new URLSearchParams(new FormData(form));
  body.set("action", "preview");
  const asking = fetch(form.getAttribute("action"), { method: "POST", body });
  const html = await asking.then((response) => response.text()).catch(() => "");
  const fresh = parsePage(html).getElementById("preview");
  if (!fresh || change !== changes) return;
  patch(form, fresh);
  announce([byId("count").textContent]);
});
