import { create, find } from "../dom.ts";
import type { Field, Form } from "../worker/form.ts";

/** Stands for a value that only the entry's text can show. */
const IN_THE_ENTRY = "as in the entry";

export type OnChange = (name: string, value: string | undefined) => void;

export function showForm({ seed, fields }: Form, onChange: OnChange): void {
  const focused = document.activeElement;
  const seedBox = find<HTMLInputElement>("#seed"), form = find("#fields");
  if (focused !== seedBox) seedBox.value = seed;
  // Rebuilding the form under someone who is typing in it would lose their place.
  if (focused instanceof HTMLInputElement && form.contains(focused)) return;
  form.replaceChildren(...fields.map((field) => {
    const control = field.choices ? menuFor(field, field.choices) : boxFor(field);
    control.id = `option-${field.name}`;
    control.addEventListener("change", () => onChange(field.name, control.value || undefined));
    return create("label", { title: field.description }, field.name, control);
  }));
  if (focused?.id.startsWith("option-")) document.getElementById(focused.id)?.focus();
}

function menuFor({ value, usual }: Field, choices: readonly string[]): HTMLSelectElement {
  const others = choices.filter((choice) => choice !== usual);
  const chosen = value === usual ? "" : value ?? IN_THE_ENTRY;
  const isListed = chosen === "" || others.includes(chosen);
  const menu = create(
    "select",
    {},
    new Option(usual || "default", ""),
    ...others.map((choice) => new Option(choice)),
    ...isListed ? [] : [create("option", { disabled: true }, chosen)],
  );
  menu.value = chosen;
  return menu;
}

function boxFor({ value, usual }: Field): HTMLInputElement {
  const placeholder = value === null ? IN_THE_ENTRY : usual || "default";
  return create("input", { type: "text", value: value ?? "", placeholder, spellcheck: false });
}
