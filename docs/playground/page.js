// Sends clicks to table.py and draws its answers. No rule of the game is written here.

import { element, group } from "./form.js";
import { startPython } from "./python.js";
import { chooseLanguage, label, language, LANGUAGES, words } from "./words.js";

const root = document.getElementById("game");
const part = (name) => root.querySelector(`[data-part="${name}"]`);
const setup = part("setup").elements;
// The most milliseconds that one bot's turn is shown for, and that a round of them is.
const [TURN, ROUND] = matchMedia("(prefers-reduced-motion: reduce)").matches ? [0, 0] : [550, 1650];
const HAND = ".bs-held, .bs-playable";
const STORE = `badam-satti ${location.pathname}`;
const FIRST_DEAL = { rules: {}, players: "4", seed: "2" }; // in which you lead
const MEGABYTES = 13;

let send, games, schema, house, table, timer;
let started; // resolves when the game is on the table
let progress; // tells how the loading goes, or why Python failed
let awaited = 0; // requests that Python has not answered
let moving = false; // whether one of them is your move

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

// Keeping the game. Each tab keeps its own, and a new tab starts from the one that was kept last.

function keep() {
  const game = JSON.stringify({ record: table.record, seed: table.seed, settings: { ...settings(), bot: setup.bot.value } });
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(STORE, game);
  } catch {
    say(part("warning"), words("not_kept"));
  }
}

function kept() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE) ?? localStorage.getItem(STORE));
  } catch {
    return null;
  }
}

// Boxes to copy from

const noteOf = (name) => root.querySelector(`[data-copies="${name}"] + span`);

function fill(name, text) {
  if (part(name).value === text) return;
  part(name).value = text;
  say(noteOf(name), ""); // "Copied." was about the old text
}

async function copy(name) {
  if (!part(name).value) return say(noteOf(name), words("nothing_to_copy"), true);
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
  if (answer.table) draw(answer.table);
  if (answer.message) say(where, answer.message, answer.refused);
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
  // Redrawing drops the focus. It goes back to the same card, or to the one now in its place.
  const same = cards.find((card) => card.dataset.card === focused.dataset?.card);
  if (place >= 0) (same ?? cards[place] ?? cards.at(-1) ?? board).focus({ preventScroll: true });
}

/** The odds can take a while to count, so they are asked for only while their panel is open. */
async function drawOdds() {
  const { rows, note } = part("odds-panel").open ? await ask({ do: "odds" }) : { rows: [], note: "" };
  const row = (cells, down) => element("tr", {}, ...cells.map((cell, across) => element(down && across ? "td" : "th", {}, cell)));
  part("odds").replaceChildren(...rows.map(row));
  say(part("odds-note"), note);
}

function draw(next) {
  table = next;
  drawBoard();
  root.dataset.phase = table.phase;
  root.classList.toggle("tall", table.tall);
  for (const name of ["aim", "notice", "review", "rules"]) part(name).textContent = table[name];
  part("recent").replaceChildren(...table.recent.flatMap((turn) => [" · ", element("span", {}, turn)]).slice(1));
  say(part("status"), table.prompt);
  say(part("lessons"), "");
  part("score").innerHTML = table.score;
  // A button with nothing to do is dimmed. It is not hidden or disabled, so it keeps its place and the focus.
  const over = table.phase === "over";
  for (const name of ["pass", "hint", "resign"]) part(name).setAttribute("aria-disabled", String(over));
  part("pass").classList.toggle("ready", table.mayPass);
  part("again").classList.toggle("ready", over);
  part("moves").replaceChildren(...table.moves.map((move) => element("li", {}, move)));
  drawOdds();
  fill("record", table.record);
  if (house) keep();
}

let lastTap = -Infinity;

/** The second half of a double click, or of a double tap, or a key held down. */
function isRepeat(event) {
  const soon = event.pointerType === "touch" && event.timeStamp - lastTap < 350;
  lastTap = event.timeStamp;
  return event.detail > 1 || event.repeat || soon;
}

async function move(event, text) {
  if (isRepeat(event) || table.phase !== "yours" || moving) return;
  say(part("warning"), "");
  part("messages").scrollTop = 0;
  moving = true;
  await act({ do: "move", move: text });
  moving = false;
}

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
  fill("link", found.link && `${location.origin}${location.pathname}#${found.link}`);
  fill("python", found.python);
  fill("toml", found.toml);
  setup.preset.value = found.preset ?? "";
  if (found.counts) {
    setup.players.replaceChildren(...found.counts.map((count) => new Option(count)));
    setup.players.value = found.players;
  }
  keep();
}

/** Start another game, from a deal or a record. A refusal is told in `where`. */
async function begin(request, where) {
  if (!(await act(request, where))) return;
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
  await begin({ do: "link", rules: link.rules ?? "", players: link.players ?? "", seed: link.seed ?? "" }, part("warning"));
}

function changeSettings(event) {
  if (part("status").matches(".bad")) say(part("status"), table.prompt); // it may tell of a refused deal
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
  root.setAttribute("aria-busy", "false");
  root.querySelector("fieldset").disabled = true;
  progress = () => say(part("status"), `${words("failed")} ${words(...cause)}`, true);
  progress();
}

function loading(bytes) {
  progress = () => say(part("status"), words("loading", { done: Math.floor(bytes / 1e6), total: MEGABYTES }));
  progress();
}

async function start() {
  root.dataset.phase = "loading";
  root.setAttribute("aria-busy", "true");
  loading(0);
  send = await startPython(loading, fail);
  awaited += 1; // busy until the game is back
  [house, table, progress] = [null, null, null];
  await loadSchema();

  const before = kept();
  setup.bot.value = before?.settings?.bot;
  if (!setup.bot.value) setup.bot.value = "heuristic";
  const resumed = before && (await act({ do: "resume", record: before.record, seed: before.seed }, part("warning")));
  if (!resumed) await act({ do: "deal", ...FIRST_DEAL });
  await showSettings({ ...table.settings, ...(resumed && before.settings) });
  root.querySelector("fieldset").disabled = false;
  await followLink();
  awaited -= 1;
  root.setAttribute("aria-busy", String(awaited > 0));
}

// The site's own keys would change the page in mid-game.
document.addEventListener("keydown", (event) => "np,.".includes(event.key) && event.stopPropagation());
// For a box of text, the browser brings only the caret into view, and may leave the rest behind the header.
for (const box of root.querySelectorAll("textarea")) box.onfocus = () => box.scrollIntoView({ block: "nearest" });
addEventListener("hashchange", followLink);
part("board").addEventListener("click", playCard);
part("board").addEventListener("keydown", playCard);
part("language").onchange = changeLanguage;
part("retry").onclick = () => (started = start());
part("pass").onclick = (event) => move(event, "pass");
for (const name of ["pass", "undo"]) {
  part(name).addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
part("hint").onclick = () => table.phase === "yours" && think("hint", part("status"));
part("undo").onclick = () => act({ do: "undo" });
part("resign").onclick = () => table.phase !== "over" && act({ do: "resign" });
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
