// The script of a map's page.
import { playCollapse } from "./animation.ts";
import { copyOnClick, find } from "./dom.ts";
import { Puzzle } from "./puzzle/mod.ts";
import { fetchOk, untilLoaded } from "./retry.ts";
import { Routing } from "./routing.ts";
import { Viewer } from "./viewer.ts";
import { pageWorkspace, startEngines } from "./worker/start.ts";

const { mazeStyle } = find(".viewer").dataset;
const viewer = new Viewer(mazeStyle === undefined);
const picture = find<HTMLImageElement>(".sheet img");
const collapseButton = document.querySelector<HTMLButtonElement>("#collapse");
copyOnClick("#copy", find("#recipe"));
collapseButton?.addEventListener("click", () => watchCollapse(collapseButton));

const [map] = await untilLoaded(
  find(".status"),
  "the map",
  () => Promise.all([fetchMap(), loadPicture()]),
);
if (mazeStyle === undefined) new Routing(map, viewer);
else new Puzzle(map, viewer, JSON.parse(mazeStyle));

async function fetchMap(): ReturnType<Response["json"]> {
  return (await fetchOk(new URL("map.json", picture.src))).json();
}

function loadPicture(): Promise<void> {
  // Setting the address, even to what it was, asks for the picture again.
  if (picture.complete && picture.naturalWidth === 0) picture.src = `${picture.src}`;
  return picture.decode();
}

/** Its messages have a line of their own, since pointing at the map rewrites the status. */
async function watchCollapse(button: HTMLButtonElement): Promise<void> {
  const notice = find(".notice");
  button.disabled = true;
  notice.textContent = "Loading the solver…";
  const collapse = await untilLoaded(notice, "the solver", async () => {
    const { engines, stop } = startEngines();
    try {
      return await engines.collapse(await pageWorkspace(engines));
    } finally {
      stop();
    }
  });
  notice.textContent = "";
  button.disabled = false;
  await playCollapse(find(".sheet"), collapse);
}
