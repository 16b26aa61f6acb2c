// Tells what is wrong with the entry beside the control that caused it, or else on the picture,
// which is always in view.
import { create, find } from "../dom.ts";
import type { Problem } from "../worker/preview.ts";
import type { EntryEditor } from "./editor.ts";

const panel = find("#problem");

export function showProblem(problem: Problem | undefined, editor: EntryEditor): void {
  for (const control of document.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  panel.hidden = problem === undefined;
  if (problem === undefined) return;
  panel.replaceChildren(
    create("p", {}, problem.message),
    create("div", { className: "buttons" }, ...remediesFor(problem, editor)),
  );
  const blamed = document.getElementById(`option-${problem.option}`), { source } = editor;
  if (blamed) blamed.ariaInvalid = "true";
  const beside = source?.isConnected && source.closest(".field");
  if (!beside) return void find("#stage").append(panel);
  source.ariaInvalid = "true";
  // In a row of two fields it goes below both, so that neither moves.
  const neighbour = beside.nextElementSibling as HTMLElement | null;
  const isInRow = neighbour !== panel && neighbour?.offsetTop === (beside as HTMLElement).offsetTop;
  (isInRow ? neighbour : beside).after(panel);
  beside.scrollIntoView({ block: "nearest" });
  revealProblem();
}

export function revealProblem(): void {
  const group = panel.closest("details");
  if (group) group.open = true;
  panel.scrollIntoView({ block: "nearest" });
}

function remediesFor({ line, option, index, remedy }: Problem, editor: EntryEditor): HTMLElement[] {
  const remedies: [isOffered: boolean, label: string, action: () => void][] = [
    [remedy === "add a file", "Add the file", () => find("#files").click()],
    [remedy === "try again", "Try again", () => editor.restart()],
    [line !== undefined, `Show line ${line}`, () => selectLine(line!)],
    [
      index !== undefined && !["size", "gates", "sample"].includes(option!),
      "Remove that item",
      () => editor.edit({ type: "remove", list: option!, index: index! }),
    ],
  ];
  return remedies.filter(([isOffered]) => isOffered)
    .map(([, label, onclick]) => create("button", { type: "button", onclick }, label));
}

function selectLine(line: number): void {
  const box = find<HTMLTextAreaElement>("#entry"), lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = box.scrollHeight * (line - 3) / lines.length;
}
