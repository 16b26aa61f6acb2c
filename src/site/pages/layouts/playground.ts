import { PLAYGROUND_URL, type SiteData } from "../data.ts";
import { markup } from "../markup.ts";
import { shell } from "../shell.ts";

export default function playgroundLayout(data: SiteData): string {
  const description = "Change the seed, set the options and paint the sample. " +
    "The entry you end with builds this very map.";
  return shell(
    { ...data, url: PLAYGROUND_URL, title: "Playground", description, script: "playground.js" },
    markup`<main>
      <header class="heading"><div><h1>Playground</h1><p class="lede">${description}</p></div></header>
      <noscript><p>The playground needs JavaScript.</p></noscript>
      <div class="playground scripted">
        <div class="result">
          <figure class="viewer">
            <div class="window"><div class="sheet" id="preview"></div></div>
            <figcaption class="toolbar">
              <span class="status" id="status" role="status">Loading the engines…</span>
              <span class="buttons">
                <button type="button" id="collapse" hidden>Watch it collapse</button>
                <button type="button" id="save-svg" aria-label="Download SVG">SVG</button>
                <button type="button" id="save-png" aria-label="Download PNG">PNG</button>
                <button type="button" id="save-json" aria-label="Download JSON">JSON</button>
              </span>
            </figcaption>
          </figure>
          <p id="problem" class="problem" role="alert" hidden></p>
        </div>
        <div class="controls">
          <section>
            <h2>Options</h2>
            <div class="fields">
              <div><label for="seed">Seed</label><input type="text" id="seed" autocomplete="off" spellcheck="false"></div>
              <button type="button" id="shuffle" class="primary">New seed</button>
            </div>
            <div id="fields"></div>
          </section>
          <section id="painter" hidden>
            <h2>Paint the sample</h2>
            <div class="palette" role="radiogroup" aria-label="Terrain to paint with"></div>
            <canvas role="img" aria-label="The sample. Its rows can also be typed in the entry."></canvas>
          </section>
          <section>
            <h2><label for="entry">Entry</label></h2>
            <textarea id="entry" rows="12" spellcheck="false" autocapitalize="off"></textarea>
            <p class="buttons">
              <button type="button" id="copy">Copy the entry</button>
              <label class="button">Add files it names<input type="file" id="files" multiple></label>
            </p>
          </section>
        </div>
      </div>
    </main>`,
  );
}
