// A tap is a click, and a long press is a right click. A swipe is an arrow key at a board, and elsewhere it scrolls.

import { element } from "./api.js";
import { KEYS } from "./keys.js";

const LONG_PRESS = 500;
const TAP_PIXELS = 12;
const SWIPE_PIXELS = 40;
const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];

export function followTouches(screen) {
  const area = element("terminal");
  let touch = null;

  function click({ x, y }, button) {
    const { left, top, width, height } = screen.cells();
    const [column, row] = [Math.floor((x - left) / width) + 1, Math.floor((y - top) / height) + 1];
    if (column > 0 && row > 0) screen.type(`\x1b[<${button};${column};${row}M\x1b[<${button};${column};${row}m`);
  }

  function forget() {
    clearTimeout(touch?.timer);
    touch = null;
  }

  area.addEventListener("touchstart", ({ touches }) => {
    forget();
    if (touches.length > 1) return;
    const start = { x: touches[0].clientX, y: touches[0].clientY };
    const timer = setTimeout(() => (click(start, RIGHT_BUTTON), forget()), LONG_PRESS);
    touch = { ...start, timer, hasMoved: false };
  });

  area.addEventListener("touchmove", ({ touches }) => {
    if (!touch) return;
    const [across, down] = [touches[0].clientX - touch.x, touches[0].clientY - touch.y];
    if (Math.hypot(across, down) > TAP_PIXELS) {
      touch.hasMoved = true;
      clearTimeout(touch.timer);
    }
    if (!screen.report.board) {
      const { height } = screen.cells();
      const rows = Math.trunc(down / height);
      screen.type(KEYS[rows > 0 ? "↑" : "↓"].repeat(Math.abs(rows)));
      touch.y += rows * height;
    } else if (Math.hypot(across, down) > SWIPE_PIXELS) {
      screen.type(KEYS[Math.abs(across) > Math.abs(down) ? (across > 0 ? "→" : "←") : down > 0 ? "↓" : "↑"]);
      forget();
    }
  });

  area.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault(); // the browser would add a click of its own
    if (touch && !touch.hasMoved) click(touch, LEFT_BUTTON);
    forget();
  });
  area.addEventListener("touchcancel", forget);
}
