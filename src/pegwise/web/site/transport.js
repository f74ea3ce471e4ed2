// Carries a request to the engine, which here is a worker. It takes the place of page/transport.js.
// The worker cannot be interrupted, so it gets one request at a time, and a stop means a new one.
import { redraw } from "./dom.js";
import { keepOffline } from "./offline.js";

const GRACE_MILLISECONDS = 3000; // for work that nobody wants any more: most ends sooner by itself

export const engine = { loaded: 0, update: null, about: "The engine runs in this browser." };

const queue = [];
let worker = null;
let current = null;

function startWorker() {
  const own = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  [worker, engine.loaded] = [own, 0];
  own.onerror = () => fail("The engine could not be loaded. Check the connection.");
  own.onmessage = ({ data }) => {
    if (worker !== own) return;
    if (data.failure) fail(data.failure);
    else if (data.answer) finish(data.answer);
    else if (data.share != null) current.onshare(data.share);
    else {
      engine.loaded = data.loaded;
      if (data.loaded === 1) keepOffline(engine);
      next();
      redraw();
    }
  };
}

function endWorker() {
  worker?.terminate();
  [worker, current] = [null, null];
}

function fail(cause) {
  for (const job of [current, ...queue.splice(0)]) job?.reject(new Error(cause));
  endWorker();
  engine.loaded = 1; // nothing is loading; the next request tries again
  redraw();
}

function finish(answer) {
  current.resolve(answer);
  current = null;
  next();
}

function next() {
  if (current || engine.loaded < 1 || !queue.length) return;
  current = queue.shift();
  worker.postMessage([current.name, current.body]);
}

function giveUp(job, isUrgent) {
  if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
  job.reject(new Error("Stopped."));
  setTimeout(
    () => {
      if (current !== job) return;
      endWorker();
      startWorker();
      redraw();
    },
    isUrgent ? 0 : GRACE_MILLISECONDS,
  );
}

// Queues a request, and promises the status and the text of its answer.
export function send(name, body, signal, onshare) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const job = { name, body, onshare, resolve, reject };
    signal.addEventListener("abort", () => giveUp(job, signal.reason === "now"));
    queue.push(job);
    if (!worker) startWorker();
    next();
  });
}

// Starts the worker after the first frame, so that the page need not share the line and the
// processor with it.
export function warmUp() {
  requestAnimationFrame(() => setTimeout(() => worker || startWorker()));
}
