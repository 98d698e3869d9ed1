// One press is one choice, though the next step's button may appear under the same finger.

const DOUBLE_TAP = { milliseconds: 350, pixels: 20 };

let last = { time: -Infinity, x: 0, y: 0, isFace: false };

/** @param {Event} event */
function swallow(event) {
  if (!(event.target instanceof Element)) return;
  if (!event.target.closest("#board button, #choices button, #notice button")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.detail) return; // From the keyboard.
  const isFace = event.target instanceof Element && event.target.matches(".face");
  const now = { time: event.timeStamp, x: event.clientX, y: event.clientY, isFace };
  // Touch screens do not always count taps in `detail`.
  const isNear = Math.hypot(now.x - last.x, now.y - last.y) < DOUBLE_TAP.pixels;
  const isDouble = event.detail > 1 || (isNear && now.time - last.time < DOUBLE_TAP.milliseconds);
  // Two real dice often show the same face.
  if (isDouble && !(isFace && last.isFace)) swallow(event);
  last = now;
}

document.addEventListener("click", onClick, true);
document.addEventListener("keydown", (e) => e.repeat && e.key === "Enter" && swallow(e), true);
