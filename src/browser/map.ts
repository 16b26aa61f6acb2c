// The script of a map's page.
import { playCollapse } from "./animation.ts";
import { copyOnClick, find } from "./dom.ts";
import { startPuzzle } from "./puzzle/mod.ts";
import { Routing } from "./routing.ts";
import { Viewer } from "./viewer.ts";
import { shownDraft, startEngines } from "./worker/start.ts";

const { mazeStyle } = find(".viewer").dataset;
const viewer = new Viewer(mazeStyle === undefined);
copyOnClick("#copy", find("#recipe"));

const picture = find<HTMLImageElement>(".sheet img").src;
const map = await (await fetch(new URL("map.json", picture))).json();
if (mazeStyle === undefined) new Routing(map, viewer);
else startPuzzle(map, viewer, JSON.parse(mazeStyle));
document.querySelector("#collapse")?.addEventListener("click", watchCollapse);

async function watchCollapse(): Promise<void> {
  viewer.say("Loading the solver…");
  const { engines, stop } = startEngines();
  const collapse = await engines.collapse(await shownDraft(engines)).finally(stop);
  viewer.say("Each cell settles as the solver decided it.");
  await playCollapse(find(".sheet"), collapse);
}
