// The form of options. Its controls are changed in place, so that an open menu stays open and what
// is half typed stays typed.
import { create, find, setText } from "../dom.ts";
import type { FormField } from "../worker/form.ts";
import type { EntryEditor } from "./editor.ts";
import type { AddedFiles } from "./files.ts";

/** Stands for a value that only the entry's text can show. */
const IN_THE_ENTRY = "as in the entry";
const ADD_A_FILE = "Add a file…";

export class OptionFields {
  readonly #groupByName = new Map<string, HTMLDetailsElement>();
  readonly #fieldByKey = new Map<string, Field>();

  constructor(readonly editor: EntryEditor, readonly files: AddedFiles) {}

  show(fields: readonly FormField[]): void {
    const groups = [...Map.groupBy(fields, ({ group }) => group)].map(([name, fields], index) => {
      const group = this.#groupByName.get(name) ?? create(
        "details",
        { open: index === 0 },
        create("summary", {}, name),
        create("div", { className: "fields" }),
      );
      this.#groupByName.set(name, group);
      setChildren(group.lastElementChild!, fields.map((field) => this.#elementOf(field)));
      return group;
    });
    setChildren(find("#fields"), groups);
  }

  #elementOf(described: FormField): HTMLElement {
    const { name, key, choices, range } = described;
    // Two kinds may give one name to different controls.
    const identity = [name, key, choices && "menu", range].join();
    const field = this.#fieldByKey.get(identity) ?? new Field(described, this.editor, this.files);
    this.#fieldByKey.set(identity, field);
    field.show(described);
    return field.element;
  }
}

/** Moves no child that is already in its place, since that would take the focus from it. */
function setChildren(parent: Element, children: readonly Element[]): void {
  for (const old of parent.querySelectorAll(":scope > :not(#problem)")) {
    if (!children.includes(old)) old.remove();
  }
  children.forEach((child, index) => {
    if (child.parentElement === parent) return;
    if (index === 0) parent.prepend(child);
    else children[index - 1].after(child);
  });
}

class Field {
  readonly element: HTMLElement;
  readonly #control: HTMLInputElement | HTMLSelectElement;
  readonly #reading = create("output", {});
  readonly #hint = create("p", { className: "hint" });
  #described: FormField;
  #isBeingTyped = false;

  constructor(described: FormField, readonly editor: EntryEditor, readonly files: AddedFiles) {
    const { name, key, label, choices, range, words } = this.#described = described;
    const control = this.#control = choices ? create("select", {}) : inputFor(range);
    control.id = ["option", name, ...key ? [key] : []].join("-");
    control.setAttribute("aria-describedby", this.#hint.id = `about-${control.id}`);
    control.addEventListener("input", () => {
      this.#isBeingTyped = !choices;
      this.#reading.value = control.value;
    });
    control.addEventListener("blur", () => this.#isBeingTyped = false);
    control.addEventListener("change", () => this.#write());
    this.element = create(
      "div",
      { className: "field" },
      create("label", { htmlFor: control.id }, label),
      ...range ? [this.#reading] : [],
      control,
      this.#hint,
    );
    if (!words) return;
    const list = create("datalist", { id: `words-${name}` }, ...words.map((it) => new Option(it)));
    control.setAttribute("list", list.id);
    this.element.append(list);
  }

  show(described: FormField): void {
    const { value, usual, range, description } = this.#described = described;
    const control = this.#control;
    this.#hint.textContent = description;
    if (control instanceof HTMLSelectElement) return fillMenu(control, described);
    if (this.#isBeingTyped) return;
    control.placeholder = range ? "" : value === null ? IN_THE_ENTRY : usual;
    const text = range ? value || usual : value ?? "";
    setText(control, text);
    this.#reading.value = text;
  }

  #write(): void {
    const { name, key, choices, extensions } = this.#described, control = this.#control;
    this.#isBeingTyped = false;
    if (extensions && control.value === ADD_A_FILE) {
      this.show(this.#described);
      return this.files.askFor({ option: name, extensions, control });
    }
    const value = choices ? choices[control.value] : control.value.trim() || undefined;
    this.editor.edit(
      { type: "option", name, value: key && value ? { [key]: value } : value },
      control,
    );
  }
}

function inputFor(range: FormField["range"]): HTMLInputElement {
  if (!range) return create("input", { type: "text", spellcheck: false, autocomplete: "off" });
  const [least, most] = range, step = most - least > 10 ? "1" : "0.01";
  return create("input", { type: "range", min: `${least}`, max: `${most}`, step });
}

function fillMenu(menu: HTMLSelectElement, { value, usual, choices, extensions }: FormField): void {
  const others = Object.keys(choices!).filter((choice) => choice !== usual);
  const chosen = value === usual ? "" : value ?? IN_THE_ENTRY;
  const isListed = chosen === "" || others.includes(chosen);
  const items = [
    new Option(usual, ""),
    ...others.map((choice) => new Option(choice, choice)),
    ...isListed ? [] : [create("option", { disabled: true }, chosen)],
    ...extensions ? [new Option(ADD_A_FILE)] : [],
  ];
  const isSame = items.length === menu.length &&
    items.every((item, index) => item.isEqualNode(menu[index]));
  if (!isSame) menu.replaceChildren(...items);
  if (menu.value !== chosen) menu.value = chosen;
}
