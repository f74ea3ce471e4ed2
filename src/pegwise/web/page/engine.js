// Asks the engine. An answer is only ever found under its own question, so none is shown stale.
import { redraw } from "./dom.js";
import { readFile } from "./files.js";
import { send } from "./transport.js";

const REMEMBERED = 150;
const SLOW_MILLISECONDS = 500;
export const LISTS = ["secrets", "guesses", "weights"];

const lookups = new Map();
const wanted = new Set();
export const running = new Set();

// Starts a piece of work that the player can stop, and returns it. `job` is given a function like `ask`.
export function start(job) {
  const stopper = new AbortController();
  const work = { stop: (reason) => stopper.abort(reason), isPending: true };
  const timer = setTimeout(() => note({ isSlow: true }), SLOW_MILLISECONDS);
  const note = (news) => {
    Object.assign(work, news);
    redraw();
  };
  const end = (news) => {
    clearTimeout(timer);
    running.delete(work);
    note({ isPending: false, ...news });
  };
  running.add(work);
  job((name, body) => ask(name, body, stopper.signal, (share) => note({ share }))).then(
    (value) => end({ value }),
    (error) => end(stopper.signal.aborted ? { isStopped: true } : { error }),
  );
  return work;
}

// The engine's answer to a request. It throws the engine's refusal as an error.
async function ask(name, body, signal, onshare) {
  const [status, text] = await send(name, JSON.stringify(await withFiles(body)), signal, onshare);
  signal.throwIfAborted();
  let answer;
  try {
    answer = JSON.parse(text);
  } catch {
    throw new Error(`The engine’s answer could not be read (status ${status}).`);
  }
  // Asking again helps only if the question was not at fault.
  if (status !== 200) throw Object.assign(new Error(answer.error), { isFinal: status === 400 });
  return answer;
}

// The request with the text of each file and long list, which are kept apart and named by their keys.
async function withFiles(body) {
  const opened = async (holder, names) => {
    const kept = names.filter((name) => holder?.[name]?.startsWith("#"));
    const texts = await Promise.all(kept.map(async (name) => [name, await readFile(holder[name])]));
    return { ...holder, ...Object.fromEntries(texts) };
  };
  return { ...(await opened(body, ["file"])), rules: await opened(body.rules, LISTS) };
}

// The work on a question, which has `value`, `error`, `isStopped` or `isPending`. A view calls this
// as it draws.
export function lookUp(name, body) {
  const key = JSON.stringify([name, body]);
  const work = lookups.get(key) ?? start((ask) => ask(name, body));
  work.retry = () => lookups.delete(key);
  lookups.delete(key);
  lookups.set(key, work);
  wanted.add(key);
  return work;
}

// Gives up the work that the last drawing did not ask for.
export function dropUnwanted() {
  for (const [key, work] of lookups) {
    // What the player stopped must not start again by itself.
    const isSettled = work.value !== undefined || work.isStopped;
    if (wanted.has(key) || (isSettled && lookups.size <= REMEMBERED)) continue;
    running.delete(work);
    work.stop();
    lookups.delete(key);
  }
  wanted.clear();
}
