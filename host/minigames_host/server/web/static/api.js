// Requests to the server, and the page's elements.

export const element = (id) => document.getElementById(id);

/** The server's answer. Throws an Error whose message is for the player. */
export async function ask(name, fields = {}) {
  let answer;
  try {
    const request = { method: "POST", body: JSON.stringify(fields), signal: AbortSignal.timeout(20_000) };
    answer = await (await fetch(`/api/${name}`, request)).json();
  } catch {
    throw new Error("The server cannot be reached just now.");
  }
  if (answer.error) throw new Error(answer.error);
  return answer;
}
