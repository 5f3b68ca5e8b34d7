// The games that this browser keeps. A save has a game's `record`, its `summary` and the settings.
//
// Each tab keeps its own game, and a new tab starts from the one that was saved last. Every
// unfinished game is also listed under a key of its own, so one tab cannot replace another's.

const LAST = `badam-satti ${location.pathname}`;
const LISTED = `${LAST} unfinished `;

let mine; // this tab's save

function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

export const ofThisTab = () => read("sessionStorage", LAST);
export const savedLast = () => read("localStorage", LAST);

/** The unfinished games, other than this tab's. */
export function others() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(LISTED) && key !== LISTED + mine?.summary.id);
    return keys.sort().map((key) => read("localStorage", key)).filter((save) => save?.summary);
  } catch {
    return [];
  }
}

// The functions below throw if the browser cannot save.

export function list(save) {
  if (save?.summary.unfinished) localStorage.setItem(LISTED + save.summary.id, JSON.stringify(save));
}

export const unlist = (save) => localStorage.removeItem(LISTED + save.summary.id);

/** Save this tab's game in the place of its earlier save. */
export function keep(save) {
  const earlier = mine;
  list(save);
  mine = save;
  if (earlier && earlier.summary.id !== save.summary.id) unlist(earlier);
  for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST, JSON.stringify(save));
}

/** Go on from another save. The game that this tab had stays in the list. */
export function takeUp(save) {
  mine = save.summary ? save : null;
}

/** Call `changed` when another tab changes the list. */
export function watch(changed) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === LISTED + mine?.summary.id && newValue === null) list(mine); // this tab still has that game
    if (key?.startsWith(LISTED)) changed();
  });
}
