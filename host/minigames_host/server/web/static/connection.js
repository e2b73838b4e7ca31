// The WebSocket to the shell. It connects again by itself, unless the server has ended the session for a reason.

import { ask, element } from "./api.js";

const FIRST_RETRY = 250;
const LONGEST_RETRY = 5_000;
const PING_INTERVAL = 20_000;
const PATIENCE = 8_000; // how long the server has to answer
const LONGEST_INPUT = 60_000; // just under what the server takes at once

export class Connection {
  #screen;
  #socket = null;
  #tab = crypto.randomUUID();
  #delay = FIRST_RETRY;
  #retry = null;
  #deadline = null;

  constructor(screen) {
    this.#screen = screen;
    const { terminal } = screen;
    terminal.onData((text) => this.#type(text));
    terminal.onResize(({ cols, rows }) => this.#send(`resize ${cols} ${rows}`));
    // A socket that died while the phone slept may still look open, so it is tested.
    const wake = () => (this.#retry ? this.#reconnect() : this.#ping());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    setInterval(() => this.#ping(), PING_INTERVAL);
    element("come-back").onclick = () => this.#reconnect();
  }

  open() {
    const { terminal } = this.#screen;
    const link = location.pathname + location.search;
    const query = new URLSearchParams({ link, size: `${terminal.cols} ${terminal.rows}`, tab: this.#tab });
    this.#discardSocket();
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${query}`));
    let isFirst = true;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#send(`resize ${terminal.cols} ${terminal.rows}`);
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#deadline);
      this.#deadline = null;
      if (typeof data === "string") return this.#obey(JSON.parse(data));
      if (isFirst) {
        // The old screen stays in sight until the new one comes.
        isFirst = false;
        this.#delay = FIRST_RETRY;
        this.#screen.reset();
        element("banner").hidden = true;
      }
      terminal.write(new Uint8Array(data));
    };
    this.#expectAnswer(3 * PATIENCE);
  }

  #obey({ ended, reconnect }) {
    if (ended === undefined) return;
    if (reconnect) return this.#lost("The server is restarting. Your games are kept.");
    this.#discardSocket();
    document.title = "minigames";
    // A command that is refused says why on the terminal, and ends.
    this.#screen.terminal.write("", () => showBanner(ended || this.#screen.text() || "You have left. Your games are kept.", true));
  }

  #lost(reason = "The connection was lost.") {
    this.#discardSocket();
    showBanner(`${reason} Connecting again…`, false);
    // After a restart, chance keeps everyone from coming back at the same moment.
    this.#retry = setTimeout(() => this.#reconnect(), this.#delay * (0.5 + Math.random()));
    this.#delay = Math.min(2 * this.#delay, LONGEST_RETRY);
  }

  /** A browser cannot see why a WebSocket is refused, so it first asks whether it is still signed in. */
  async #reconnect() {
    this.#discardSocket();
    try {
      if ((await ask("visit")).player) this.open();
      else location.reload();
    } catch (error) {
      if (!this.#socket) this.#lost(error.message);
    }
  }

  #type(text) {
    if (!text) return;
    const bytes = new TextEncoder().encode(text);
    if (bytes.length <= LONGEST_INPUT) this.#send(bytes);
    else alert("That is too long to paste. The limit is 60 KB.");
  }

  #ping() {
    if (this.#send("ping")) this.#expectAnswer(PATIENCE);
  }

  #expectAnswer(milliseconds) {
    this.#deadline ??= setTimeout(() => this.#lost(), milliseconds);
  }

  /** Keys are dropped while there is no connection, since they might land on another position later. */
  #send(data) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(data);
    return isOpen;
  }

  #discardSocket() {
    clearTimeout(this.#deadline);
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = this.#deadline = this.#retry = null;
  }
}

function showBanner(text, hasButtons) {
  element("banner-text").textContent = text;
  element("come-back").hidden = element("to-lobby").hidden = !hasButtons;
  element("banner").hidden = false;
}
