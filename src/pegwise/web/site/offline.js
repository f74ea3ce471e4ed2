// Sets the service worker up, and offers each new version once all of it is on the device.
import { redraw } from "./dom.js";

let isAsked = false;

// Registers the service worker. Call it once the engine has loaded, so that its files are in the
// browser's cache.
export async function keepOffline(engine) {
  if (isAsked) return;
  isAsked = true;
  const { serviceWorker } = navigator;
  const say = (text) => {
    engine.about = `The engine runs in this browser. ${text}`;
    redraw();
  };
  let registration;
  try {
    registration = await serviceWorker.register("service-worker.js");
  } catch {
    return say(
      "It cannot be kept for use offline here: that needs an https address, and a window that is not private.",
    );
  }
  serviceWorker.ready.then(() =>
    say("It works offline, and your browser’s menu can add it to the home screen."),
  );

  const offer = () => {
    const { waiting, active } = registration;
    engine.update = waiting && active && (() => waiting.postMessage("take over"));
    redraw();
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));

  // The old files go with the old version, so every tab moves on. Its game is saved already.
  let hadVersion = Boolean(serviceWorker.controller);
  serviceWorker.addEventListener("controllerchange", () => {
    if (hadVersion) location.reload();
    hadVersion = true;
  });
}
