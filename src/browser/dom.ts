/** An element that the layout is known to hold. */
export function find<Found extends Element = HTMLElement>(selector: string): Found {
  return document.querySelector<Found>(selector)!;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function createSvg(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** An address for an `<img>`, which the caller must revoke. */
export function urlOfSvg(svg: string): string {
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

/** Uses the browser's storage, which may be full or switched off. It then gives undefined. */
export function tryStorage<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Changes a box's text. If the visitor was about to type over all of it, they still will. */
export function setText(box: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  const { value, selectionStart: start, selectionEnd: end } = box;
  if (value === text) return;
  box.value = text;
  // A box for a number does not tell what is selected in it.
  const wasAllSelected = start === null || start === 0 && end === value.length;
  if (wasAllSelected && box.matches(":focus")) box.select();
  else if (box instanceof HTMLTextAreaElement) box.setSelectionRange(start, end);
}

export function onClick(selector: string, action: () => void): void {
  find(selector).addEventListener("click", action);
}

/** Makes a button copy the text of `source`, and say for a moment that it has. */
export function copyOnClick(selector: string, source: HTMLElement): void {
  const button = find(selector);
  const label = button.textContent;
  onClick(selector, () => {
    if (source instanceof HTMLTextAreaElement) source.select();
    else getSelection()!.selectAllChildren(source);
    // navigator.clipboard is missing from a page that is served over plain http.
    if (document.execCommand("copy")) button.textContent = "Copied";
    setTimeout(() => button.textContent = label, 1500);
  });
}
