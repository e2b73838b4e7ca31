// The keys that a browser keeps for itself, the keys on the screen, and a phone's keyboard.

import { element } from "./api.js";

/** What each key sends, by the name that the shell shows for it. */
export const KEYS = {
  Esc: "\x1b", Enter: "\r", Tab: "\t", Space: " ", Del: "\x1b[3~", Home: "\x1b[H", End: "\x1b[F",
  "↑": "\x1b[A", "↓": "\x1b[B", "→": "\x1b[C", "←": "\x1b[D", PgUp: "\x1b[5~", PgDn: "\x1b[6~",
  "↑↓": "\x1b[6~", // the button of a text that scrolls
};
const ALWAYS_SHOWN = ["Esc", "Enter"];
const BACKSPACE = "\x7f";

const control = (letter) => String.fromCharCode(letter.charCodeAt(0) & 0x1f);

function bytesOf(name) {
  if (/^\^[A-Z]$/.test(name)) return control(name[1]);
  return KEYS[name] ?? ([...name].length === 1 ? name : undefined);
}

export class KeyBar {
  #screen;
  #field = element("typing");
  #row = element("typing-row");
  #control = element("control");
  #sent = [];
  #wantedText = false;
  #shownKeys = "";

  constructor(screen) {
    this.#screen = screen;
    screen.terminal.attachCustomKeyEventHandler((event) => this.#isForTerminal(event));
    const bar = element("bar");
    bar.onmousedown = (event) => event.target === this.#field || event.preventDefault(); // a key takes no focus
    bar.onclick = ({ target }) => target.dataset.key && this.#press(target.dataset.key);
    element("keyboard").onclick = () => this.#showField(this.#row.hidden);
    this.#control.onclick = () => this.#holdControl(!this.#holdsControl);
    this.#field.oninput = () => this.#sendEdit();
    this.#field.onkeydown = (event) => this.#keyInField(event);
    this.#field.onpaste = (event) => {
      event.preventDefault();
      screen.terminal.paste(event.clipboardData.getData("text"));
    };
  }

  /** Show the buttons of the shell's present screen. */
  show({ keys, wants_text: wantsText }) {
    if (String(keys) !== this.#shownKeys) {
      this.#shownKeys = String(keys);
      const offered = keys.filter(([name]) => bytesOf(name) && !ALWAYS_SHOWN.includes(name));
      element("actions").replaceChildren(...offered.map(([name, label]) => button(name, label)));
    }
    if (this.#screen.isTouch && wantsText !== this.#wantedText) this.#showField(wantsText);
    this.#wantedText = wantsText;
  }

  #isForTerminal(event) {
    const letter = /^Key([TNW])$/.exec(event.code)?.[1];
    if (letter && event.altKey && !event.ctrlKey) {
      event.preventDefault();
      if (event.type === "keydown") this.#screen.type(control(letter));
      return false;
    }
    const key = event.key.toLowerCase();
    const copies = key === "c" && this.#screen.terminal.hasSelection();
    const isBrowsers = event.ctrlKey && !event.altKey && (copies || ["v", "-", "+", "=", "0"].includes(key));
    return !isBrowsers && !["F5", "F11", "F12"].includes(event.key);
  }

  #press(name) {
    this.#clearField();
    this.#screen.type(bytesOf(name));
  }

  #showField(isShown) {
    if (isShown === this.#row.hidden) this.#clearField();
    this.#row.hidden = !isShown;
    (isShown ? this.#field : this.#screen.terminal).focus();
  }

  #clearField() {
    this.#field.value = "";
    this.#sent = [];
    this.#holdControl(false);
  }

  get #holdsControl() {
    return this.#control.getAttribute("aria-pressed") === "true";
  }

  #holdControl(isHeld) {
    this.#control.setAttribute("aria-pressed", isHeld);
  }

  #keyInField(event) {
    if (event.key === "Enter" || event.key === "Escape") this.#press(event.key === "Enter" ? "Enter" : "Esc");
    else if (event.key === "Backspace" && !this.#field.value) this.#screen.type(BACKSPACE);
  }

  /** A phone's keyboard reports no keys, and rewrites whole words. So the change in the text is what is sent. */
  #sendEdit() {
    const now = graphemes(this.#field.value);
    if (this.#holdsControl && /^[a-z]$/i.test(now.at(-1))) return this.#press(`^${now.at(-1).toUpperCase()}`);
    let same = 0;
    while (same < now.length && now[same] === this.#sent[same]) same++;
    this.#screen.type(BACKSPACE.repeat(this.#sent.length - same) + now.slice(same).join(""));
    this.#sent = now;
  }
}

function button(name, label) {
  const made = document.createElement("button");
  made.dataset.key = name;
  made.textContent = label;
  return made;
}

/** The shell's Backspace deletes one of these. */
function graphemes(text) {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}
