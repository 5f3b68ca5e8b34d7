// The page's line to the worker.

const STALL = 30_000; // with no sign of life while loading

/** Start Python. Resolves to a function that sends it a request, and gives its answer. */
export function startPython(onProgress, onFailure) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = [];
  let bytes = 0;
  let watch;

  function fail(...cause) {
    clearTimeout(watch);
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    onFailure(...cause);
  }

  function stillComing() {
    clearTimeout(watch);
    watch = setTimeout(() => fail("stalled"), STALL);
  }

  const ask = (request) => new Promise((resolve) => (waiting.push(resolve), worker.postMessage(request)));
  stillComing();
  return new Promise((resolve) => {
    worker.onerror = (event) => fail(event.message ? "crashed" : "incomplete", { detail: event.message, file: "worker.js" });
    worker.onmessage = ({ data }) => {
      if (data.failure) fail(...data.failure);
      else if (data.answer) waiting.shift()(data.answer);
      else if (data.ready) clearTimeout(watch), resolve(ask);
      else stillComing(), onProgress((bytes += data.arrived));
    };
  });
}
