// Filtering, paging and copying. Without this script the page shows every row.
"use strict";

const FIRST_ROWS = 5; // of a project
const FIRST_GROUPS = 8; // of a section
const MORE = 50;

// Laying out ten thousand rows takes seconds, so none is shown until most are hidden.
document.documentElement.classList.add("loading");

const fold = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ");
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

// Every row holds its commands and these labels, so a search for "done" would match them all.
const NOT_SEARCHED = ".commands, .aside, .gone";

function searchedTexts(node, found = []) {
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.nodeType === Node.TEXT_NODE) found.push(child);
    else if (!child.matches(NOT_SEARCHED)) searchedTexts(child, found);
  }
  return found;
}

// Wraps each hit in a <mark>. Folding changes a text's length, so it is done letter by letter.
function highlight(node, words) {
  const letters = Array.from(node.data);
  const folded = letters.map(fold);
  const owners = folded.flatMap((letter, place) => Array(letter.length).fill(place));
  const text = folded.join("");
  const isHit = letters.map(() => false);
  for (const word of words) {
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
      isHit.fill(true, owners[at], owners[at + word.length] ?? letters.length);
    }
  }
  const pieces = [];
  for (let start = 0, end; start < letters.length; start = end) {
    end = isHit.indexOf(!isHit[start], start);
    if (end < 0) end = letters.length;
    const piece = letters.slice(start, end).join("");
    pieces.push(isHit[start] ? element("mark", "", piece) : piece);
  }
  node.replaceWith(...pieces);
}

class Row {
  constructor(node, project) {
    Object.assign(this, { node, project: fold(project), words: [], marked: "" });
  }

  match(words) {
    this.words = words;
    if (!words.length) return 1;
    this.text ??= fold(searchedTexts(this.node).map((text) => text.data).join(""));
    return Number(words.every((word) => this.text.includes(word) || this.project.includes(word)));
  }

  draw() {
    for (const command of this.node.querySelectorAll(".commands > .command")) {
      const button = element("button", "copy");
      button.setAttribute("aria-label", `Copy ${command.textContent}`);
      button.addEventListener("click", () => copy(button, command));
      command.replaceWith(button);
      button.append(command);
    }
    if (this.marked === this.words.join(" ")) return;
    this.marked = this.words.join(" ");
    this.markHits();
    this.showHiddenHits();
  }

  markHits() {
    for (const mark of this.node.querySelectorAll("mark")) mark.replaceWith(mark.textContent);
    this.node.normalize();
    for (const node of searchedTexts(this.node)) {
      const text = fold(node.data);
      if (this.words.some((word) => text.includes(word))) highlight(node, this.words);
    }
  }

  // A row that matches only by its context is opened, for as long as that is so.
  showHiddenHits() {
    const details = this.node.querySelector("details");
    if (!details) return;
    const inView = `${this.project} ${fold(details.firstChild.textContent)}`;
    const isNeeded = this.words.some((word) => !inView.includes(word));
    if (isNeeded && !details.open) details.open = this.wasOpened = true;
    else if (!isNeeded && this.wasOpened) details.open = this.wasOpened = false;
  }
}

class Group {
  constructor(node) {
    const name = node.querySelector(".name").textContent;
    const list = node.querySelector("ul");
    const project = node.classList.contains("leading") ? "" : name;
    const rows = Array.from(list.children, (row) => new Row(row, project));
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
  const clear = document.getElementById("clear");
  const sections = Array.from(document.querySelectorAll("section"), (node) => {
    const list = node.querySelector(".groups");
    const groups = Array.from(list?.children ?? [], (group) => new Group(group));
    const noun = (count) => (count === 1 ? "project" : "projects");
    return {
      node,
      pager: list && new Pager(list, groups, FIRST_GROUPS, noun),
      // What could not be checked may hold a match, so its section never goes.
      hasDoubt: Boolean(node.querySelector(":scope > .doubt")),
    };
  });
  const total = document.querySelectorAll(".group li").length;

  function apply() {
    const words = fold(input.value).split(/\s+/).filter(Boolean);
    let found = 0;
    for (const { node, pager, hasDoubt } of sections) {
      const rows = pager?.match(words) ?? 0;
      pager?.draw();
      show(node, !words.length || rows > 0 || hasDoubt);
      found += rows;
    }
    const status = words.length ? `${number(found)} of ${number(total)} rows` : "";
    document.getElementById("matches").textContent = status;
    document.body.classList.toggle("filtered", words.length > 0);
    show(document.getElementById("unmatched"), words.length > 0 && !found);
    show(clear, input.value !== "");
  }

  function reset() {
    input.value = "";
    apply();
  }

  clear.addEventListener("click", () => {
    reset();
    input.focus();
  });
  // A link cannot lead to a section that the filter has hidden.
  document.querySelector("nav").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (link && document.querySelector(link.hash).hidden) reset();
  });
  input.addEventListener("input", apply);
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      input.focus();
    } else if (event.key === "Escape" && input.value) {
      reset();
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
