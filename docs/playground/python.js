// The page's line to the worker.

// After this long with no news, the page offers to start again. It does not give up, because a
// slow device is just as silent while it starts Python as a download that has stopped.
const PATIENCE = 30_000;

let stop; // ends the latest try

/** Start Python. Resolves to a function that sends it a request, and gives its answer. */
export function startPython(onProgress, onFailure) {
  stop?.();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = [];
  let bytes = 0;
  let watch;

  stop = () => {
    clearTimeout(watch);
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  };

  function fail(...cause) {
    stop();
    onFailure(...cause);
  }

  function arrived(more) {
    clearTimeout(watch);
    watch = setTimeout(() => onProgress(bytes, true), PATIENCE);
    onProgress((bytes += more), false);
  }

  const ask = (request) => new Promise((resolve) => (waiting.push(resolve), worker.postMessage(request)));
  arrived(0);
  return new Promise((resolve) => {
    worker.onerror = (event) => fail(event.message ? "crashed" : "incomplete", { detail: event.message, file: "worker.js" });
    worker.onmessage = ({ data }) => {
      if (data.failure) fail(...data.failure);
      else if (data.answer) waiting.shift()(data.answer);
      else if (data.ready) clearTimeout(watch), resolve(ask);
      else arrived(data.arrived);
    };
  });
}
