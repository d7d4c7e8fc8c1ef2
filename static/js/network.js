// Requests that the page makes for itself.
export const csrf = () => document.cookie.match(/staffwork_csrf=(\w+)/)?.[1] ?? "";

// `crypto.randomUUID` needs HTTPS, which a home network lacks.
export const randomKey = () =>
  [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// Resolves to the whole reply, or to null if none came in time.
export async function ask(url, options = {}, ms = 8000) {
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), ms);
  try {
    const headers = { "HX-Request": "true", "X-CSRFToken": csrf() };
    const reply = await fetch(url, { ...options, headers, signal: stopper.signal });
    const elsewhere = reply.headers.get("HX-Redirect");
    const refusal = reply.headers.has("Staffwork-Refusal");
    const question = reply.headers.has("Staffwork-Question");
    const text = await reply.text();
    return { ok: reply.ok && !elsewhere, status: reply.status, text, elsewhere, refusal, question };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// A look that has ended sends its screen back to the lending seat. htmx would lose the open tab on the way.
export function sentElsewhere(reply) {
  const elsewhere = reply.getResponseHeader("HX-Redirect");
  if (elsewhere) location.replace(elsewhere + location.hash);
  return Boolean(elsewhere);
}
document.addEventListener("htmx:beforeOnLoad", (event) => sentElsewhere(event.detail.xhr) && event.preventDefault());
