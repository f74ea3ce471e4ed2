// Drops the second half of a double tap, or of a double Enter, which would act on whatever the first
// one put in its place. Keys that are meant to be pressed twice are left alone.

const MILLISECONDS = 400;
const PIXELS = 24;

export const REPEATS = { "data-repeats": true }; // the properties of such a key

// Starts to watch for second taps.
export function dropSecondTaps() {
  let tap = null;
  let enter = -Infinity;
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  addEventListener(
    "click",
    (event) => {
      if (event.detail === 0) return; // it came from a key
      const isNear = tap && Math.hypot(event.clientX - tap.clientX, event.clientY - tap.clientY) < PIXELS;
      if (isNear && event.timeStamp - tap.timeStamp < MILLISECONDS) drop(event);
      else tap = event.target.closest("[data-repeats], label, input") ? null : event;
    },
    { capture: true },
  );

  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Enter" || event.target.closest("[data-repeats], textarea")) enter = -Infinity;
      else if (event.repeat || event.timeStamp - enter < MILLISECONDS) drop(event);
      else enter = event.timeStamp;
    },
    { capture: true },
  );
}
