// Runs Python off the page's thread, so that a thinking bot never freezes the page.

// A cause is a key in words.py, and the values for its places.
const fail = (...cause) => postMessage({ failure: cause });
const plainFetch = self.fetch;

// Pyodide only warns when one of its files does not arrive, and then waits for ever. So every
// download goes through here, which also tells the page that bytes are still coming.
self.fetch = async (address, options) => {
  const file = String(address.url ?? address).split("/").pop();
  let cause = "incomplete";
  let status;
  try {
    const response = await plainFetch(address, options);
    if (!response.ok) {
      [cause, status] = ["bad_status", response.status];
      throw new Error(cause);
    }
    const parts = [];
    for (let reader = response.body.getReader(), part; !(part = await reader.read()).done; ) {
      parts.push(part.value);
      postMessage({ arrived: part.value.length });
    }
    return new Response(new Blob(parts), { headers: { "Content-Type": response.headers.get("Content-Type") } });
  } catch {
    fail(cause, { file, status });
    return new Promise(() => {}); // the page now ends this worker
  }
};

async function start() {
  const runtime = await (await fetch("runtime.json")).json();
  const indexURL = new URL(runtime.pyodide, self.location).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const python = await loadPyodide({ indexURL });
  for (const wheel of runtime.wheels) {
    python.unpackArchive(await (await fetch(wheel)).arrayBuffer(), "wheel");
  }
  const table = python.pyimport("playground.table");
  self.onmessage = ({ data }) => postMessage({ answer: JSON.parse(table.answer(JSON.stringify(data))) });
  postMessage({ ready: true });
}

start().catch((error) => fail("crashed", { detail: error?.message?.split("\n")[0] ?? "a file is damaged" }));
