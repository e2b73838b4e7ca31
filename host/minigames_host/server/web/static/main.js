// Signs the player in, and then joins the terminal, its keys and the menu to the shell on the server.

import { element } from "./api.js";
import { Connection } from "./connection.js";
import { enlargeFigurines } from "./figurines.js";
import { KeyBar } from "./keys.js";
import { setUpMenu } from "./menu.js";
import { Screen } from "./screen.js";
import { followTouches } from "./touch.js";
import { welcome } from "./welcome.js";

addEventListener("hashchange", () => location.reload());
await welcome();
element("shell").hidden = false;

export const screen = new Screen();
const keys = new KeyBar(screen);
const connection = new Connection(screen);
screen.onReport = (report) => {
  // The address bar always has the link to this screen, so a reload or a new connection comes back to it.
  if (/^\/(?!\/)/.test(report.link) && report.link !== location.pathname + location.search) {
    history.replaceState(null, "", report.link);
  }
  keys.show(report);
};
enlargeFigurines(screen.terminal);
followTouches(screen);
setUpMenu(screen);
connection.open();
