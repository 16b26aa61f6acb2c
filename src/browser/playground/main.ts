// The playground. Its state is the entry's text and files (history.ts). Each control changes that
// state (editor.ts), and everything on the page is drawn from it again.
import { copyOnClick, find, onClick, setText } from "../dom.ts";
import { fetchArchive } from "../worker/start.ts";
import { linkedText, readRemixedPage } from "./address.ts";
import { EntryEditor } from "./editor.ts";
import { storeFiles } from "./history.ts";
import { showProblem } from "./problem.ts";
import { Result } from "./result.ts";

const FIRST_ENTRY = "---\nseed: 7\n---\n";

const entryBox = find<HTMLTextAreaElement>("#entry");
const editor = new EntryEditor(), { history } = editor;
const result = new Result(editor);

editor.addEventListener("change", showState);
editor.addEventListener("address", openAddress);
editor.addEventListener("error", (event) => {
  showProblem({ message: (event as ErrorEvent).message, remedy: "try again" }, editor);
});
entryBox.addEventListener("input", () => editor.type(entryBox.value, entryBox));
copyOnClick("#copy", entryBox);
onClick("#undo", () => editor.enqueue(() => history.undo()));
onClick("#redo", () => editor.enqueue(() => history.redo()));
addEventListener("keydown", undoByKey);
// The other controls have more code than the first map needs, so they come after it.
result.addEventListener("outcome", startControls, { once: true });

if (history.restore()) showState();
else openAddress();

function showState(): void {
  setText(entryBox, editor.state.text);
  entryBox.disabled = false;
  find<HTMLButtonElement>("#undo").disabled = !history.canUndo;
  find<HTMLButtonElement>("#redo").disabled = !history.canRedo;
  find("#waiting").hidden = editor.state.painting === undefined;
  result.update();
}

async function openAddress(): Promise<void> {
  const linked = linkedText(), state = { text: FIRST_ENTRY, entryPath: "map.md", files: {} };
  const address = location.href;
  find("#notice").hidden = true;
  try {
    const page = await readRemixedPage();
    if (page) Object.assign(state, { text: page.text, entryPath: `${page.name}.md` });
    if (page?.archive) {
      const { entryPath, bytesByPath } = await fetchArchive(editor.engines, page.archive);
      Object.assign(state, { entryPath, files: await storeFiles(bytesByPath) });
    }
  } catch (error) {
    showNotice((error as Error).message, () => {
      self.history.replaceState(null, "", address);
      location.reload();
    });
  }
  history.start({ ...state, text: linked ?? state.text });
}

async function startControls(): Promise<void> {
  const controls = await import("./controls.ts").catch(() => {});
  if (controls) return controls.startControls(editor, result);
  showNotice("The controls could not be loaded. Check your connection.", () => location.reload());
}

function showNotice(message: string, tryAgain: () => void): void {
  find("#notice button").onclick = tryAgain;
  find("#notice span").textContent = message;
  find("#notice").hidden = false;
}

function undoByKey(event: KeyboardEvent): void {
  const key = event.key?.toLowerCase(), target = event.target as Element;
  if (!(event.ctrlKey || event.metaKey) || key !== "z" && key !== "y") return;
  // What is half typed in these is not yet part of the state.
  if (target.matches("#fields [type=text], form [type=text]")) return;
  event.preventDefault();
  find(key === "y" || event.shiftKey ? "#redo" : "#undo").click();
}
