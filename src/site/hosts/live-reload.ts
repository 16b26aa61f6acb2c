import { escapeMarkup } from "../../core/words.ts";

const EVENTS_PATH = "/.wayloom/events";
const PROBLEM_STYLE = "all: initial; position: fixed; inset: 0; z-index: 2147483647; " +
  "padding: 6vmin; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; " +
  "font: 16px/1.6 ui-monospace, monospace; color: #ffe9e3; background: #2b1512";

/** Middleware that reloads open pages, and lays the last build's problems over them. */
export class LiveReload {
  #revision = crypto.randomUUID();
  #problems: string | undefined;
  readonly #listeners = new Set<ReadableStreamDefaultController<string>>();

  get hasProblems(): boolean {
    return this.#problems !== undefined;
  }

  reload(problems?: string): void {
    this.#problems = problems;
    this.#revision = crypto.randomUUID();
    for (const listener of this.#listeners) this.#announce(listener);
  }

  async handle(
    request: Request,
    next: (request: Request) => Response | Promise<Response>,
  ): Promise<Response> {
    if (new URL(request.url).pathname === EVENTS_PATH) return this.#events();
    // Taken first, so that a page read during a build is reloaded after it.
    const additions = this.#additions();
    const response = await next(request);
    if (!response.body || !response.headers.get("content-type")?.includes("html")) return response;
    const html = (await response.text()).replace(/(?=<\/body>(?![^]*<\/body>))|$/, () => additions);
    const headers = new Headers(response.headers);
    headers.delete("content-length");
    return new Response(html, { status: response.status, headers });
  }

  #additions(): string {
    // Browsers allow six connections to a host, so a hidden tab gives its own up.
    const script = `<script type="module">
      let events;
      const listen = () => {
        events?.close();
        if (document.hidden) return;
        events = new EventSource("${EVENTS_PATH}");
        events.onmessage = ({ data }) => data === "${this.#revision}" || location.reload();
      };
      document.addEventListener("visibilitychange", listen);
      listen();
    </script>`;
    if (this.#problems === undefined) return script;
    return `<pre role="alert" style="${PROBLEM_STYLE}">${
      escapeMarkup(this.#problems)
    }</pre>${script}`;
  }

  #events(): Response {
    let listener: ReadableStreamDefaultController<string>;
    const events = new ReadableStream<string>({
      start: (controller) => {
        this.#listeners.add(listener = controller);
        this.#announce(listener);
      },
      cancel: () => void this.#listeners.delete(listener),
    });
    return new Response(events.pipeThrough(new TextEncoderStream()), {
      headers: { "content-type": "text/event-stream", "cache-control": "no-store" },
    });
  }

  #announce(listener: ReadableStreamDefaultController<string>): void {
    listener.enqueue(`data: ${this.#revision}\n\n`);
  }
}
