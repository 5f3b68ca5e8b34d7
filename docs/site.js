// The install commands need this site's address, which only the browser knows.
const wheel = document.querySelector('a[href$=".whl"]');
for (const code of wheel ? document.querySelectorAll("pre > code") : []) {
  if (code.textContent.includes(".whl")) code.textContent = code.textContent.replace(/\S+\.whl/, wheel.href);
}

// On a phone the search covers the page, and a result on the same page would leave it there.
document.addEventListener("click", (event) => {
  const search = document.getElementById("__search");
  const result = event.target.closest(".md-search-result__link");
  if (!result || !document.body.hasAttribute("data-md-scrolllock")) return;
  // Closing it puts the page back where it was, so go to the result after that.
  const closing = new MutationObserver(() => {
    closing.disconnect();
    document.getElementById(decodeURIComponent(result.hash.slice(1)))?.scrollIntoView();
  });
  closing.observe(document.body, { attributeFilter: ["data-md-scrolllock"] });
  if (search.checked) search.click();
});
