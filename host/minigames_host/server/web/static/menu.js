// What a terminal cannot do: links to copy, downloads, and signing out.

import { ask, element } from "./api.js";

export function setUpMenu(screen) {
  const menu = element("menu");
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector("[data-closes]").onclick = () => dialog.close();
    dialog.onclose = () => screen.terminal.focus();
  }
  for (const input of document.querySelectorAll("input[readonly]")) input.onclick = () => input.select();

  onClick("open-menu", async () => {
    element("own-link").value = location.href;
    element("copy-link").textContent = "Copy the link";
    element("public-page").hidden = true;
    menu.showModal();
    const { player, publicPages } = await ask("visit");
    if (!player) return location.reload();
    element("signed-in").textContent = `You are ${player.name}`;
    const [, kind, id] = /^\/(tournament|game|replay|review|analyse)\/(\d+)$/.exec(location.pathname) ?? [];
    element("public-page").hidden = !(publicPages && id);
    element("public-page").href = `/public/${kind === "tournament" ? kind : "game"}/${id}`;
  });

  onClick("copy-link", async () => {
    await navigator.clipboard.writeText(location.href);
    element("copy-link").textContent = "Copied";
  });

  onClick("link-device", async () => {
    const { ssh, url, picture } = await ask("link-device");
    element("device-picture").src = picture;
    element("device-link").value = url;
    element("device-ssh").value = ssh;
    menu.close();
    element("device").showModal();
  });

  onClick("ask-to-sign-out", async () => {
    const { player } = await ask("visit");
    element("leaving-text").textContent = player?.hasOtherKeys
      ? "Your games are kept. To come back here, link this browser again from your other device."
      : "This browser is your only way into your account. To come back to your games, you would need a link from whoever runs this server.";
    menu.close();
    element("leaving").showModal();
  });

  onClick("sign-out", async () => {
    element("leaving").close();
    menu.showModal();
    await ask("sign-out");
    location.assign("/");
  });
}

function onClick(id, action) {
  element(id).onclick = () => {
    element("menu-problem").textContent = "";
    action().catch((error) => (element("menu-problem").textContent = error.message));
  };
}
