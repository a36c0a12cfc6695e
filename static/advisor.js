// Hides the advice as soon as the form differs from the position that it was given for.
// Without a script, learning.css notices most such changes.
"use strict";

function markChanges() {
  const isChanged = (field) => field.checked !== field.defaultChecked || field.value !== field.defaultValue;
  const form = byId("advisor");
  form.classList.toggle("changed", [...form.querySelectorAll("input")].some(isChanged));
}

addEventListener("input", markChanges);
addEventListener("pageshow", markChanges); // Back can bring back what was typed
