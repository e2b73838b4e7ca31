// The terminal, and the size of its font.

import { element } from "./api.js";

const REPORT = 7707; // the escape sequence of ui/shell/browser.py
const FONT = '"DejaVu Sans Mono", Menlo, Consolas, "Roboto Mono", monospace';
const NARROW_PIXELS = 600;
const NARROW_COLUMNS = { fewest: 32, usual: 42, most: 59 };
const MENU_LINE_HEIGHT = 1.5; // taller rows are easier to tap
const LEAST_SIZE = [80, 24];
const ROOMY_SIZE = [110, 34];
const USUAL_FONT_SIZE = 15;
const SMALLEST_FONT_SIZE = 4;
const CELL_SHAPE = { width: 0.6, height: 1.16 }; // of most monospace fonts, at a size of 1
const LARGEST_SIZE = [500, 200];

// Where a phone is emulated, Chromium gives this in CSS pixels, and xterm.js then draws at twice the size. Safari has
// no such property, and xterm.js does well without it.
delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

export class Screen {
  terminal = new xterm.Terminal({
    allowProposedApi: true,
    fontFamily: FONT,
    scrollback: 0,
    drawBoldTextInBrightColors: false,
    theme: { background: "#14161a", foreground: "#e6e6e6" },
  });
  report = {};
  onReport = () => {};
  isTouch = matchMedia("(pointer: coarse)").matches;
  #room = { width: 0, height: 0 };
  #audio = null;

  constructor() {
    const { terminal } = this;
    // The canvas draws blocks and lines without gaps, whatever the device's fonts, and needs no inline styles.
    terminal.loadAddon(new xterm.CanvasAddon());
    terminal.loadAddon(new xterm.Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    terminal.open(element("terminal"));
    terminal.element.oncontextmenu = (event) => event.shiftKey || event.preventDefault();
    terminal.onTitleChange((title) => (document.title = title || "minigames"));
    terminal.onBell(() => this.#ring());
    terminal.parser.registerOscHandler(REPORT, (json) => {
      const before = String(this.report.board);
      this.report = JSON.parse(json);
      this.onReport(this.report);
      if (String(this.report.board) !== before) queueMicrotask(() => this.#fit()); // once the parser is done
      return true;
    });
    if (this.isTouch) terminal.textarea.inputMode = "none";
    visualViewport.addEventListener("resize", () => this.#fit());
    this.#fit();
    terminal.focus();
  }

  /** Send these bytes as if they were typed. */
  type(text) {
    this.terminal.input(text);
  }

  reset() {
    this.terminal.write("\x1bc");
  }

  /** What is on the terminal, as one line. */
  text() {
    const { buffer, cols, rows } = this.terminal;
    const lines = Array.from({ length: rows }, (_, y) => buffer.active.getLine(y));
    return lines.map((line) => (line.isWrapped ? "" : " ") + line.translateToString(false, 0, cols)).join("").replace(/\s+/g, " ").trim();
  }

  /** Where the cells are in the window, and the size of one. */
  cells() {
    const { left, top, width, height } = this.terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
    return { left, top, width: width / this.terminal.cols, height: height / this.terminal.rows };
  }

  #fit() {
    const shell = element("shell");
    if (visualViewport.scale > 1.01) return; // the player has zoomed in with two fingers
    const isNarrow = innerWidth < NARROW_PIXELS;
    const isPhone = this.isTouch && Math.min(window.screen.width, window.screen.height) < NARROW_PIXELS;
    shell.style.height = `${visualViewport.height}px`;
    shell.classList.toggle("narrow", isNarrow);
    shell.classList.toggle("touch", this.isTouch);
    shell.classList.toggle("sideways", isPhone && !isNarrow);
    const { width, height } = element("terminal").getBoundingClientRect();
    // A phone's keyboard takes rows away, and leaves the font as it is.
    const keepsHeight = this.isTouch && width === this.#room.width;
    this.#room = { width, height: Math.max(height, keepsHeight ? this.#room.height : 0) };
    const { options } = this.terminal;
    options.lineHeight = isNarrow && !this.report.board ? MENU_LINE_HEIGHT : 1;
    if (isNarrow) this.#sizeNarrowFont();
    else this.#sizeFont(Math.max(USUAL_FONT_SIZE, this.#fontSizeFor(...ROOMY_SIZE)), ...LEAST_SIZE);
    const cell = this.cells();
    const columns = Math.min(Math.floor(width / cell.width + 0.01), isNarrow ? NARROW_COLUMNS.most : LARGEST_SIZE[0]);
    this.terminal.resize(Math.max(2, columns), Math.max(2, Math.min(Math.floor(height / cell.height), LARGEST_SIZE[1])));
  }

  /** On a phone, the board fills the width if that leaves room for its panel. */
  #sizeNarrowFont() {
    const { fewest, usual, most } = NARROW_COLUMNS;
    const [columns, rows] = this.report.board ?? [usual, 1];
    this.#sizeFont(Infinity, Math.min(Math.max(columns, fewest), most), rows, this.#fontSizeFor(most, 1));
  }

  /** Take the largest size, up to `wanted`, at which so many cells fit. Only a trial tells how a font is rounded. */
  #sizeFont(wanted, columns, rows, smallest = SMALLEST_FONT_SIZE) {
    for (let size = Math.min(wanted, this.#fontSizeFor(columns, rows)); ; size *= 0.97) {
      this.terminal.options.fontSize = Math.max(size, smallest);
      const { width, height } = this.cells();
      if (size <= smallest || (columns * width <= this.#room.width + 1 && rows * height <= this.#room.height)) return;
    }
  }

  /** About the largest at which so many cells fit. A cell's width is a whole number of the device's pixels. */
  #fontSizeFor(columns, rows) {
    const pixels = Math.floor((this.#room.width * devicePixelRatio) / columns) + 0.5;
    return Math.min(pixels / devicePixelRatio / CELL_SHAPE.width, this.#room.height / rows / CELL_SHAPE.height);
  }

  /** A browser makes no sound until the player has touched the page. */
  #ring() {
    if (!navigator.userActivation?.hasBeenActive) return;
    navigator.vibrate?.(80);
    const audio = (this.#audio ??= new AudioContext());
    const tone = new OscillatorNode(audio, { frequency: 660 });
    tone.connect(new GainNode(audio, { gain: 0.05 })).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.08);
  }
}
