import { KNOWN_KINDS } from "../../../cells/places/kinds.ts";
import { PLAYGROUND_URL, type SiteData } from "../data.ts";
import { type Markup, markup } from "../markup.ts";
import { shell } from "../shell.ts";

/** Paths in a square of 24, to be stroked. */
const ICONS = {
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "m16 5 4 4-4 4m4-4H10a5 5 0 0 0 0 10h4",
  places: "M6 21V4m0 1h12l-3 4 3 4H6",
  pin: "M12 21v-8m0 0a4.5 4.5 0 1 0 0-9 4.5 4.5 0 0 0 0 9",
  reroll: "M4 8V4h4m8 0h4v4m0 8v4h-4m-8 0H4v-4m5-7h.1m2.9 3h.1m2.9 3h.1",
};

export default function playgroundLayout(data: SiteData): string {
  const description = "Make a map your own. The entry that you end with builds this very map.";
  return shell(
    { ...data, url: PLAYGROUND_URL, title: "Playground", description, script: "playground.js" },
    markup`<main>
      <noscript><p>The playground needs JavaScript.</p></noscript>
      <div class="playground scripted">
        <header><h1>Playground</h1><p>${description}</p></header>
        <div class="result">
          <p id="notice" class="problem" role="alert" hidden><span></span> <button type="button">Try again</button></p>
          ${toolbar()}${stage()}${downloads()}
        </div>
        <div class="controls">${options()}${painter()}${entry()}</div>
      </div>
    </main>`,
  );
}

function icon(name: keyof typeof ICONS): Markup {
  return markup`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${
    ICONS[name]
  }"/></svg>`;
}

function toolbar(): Markup {
  const tool = (name: keyof typeof ICONS, label: string): Markup =>
    markup`<button type="button" id="tool-${name}" aria-pressed="false" hidden>${
      icon(name)
    }${label}</button>`;
  return markup`<div class="tools">
    <div class="joined">${tool("places", "Places")}${tool("pin", "Pin")}${
    tool("reroll", "Reroll")
  }</div>
    <div class="joined">
      <button type="button" id="undo" aria-label="Undo" title="Undo" disabled>${
    icon("undo")
  }</button>
      <button type="button" id="redo" aria-label="Redo" title="Redo" disabled>${
    icon("redo")
  }</button>
    </div>
  </div>`;
}

function stage(): Markup {
  return markup`<div id="stage">
    <div id="preview" aria-busy="true"><img src="data:," alt="" hidden><svg aria-hidden="true"></svg></div>
    <button type="button" id="stale" hidden>Out of date</button>
    <div id="problem" class="problem" role="alert" hidden></div>
    <form id="place-form" aria-label="Place" hidden>
      <div class="field"><label for="place-name">Name</label><input type="text" id="place-name" autocomplete="off" required></div>
      <div class="field"><label for="place-kind">Kind of place</label><input type="text" id="place-kind" list="place-kinds"></div>
      <datalist id="place-kinds">${
    KNOWN_KINDS.map((kind) => markup`<option value="${kind}"></option>`)
  }</datalist>
      <div class="buttons">
        <button type="submit" class="primary">Save</button>
        <button type="button" id="place-remove">Remove</button>
        <button type="button" id="place-cancel">Cancel</button>
      </div>
    </form>
  </div>
  <div class="using" id="using-places" hidden>
    <p>Drag a place to move it, or choose it to rename it. Choose any other spot to add one.</p>
  </div>
  <div class="using" id="using-pin" hidden>
    <div class="palette" role="radiogroup" aria-label="Terrain to pin"></div>
    <p>Choose a spot to pin this terrain there, and again to take the pin out.</p>
  </div>
  <div class="using" id="using-reroll" hidden>
    <p>Drag a box over the part to draw again.</p>
    <label><input type="checkbox" id="keep-coast"> Keep the coast</label>
    <button type="button" id="again" hidden>Reroll again</button>
  </div>`;
}

function downloads(): Markup {
  const button = (format: string): Markup =>
    markup`<button type="button" id="save-${format.toLowerCase()}" class="needs-map" aria-label="Download ${format}" disabled>${format}</button>`;
  return markup`<div class="outputs">
    <span class="status" id="status" role="status">Making the map…</span>
    <button type="button" id="collapse" class="needs-map" hidden>Watch it collapse</button>
    <span class="joined">${["SVG", "PNG", "JSON"].map(button)}</span>
    <button type="button" id="save-entry" class="needs-map primary" disabled>Download entry</button>
  </div>
  <p id="warnings" class="note"></p>`;
}

function options(): Markup {
  return markup`<fieldset id="options" disabled>
    <legend>Options</legend>
    <div class="fields">
      <div class="field"><label for="option-seed">Seed</label><input type="text" id="option-seed" autocomplete="off" spellcheck="false"></div>
      <div class="field"><button type="button" id="shuffle">New seed</button></div>
    </div>
    <div id="fields"></div>
  </fieldset>`;
}

function painter(): Markup {
  const side = (name: string): Markup =>
    markup`<input type="number" id="sample-${name}" aria-label="The sample's ${name}" min="2" max="128" required>`;
  return markup`<section id="painter" hidden>
    <h2>Paint the sample</h2>
    <div class="palette" role="radiogroup" aria-label="Terrain to paint with"></div>
    <details>
      <summary>Add a terrain</summary>
      <form id="new-terrain" class="fields" aria-label="New terrain">
        <div class="field"><label for="new-name">Terrain's name</label><input type="text" id="new-name" name="name" pattern=".*\\S.*" autocomplete="off" required></div>
        <div class="field"><label for="new-look">Drawn as</label><select id="new-look" name="look"><option value="">plain colour</option></select></div>
        <div class="field"><label for="new-color">Colour</label><input type="color" id="new-color" name="color" value="#c8553d"></div>
        <div class="buttons"><label><input type="checkbox" name="blocked"> Blocked</label><button type="submit">Add</button></div>
      </form>
    </details>
    <div class="tools">
      <div class="joined" role="radiogroup" aria-label="Way of painting">
        <label class="button"><input type="radio" name="way" checked>Brush</label>
        <label class="button"><input type="radio" name="way" id="fill">Fill</label>
      </div>
      <button type="button" id="clear" title="Cover the sample with the chosen terrain">Clear</button>
      <span class="sides">${side("width")}×${side("height")}</span>
    </div>
    <canvas role="img" aria-label="The sample. Its rows can also be typed in the entry."></canvas>
    <p id="waiting" class="note" hidden>Your painting is kept, and goes into the entry once that is mended.</p>
  </section>`;
}

function entry(): Markup {
  return markup`<section>
    <h2><label for="entry">Entry</label></h2>
    <button type="button" id="copy">Copy</button>
    <div class="field"><textarea id="entry" rows="11" spellcheck="false" autocapitalize="off" disabled></textarea></div>
    <p id="needs-files" class="note"></p>
  </section>
  <section>
    <h2>Files</h2>
    <label class="button">Add files<input type="file" id="files" multiple></label>
    <ul id="file-list"></ul>
    <p class="note">Add or drop a sample, a tileset, an outline or a photograph, and the menus offer it. It stays in your browser.</p>
  </section>`;
}
