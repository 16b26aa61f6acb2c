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
