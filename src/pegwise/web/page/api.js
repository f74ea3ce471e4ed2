// Talks to the server, and shows what goes wrong.

let pending = 0;

export async function call(name, body) {
  const headers = { "Content-Type": "application/json" };
  const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  let response;
  try {
    response = await fetch(`api/${name}`, request);
  } catch {
    throw new Error("The server does not answer. Is 'pegwise serve' still running?");
  }
  const answer = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Runs what the user asked for. If it fails, the page stays as it was and says why.
export async function attempt(action) {
  const problem = document.getElementById("problem");
  problem.textContent = "";
  document.body.ariaBusy = ++pending > 0;
  try {
    await action();
  } catch (error) {
    problem.textContent = error.message;
  } finally {
    document.body.ariaBusy = --pending > 0;
  }
}
