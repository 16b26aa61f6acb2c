// Requests that may fail: the page says so, and offers another try.
import { create } from "./dom.ts";

/** Like `fetch`, but an answer such as 404 is a failure too. */
export async function fetchOk(url: string | URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** Calls `load` until it succeeds. After each failure, `status` holds a button for the next try. */
export async function untilLoaded<Value>(
  status: Element,
  what: string,
  load: () => Promise<Value>,
): Promise<Value> {
  for (;;) {
    try {
      return await load();
    } catch (error) {
      console.warn(error);
      const button = create("button", { type: "button", className: "retry" }, "Try again");
      status.replaceChildren(`Could not load ${what}. `, button);
      await new Promise((resolve) => button.addEventListener("click", resolve));
      status.textContent = "Loading…";
    }
  }
}
