// The playground's words. They are written in words.py, and the site's build puts them in the page.

/** By code, each language's `name` and `words`. */
export const LANGUAGES = JSON.parse(document.getElementById("words").textContent);
const STORE = "badam-satti language";

function remembered() {
  try {
    return localStorage.getItem(STORE);
  } catch {
    return null;
  }
}

const wanted = [remembered(), ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())];
export let language = wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";

export function chooseLanguage(code) {
  language = code;
  try {
    localStorage.setItem(STORE, code);
  } catch {
    // The page already warns that this browser saves nothing.
  }
}

export const words = (key, places = {}) => LANGUAGES[language].words[key].replace(/{(\w+)}/g, (_, name) => places[name]);

/** Put the words into the game. The site around it stays English. */
export function label(root) {
  root.lang = language;
  for (const each of root.querySelectorAll("[data-words]")) each.textContent = words(each.dataset.words);
  for (const each of root.querySelectorAll("[data-placeholder]")) each.placeholder = words(each.dataset.placeholder);
}
