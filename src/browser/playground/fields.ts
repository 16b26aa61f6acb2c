import { create, find } from "../dom.ts";
import type { Form, FormField } from "../worker/form.ts";

/** Stands for a value that only the entry's text can show. */
const IN_THE_ENTRY = "as in the entry";

export type OnChange = (name: string, value: unknown) => void;

type Control = HTMLInputElement | HTMLSelectElement;

/** Groups are kept from one form to the next, and so stay open or shut. */
const groupByName = new Map<string, HTMLDetailsElement>();

export function showForm({ seed, fields }: Form, onChange: OnChange): void {
  const focused = document.activeElement;
  const seedBox = find<HTMLInputElement>("#seed"), form = find("#fields");
  if (focused !== seedBox) seedBox.value = seed;
  // Rebuilding the form under someone who is typing in it would lose their place.
  if (focused instanceof HTMLInputElement && form.contains(focused)) return;
  const groups = [...Map.groupBy(fields, ({ group }) => group)].map(([name, fields], index) => {
    const group = groupByName.get(name) ?? create("details", { open: index === 0 });
    groupByName.set(name, group);
    group.replaceChildren(
      create("summary", { id: `group-${index}` }, name),
      create("div", { className: "fields" }, ...fields.map((field) => labelFor(field, onChange))),
    );
    return group;
  });
  form.replaceChildren(...groups);
  if (focused?.id) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

function labelFor(field: FormField, onChange: OnChange): HTMLElement {
  const { name, label, description, choices, range } = field;
  const reading = create("output", {});
  const control: Control = choices
    ? menuFor(field, Object.keys(choices))
    : range
    ? sliderFor(field, range, reading)
    : boxFor(field);
  control.id = `option-${name}`;
  control.setAttribute("aria-describedby", `about-${name}`);
  control.addEventListener("change", () => {
    onChange(name, choices ? choices[control.value] : control.value || undefined);
  });
  return create(
    "div",
    {},
    create("label", { htmlFor: control.id }, label),
    ...range ? [reading] : [],
    control,
    create("p", { id: `about-${name}`, className: "hint" }, description),
  );
}

function menuFor({ value, usual }: FormField, choices: readonly string[]): HTMLSelectElement {
  const others = choices.filter((choice) => choice !== usual);
  const chosen = value === usual ? "" : value ?? IN_THE_ENTRY;
  const isListed = chosen === "" || others.includes(chosen);
  const menu = create(
    "select",
    {},
    new Option(usual, ""),
    ...others.map((choice) => new Option(choice)),
    ...isListed ? [] : [create("option", { disabled: true }, chosen)],
  );
  menu.value = chosen;
  return menu;
}

function sliderFor(
  { value, usual }: FormField,
  [least, most]: [number, number],
  reading: HTMLOutputElement,
): HTMLInputElement {
  const step = most - least > 10 ? "1" : "0.01";
  const slider = create("input", { type: "range", min: `${least}`, max: `${most}`, step });
  reading.value = slider.value = value || usual;
  slider.addEventListener("input", () => reading.value = slider.value);
  return slider;
}

function boxFor({ value, usual }: FormField): HTMLInputElement {
  const placeholder = value === null ? IN_THE_ENTRY : usual;
  return create("input", { type: "text", value: value ?? "", placeholder, spellcheck: false });
}
