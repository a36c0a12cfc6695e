// Showing a fetched page by changing only what differs, and saying aloud what is new.
"use strict";

const state = () => byId("board")?.dataset ?? {};

// Attributes that the person or the script has set, which the server knows nothing of.
const OURS = ["open", "data-new", "data-pressed", "data-rolling", "aria-pressed"];

// Make `old` like `fresh`, keeping the nodes that stay, and so their focus and what was typed.
function patch(old, fresh) {
  if (!old.tagName) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OURS.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !OURS.includes(name)) old.setAttribute(name, value);
  }
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();

  const unused = [...old.childNodes];
  for (const node of wanted) {
    const at = node.id ? unused.findIndex((other) => other.id === node.id) : unused[0]?.id ? -1 : 0;
    if (unused[at]?.nodeName === node.nodeName) {
      for (const passed of unused.splice(0, at)) passed.remove();
      patch(unused.shift(), node);
    } else {
      node.setAttribute?.("data-new", "");
      old.insertBefore(node, unused[0] ?? null);
    }
  }
  for (const node of unused) node.remove();
}

function situation() {
  const parts = document.querySelectorAll("#headline, #prompt, #match, #standing, [data-announce] p");
  return [state().news, ...[...parts].map((part) => part.textContent)];
}

function show(page) {
  const [focused, said, before] = [document.activeElement, situation(), { ...state() }];
  for (const id of ["masthead", "main"]) patch(byId(id), page.getElementById(id));
  for (const sheet of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!document.querySelector(`link[href="${sheet.getAttribute("href")}"]`)) document.head.append(sheet);
  }
  document.title = page.title;
  if (!focused.isConnected) {
    (byId(focused.id) ?? byId("headline") ?? byId("board")).focus({ preventScroll: true });
  }
  announce(situation().filter((text) => text && !said.includes(text)));
  dispatchEvent(new CustomEvent("shown", { detail: before }));
}

function announce(texts) {
  const sentences = texts.map((text) => (/[.!?]$/.test(text) ? text : `${text}.`));
  if (sentences.length) byId("announcer").textContent = sentences.join(" ");
}
