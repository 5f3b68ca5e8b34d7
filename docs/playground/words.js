// The playground's words. They are written in words.py, and the site's build puts them in the page.

const WORDS = JSON.parse(document.getElementById("words").textContent);

export const words = (key, places = {}) => WORDS[key].replace(/{(\w+)}/g, (_, name) => places[name]);

export function labelPage() {
  for (const each of document.querySelectorAll("[data-words]")) each.textContent = words(each.dataset.words);
  for (const each of document.querySelectorAll("[data-placeholder]")) each.placeholder = words(each.dataset.placeholder);
}
