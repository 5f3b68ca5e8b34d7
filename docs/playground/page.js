// Sends clicks to table.py and draws its answers. No rule of the game is written here.

import { element, group } from "./form.js";
import { startPython } from "./python.js";
import * as saves from "./saves.js";
import { chooseLanguage, label, language, LANGUAGES, words } from "./words.js";

const root = document.getElementById("game");
const part = (name) => root.querySelector(`[data-part="${name}"]`);
const setup = part("setup").elements;
// The most milliseconds that one bot's turn is shown for, and that a round of them is.
const [TURN, ROUND] = matchMedia("(prefers-reduced-motion: reduce)").matches ? [0, 0] : [550, 1650];
const HAND = ".bs-held, .bs-playable";
const MEGABYTES = 13;

let send, games, schema, house, table, timer;
let started; // resolves when the game is on the table
let progress; // tells how the loading goes, or why Python failed
let awaited = 0; // requests that Python has not answered
let moving = false; // whether one of them is your move or your resignation

async function ask(request) {
  awaited += 1;
  root.setAttribute("aria-busy", "true");
  const answer = await send({ ...request, language, bot: setup.bot.value });
  awaited -= 1;
  setTimeout(() => root.setAttribute("aria-busy", String(awaited > 0))); // once it is drawn
  return answer;
}

function say(where, message, bad = false) {
  where.textContent = message;
  where.classList.toggle("bad", bad && Boolean(message));
}

const settings = () => ({ rules: house.read(), players: setup.players.value, seed: setup.seed.value });
const items = (lines) => lines.map((line) => element("li", {}, line));

/** Say something that stays until your next move, where you will see it. */
function warn(message) {
  say(part("warning"), message);
  part("warning").scrollIntoView({ block: "nearest" });
}

// Keeping the game

function saving(action) {
  try {
    action();
  } catch {
    say(part("warning"), words("not_kept"));
  }
}

function keep() {
  const { record, seed, chosen, summary } = table;
  saving(() => saves.keep({ record, seed, chosen, summary, settings: { ...settings(), bot: setup.bot.value } }));
  drawOthers();
}

function drawOthers() {
  const others = saves.others();
  const buttons = others.map((save) => {
    const game = games.find((each) => each.name === save.summary.game)?.title ?? words("house");
    const onclick = (event) => isRepeat(event) || openOther(save);
    return element("button", { type: "button", onclick }, words("open_other", { ...save.summary, game }));
  });
  // Drawing the same buttons again would drop the focus, or a click.
  const drawn = JSON.stringify([language, others.map((save) => save.summary.id)]);
  if (part("others").dataset.drawn !== drawn) part("others").replaceChildren(...buttons);
  part("others").dataset.drawn = drawn;
}

async function openOther(save) {
  if (!(await ask({ do: "summary", record: save.record })).summary) {
    say(part("load-says"), words("bad_other"), true);
    saving(() => saves.unlist(save));
    return drawOthers();
  }
  await begin({ ...save, do: "resume" }, part("load-says"), save.settings?.bot);
}

// Boxes to copy from

const noteOf = (name) => root.querySelector(`[data-copies="${name}"] + span`);
const texts = {};

/** A `secret` text gives away the hands, so it is shown only after a click on "Copy". */
function fill(name, text, secret = false) {
  part(name).placeholder = secret ? words("secret", { button: words("copy") }) : "";
  if (!secret) part(name).value = text;
  if (texts[name] === text) return;
  texts[name] = text;
  if (secret) part(name).value = "";
  say(noteOf(name), ""); // "Copied." was about the old text
}

async function copy(name) {
  if (!texts[name]) return say(noteOf(name), words("nothing_to_copy"), true);
  part(name).value = texts[name];
  try {
    await navigator.clipboard.writeText(part(name).value);
    say(noteOf(name), words("copied"));
  } catch {
    part(name).select();
    say(noteOf(name), words("selected"));
  }
}

// The table

/** Make a request about the game, and tell its message in `where`. True if it drew a table. */
async function act(request, where = part("status")) {
  clearTimeout(timer);
  const asked = performance.now();
  let answer = await ask(request);
  if (answer.question && confirm(answer.question)) answer = await ask({ ...request, sure: true });
  if (answer.table && request.do === "resume") saves.takeUp(request);
  if (answer.table) draw(answer.table);
  if (answer.lessons) part("lessons").replaceChildren(...items(answer.lessons));
  const fleeting = where === part("status") && table?.phase === "bots"; // the next bot's turn would replace it
  if (answer.message && (fleeting || where === part("warning"))) warn(answer.message);
  else if (answer.message) say(where, answer.message, answer.refused);
  clearTimeout(timer);
  if (table?.phase === "bots") {
    const pause = Math.min(TURN, ROUND / (table.settings.players - 1));
    timer = setTimeout(() => act({ do: "bot" }), pause - (performance.now() - asked));
  }
  return Boolean(answer.table);
}

/** Make a request that takes a second or more. */
function think(about, where) {
  say(where, words("thinking"));
  act({ do: about }, where);
}

function drawBoard() {
  const board = part("board");
  const focused = document.activeElement;
  const place = [...board.querySelectorAll(HAND)].indexOf(focused);
  board.innerHTML = table.board; // the library escapes all text in its pictures
  board.firstChild.setAttribute("role", "group");
  const cards = [...board.querySelectorAll(HAND)];
  for (const card of cards) {
    const name = card.querySelector("title").textContent;
    card.setAttribute("tabindex", "0");
    card.setAttribute("role", "button");
    card.setAttribute("aria-label", card.matches(".bs-playable") ? words(table.cardLabel, { card: name }) : name);
  }
  markNewCard(cards.find((card) => card.dataset.card === table.newCard));
  // Redrawing drops the focus. It goes back to the same card, or to the one now in its place.
  const same = cards.find((card) => card.dataset.card === focused.dataset?.card);
  if (place >= 0) (same ?? cards[place] ?? cards.at(-1) ?? board).focus({ preventScroll: true });
}

function markNewCard(card) {
  if (!card) return;
  const dot = document.createElementNS(card.namespaceURI, "circle");
  for (const [name, value] of Object.entries({ class: "new-card", cx: 12, cy: 39, r: 7 })) dot.setAttribute(name, value);
  card.append(dot);
  card.setAttribute("aria-label", words("new_card", { card: card.getAttribute("aria-label") }));
}

/** Fill a table. Its first row and its first column are headings. */
function fillTable(name, rows) {
  const row = (cells, down) => element("tr", {}, ...cells.map((cell, across) => element(down && across ? "td" : "th", {}, cell)));
  part(name).replaceChildren(...rows.map(row));
}

/** The odds can take a while to count, so they are asked for only while their panel is open. */
async function drawOdds() {
  const { rows, note } = part("odds-panel").open ? await ask({ do: "odds" }) : { rows: [], note: "" };
  fillTable("odds", rows);
  say(part("odds-note"), note);
}

function draw(next) {
  const wasSecret = table?.secret;
  table = next;
  drawBoard();
  root.dataset.phase = table.phase;
  root.classList.toggle("tall", table.tall);
  for (const name of ["aim", "notice", "rules"]) part(name).textContent = table[name];
  part("recent").replaceChildren(...table.recent.flatMap((turn) => [" · ", element("span", {}, turn)]).slice(1));
  say(part("status"), table.prompt);
  say(part("lessons"), "");
  fillTable("score", table.score.map((row) => row.cells));
  table.score.forEach((row, at) => (part("score").rows[at].className = row.look));
  // A button with nothing to do is dimmed. It is not hidden or disabled, so it keeps its place and the focus.
  const over = table.phase === "over";
  for (const name of ["pass", "hint", "resign"]) part(name).setAttribute("aria-disabled", String(over));
  part("pass").classList.toggle("ready", table.mayPass);
  part("again").classList.toggle("ready", over);
  for (const name of ["moves", "review"]) part(name).replaceChildren(...items(table[name]));
  drawOdds();
  fill("record", table.record, table.secret);
  if (!house) return;
  keep();
  if (table.secret !== wasSecret) checkSettings(); // to show or hide the deal number
}

let lastTap = -Infinity;

/** The second half of a double click, or of a double tap, or a key held down. */
function isRepeat(event) {
  const soon = event.pointerType === "touch" && event.timeStamp - lastTap < 350;
  lastTap = event.timeStamp;
  return event.detail > 1 || event.repeat || soon;
}

/** Make your move, or resign. */
async function once(event, request) {
  if (isRepeat(event) || moving) return;
  say(part("warning"), "");
  part("messages").scrollTop = 0;
  moving = true;
  await act(request);
  moving = false;
}

const move = (event, text) => table.phase === "yours" && once(event, { do: "move", move: text });

function playCard(event) {
  const card = event.target.closest(HAND);
  if (!card || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
  event.preventDefault();
  move(event, card.dataset.card);
}

// The settings. They are for the next game, and may differ from the game on the table.

function showSettings({ rules, players, seed }) {
  house = group(schema, rules);
  part("fields").replaceChildren(house.node);
  setup.seed.value = seed;
  return checkSettings(players);
}

/** Bring everything that depends on the settings into line with them. */
async function checkSettings(players = setup.players.value) {
  const found = await ask({ do: "check", ...settings(), players });
  for (const field of house.node.children) {
    const wrong = found.fields?.includes(field.dataset.field) ?? false;
    field.classList.toggle("bad", wrong);
    field.querySelector("input, select").setAttribute("aria-invalid", String(wrong));
  }
  say(part("setup-says"), found.message, Boolean(found.refused));
  say(part("house-says"), found.fault ?? "", true);
  say(part("link-label"), words(found.linkLabel));
  fill("link", found.link && `${location.origin}${location.pathname}#${found.link}`, found.secret);
  fill("python", found.python);
  fill("toml", found.toml);
  setup.preset.value = found.preset ?? "";
  if (!found.fault || !setup.players.length) {
    setup.players.replaceChildren(...found.counts.map((count) => new Option(count)));
    setup.players.value = found.players;
  }
  keep();
}

/** Start another game, from a deal or a record, and with its `opponents` if it has any. A refusal is told in `where`. */
async function begin(request, where, opponents) {
  if (!(await act(request, where))) return;
  setup.bot.value = opponents || setup.bot.value;
  for (const name of ["warning", "load-says"]) say(part(name), "");
  const board = part("board");
  (board.querySelector(".bs-playable") ?? board.querySelector(HAND) ?? board).focus({ preventScroll: true });
  part("messages").scrollTop = 0;
  scrollTo(0, 0);
  await showSettings(table.settings);
}

function deal(event, where) {
  event.preventDefault();
  if (!isRepeat(event)) begin({ do: "deal", ...settings() }, where);
}

async function followLink() {
  const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!["seed", "players", "rules"].some((key) => key in link) || !table) return;
  history.replaceState(null, "", location.pathname); // or a reload would deal it again
  const { rules = "", players = "", seed = "", opponents } = link;
  await begin({ do: "link", rules, players, seed, opponents }, part("warning"), opponents);
}

/** A second pack makes room for more players. Taking it away gives the old limit back. */
async function fitSeats() {
  const box = part("house").elements.max_players;
  const { most } = await ask({ do: "seats", rules: house.read(), before: box.dataset.before });
  box.dataset.before = box.value;
  box.value = most;
  await checkSettings();
}

function changeSettings(event) {
  if (part("status").matches(".bad")) say(part("status"), table.prompt); // it may tell of a refused deal
  if (event.target.name === "two_packs") return fitSeats();
  if (event.target !== setup.preset) return checkSettings();
  showSettings({ ...settings(), rules: games.find((each) => each.name === setup.preset.value).rules });
}

// The language

async function loadSchema() {
  ({ games, schema } = await ask({ do: "schema" }));
  const options = games.map((each) => new Option(each.title, each.name));
  setup.preset.replaceChildren(...options, element("option", { value: "", hidden: true }, words("house")));
}

/** Say everything again. The game and the settings stay as they are. */
async function changeLanguage() {
  chooseLanguage(part("language").value);
  label(root);
  for (const each of root.querySelectorAll('[role="status"], [role="alert"]')) say(each, ""); // old answers
  if (progress) progress();
  await started;
  if (root.dataset.phase === "failed") return;
  await loadSchema();
  await Promise.all([act({ do: "draw" }), showSettings(settings())]);
}

// Starting

function fail(...cause) {
  clearTimeout(timer);
  [awaited, moving] = [0, false];
  root.dataset.phase = "failed";
  part("retry").hidden = false;
  root.setAttribute("aria-busy", "false");
  root.querySelector("fieldset").disabled = true;
  progress = () => say(part("status"), `${words("failed")} ${words(...cause)}`, true);
  progress();
}

function loading(bytes, slow) {
  progress = () => {
    const done = words("loading", { done: Math.floor(bytes / 1e6), total: MEGABYTES });
    say(part("status"), slow ? `${done} ${words("slow")}` : done);
  };
  progress();
  part("retry").hidden = !slow;
}

async function start() {
  root.dataset.phase = "loading";
  root.setAttribute("aria-busy", "true");
  send = await startPython(loading, fail);
  part("retry").hidden = true;
  awaited += 1; // busy until the game is back
  [house, table, progress] = [null, null, null];
  await loadSchema();

  const [own, last] = [saves.ofThisTab(), saves.savedLast()];
  if (own && last && !last.summary) {
    // Release 1.3 did not list its games, and this tab is about to save over that one.
    const { summary } = await ask({ do: "summary", record: last.record });
    if (summary) saving(() => saves.list({ ...last, summary }));
  }
  const before = own ?? last;
  setup.bot.value = before?.settings?.bot;
  if (!setup.bot.value) setup.bot.value = "heuristic";
  const resumed = before && (await act({ ...before, do: "resume" }, part("warning")));
  if (!resumed) await act({ do: "first" });
  await showSettings({ ...table.settings, ...(resumed && before.settings) });
  root.querySelector("fieldset").disabled = false;
  if (!own && resumed && saves.others().length) warn(words("others", { panel: words("share") }));
  await followLink();
  awaited -= 1;
  root.setAttribute("aria-busy", String(awaited > 0));
}

// The site's own keys would change the page in mid-game.
document.addEventListener("keydown", (event) => "np,.".includes(event.key) && event.stopPropagation());
// For a box of text, the browser brings only the caret into view, and may leave the rest behind the header.
for (const box of root.querySelectorAll("textarea")) box.onfocus = () => box.scrollIntoView({ block: "nearest" });
addEventListener("hashchange", followLink);
saves.watch(() => games && drawOthers());
part("board").addEventListener("click", playCard);
part("board").addEventListener("keydown", playCard);
part("language").onchange = changeLanguage;
part("retry").onclick = () => (started = start());
part("pass").onclick = (event) => move(event, "pass");
for (const name of ["pass", "undo", "resign"]) {
  part(name).addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
part("hint").onclick = () => table.phase === "yours" && think("hint", part("status"));
part("undo").onclick = () => act({ do: "undo" });
part("resign").onclick = (event) => table.phase !== "over" && once(event, { do: "resign" });
part("again").onclick = (event) => deal(event, part("status"));
part("mistakes").onclick = () => think("mistakes", part("lessons"));
part("odds-panel").ontoggle = () => table && drawOdds();
part("load").onclick = () => begin({ do: "load", record: part("pasted").value }, part("load-says"));
part("pasted").oninput = () => say(part("load-says"), "");
part("setup").onsubmit = (event) => deal(event, part("setup-says"));
part("house").onsubmit = (event) => deal(event, part("house-says"));
part("house").oninput = part("setup").oninput = changeSettings;
for (const button of root.querySelectorAll("[data-copies]")) button.onclick = () => copy(button.dataset.copies);
part("language").append(...Object.entries(LANGUAGES).map(([code, { name }]) => element("option", { value: code, lang: code }, name)));
part("language").value = language;
label(root);
started = start();
