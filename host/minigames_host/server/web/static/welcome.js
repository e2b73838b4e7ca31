// The form that a browser sees until it is signed in.

import { ask, element } from "./api.js";

/** Resolves once this browser is signed in. */
export async function welcome() {
  let code = codeIn(location.hash);
  for (;;) {
    let visit;
    try {
      visit = await ask("visit", { code });
    } catch (error) {
      await show({ problem: error.message, button: "Try again" });
      continue;
    }
    const { player, invitation } = visit;
    if (player && invitation) {
      const greeting = `This browser is signed in as ${player.name}, so the invitation was not used. To use it here, sign out from the menu and open it again.`;
      await show({ greeting, button: `Go on as ${player.name}` });
    }
    if (player) break;
    if (!navigator.cookieEnabled) {
      await show({ problem: "This browser must allow cookies, so that it can remember you.", button: "Try again" });
    } else if (invitation || visit.open) {
      await join(visit, invitation ? code : "");
      code = "";
    } else {
      const greeting = "This server admits only invited players. Ask whoever runs it for a link.";
      await show({ greeting, problem: visit.problem, asksCode: true, button: "Go on" });
      code = codeIn(element("code").value);
    }
  }
  element("welcome").hidden = true;
  history.replaceState(null, "", location.pathname + location.search);
}

async function join({ invitation, longestName, problem }, code) {
  const asksName = !invitation || invitation.isNew;
  const greeting = asksName
    ? `${invitation ? "You are invited to play. " : ""}Choose the name that others will see. This browser will remember you.`
    : `This link lets this browser play as ${invitation.name}.`;
  element("name").value = invitation?.name ?? "";
  element("name").maxLength = longestName;
  for (;;) {
    await show({ greeting, problem, asksName, button: "Play" });
    try {
      return await ask("join", { code, name: asksName ? element("name").value : "" });
    } catch (error) {
      problem = error.message;
    }
  }
}

/** Resolves when the form is sent. */
function show({ greeting = "", problem = "", asksCode = false, asksName = false, button }) {
  element("greeting").textContent = greeting;
  element("problem").textContent = problem;
  element("enter").textContent = button;
  element("welcome").hidden = false;
  for (const [id, isAsked] of [["code", asksCode], ["name", asksName]]) {
    element(`${id}-row`).hidden = !isAsked;
    element(id).required = isAsked;
    if (isAsked) element(id).focus();
  }
  return new Promise((resolve) => {
    element("welcome").onsubmit = (event) => {
      event.preventDefault();
      resolve();
    };
  });
}

/** A code may come alone, in a link, or in an ssh command. */
function codeIn(text) {
  return text.split("#").pop().trim().replace(/^ssh\s+(-p\s*\d+\s+)?|@.*/g, "").slice(0, 200);
}
