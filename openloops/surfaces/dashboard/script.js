// Filtering, paging and copying. Without this script the page shows every row.
"use strict";

const FIRST_ROWS = 5; // of a project
const FIRST_GROUPS = 8; // of a section
const MORE = 50;

// Laying out ten thousand rows takes seconds, so none is shown until most are hidden.
document.documentElement.classList.add("loading");

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const number = (value) => value.toLocaleString("en");

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function show(node, shown) {
  if (node.hidden === shown) node.hidden = !shown;
}

// A list that shows the first few of its matching items, and a button for more.
class Pager {
  constructor(list, items, first, noun) {
    Object.assign(this, { items, first, noun });
    this.button = element("button", "more");
    this.button.addEventListener("click", () => this.extend());
    list.after(this.button);
  }

  // Returns how many rows match.
  match(words) {
    let rows = 0;
    this.matching = this.items.filter((item) => {
      const count = item.match(words);
      rows += count;
      return count;
    });
    this.room = this.first;
    return rows;
  }

  draw() {
    const shown = new Set(this.matching.slice(0, this.room));
    for (const item of this.items) show(item.node, shown.has(item));
    for (const item of shown) item.draw();
    const left = this.matching.length - shown.size;
    const some = left > MORE ? `${MORE} of ${number(left)}` : left;
    this.button.textContent = `Show ${some} more ${this.noun(left)}`;
    show(this.button, left > 0);
  }

  extend() {
    const next = this.matching[this.room].node;
    this.room += MORE;
    this.draw();
    next.tabIndex = -1; // the button may be gone, and the keyboard must not lose its place
    next.focus({ preventScroll: true });
  }
}

class Row {
  constructor(node, project) {
    Object.assign(this, { node, project });
  }

  match(words) {
    if (!words.length) return 1;
    // Every row holds the command, so a search for "resume" would match them all.
    this.text ??= fold(`${this.project} ${this.node.textContent.replaceAll("ol resume ", "")}`);
    return Number(words.every((word) => this.text.includes(word)));
  }

  draw() {
    const command = this.node.querySelector(":scope > .command");
    if (!command) return;
    const button = element("button", "copy");
    button.setAttribute("aria-label", `Copy ${command.textContent}`);
    button.addEventListener("click", () => copy(button, command));
    command.replaceWith(button);
    button.append(command);
  }
}

class Group {
  constructor(node) {
    const name = node.querySelector(".name").textContent;
    const list = node.querySelector("ul");
    const rows = Array.from(list.children, (row) => new Row(row, name));
    this.node = node;
    this.pager = new Pager(list, rows, FIRST_ROWS, () => `in ${name}`);
  }

  match(words) {
    return this.pager.match(words);
  }

  draw() {
    this.pager.draw();
  }
}

async function copy(button, command) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(command.textContent);
  } catch {
    // A page served over plain HTTP has no clipboard API.
    getSelection().selectAllChildren(command);
    copied = document.execCommand("copy");
  }
  const said = copied ? "Copied" : "Selected";
  button.dataset.said = said;
  document.getElementById("copied").textContent = `${said}: ${command.textContent}`;
  setTimeout(() => delete button.dataset.said, 1500);
}

function setUpFilter() {
  const input = document.getElementById("filter");
  const sections = Array.from(document.querySelectorAll(".groups"), (list) => {
    const groups = Array.from(list.children, (node) => new Group(node));
    const noun = (count) => (count === 1 ? "project" : "projects");
    return {
      pager: new Pager(list, groups, FIRST_GROUPS, noun),
      unmatched: list.parentNode.querySelector(".unmatched"),
    };
  });
  const total = document.querySelectorAll(".group li").length;

  function apply() {
    const words = fold(input.value).split(/\s+/).filter(Boolean);
    let found = 0;
    for (const { pager, unmatched } of sections) {
      const rows = pager.match(words);
      pager.draw();
      show(unmatched, !rows);
      found += rows;
    }
    const status = words.length ? `${number(found)} of ${number(total)} rows` : "";
    document.getElementById("matches").textContent = status;
  }

  input.addEventListener("input", apply);
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      input.focus();
    } else if (event.key === "Escape" && input.value) {
      input.value = "";
      apply();
    }
  });
  show(input.parentNode, total > 0);
  apply();
}

// A tab that was left open must not pass for the present.
function tellAge() {
  const place = document.getElementById("staleness");
  if (!place) return;
  const hours = (Date.now() - Date.parse(document.querySelector(".stamp time").dateTime)) / 3.6e6;
  const [count, unit] = hours < 48 ? [hours, "hour"] : [hours / 24, "day"];
  const ago = new Intl.RelativeTimeFormat("en").format(-Math.floor(count), unit);
  place.textContent = hours >= 1 ? `, ${ago}` : "";
  setTimeout(tellAge, 60_000);
}

document.addEventListener("DOMContentLoaded", () => {
  document.documentElement.classList.remove("loading");
  setUpFilter();
  tellAge();
});
