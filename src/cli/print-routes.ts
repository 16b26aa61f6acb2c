// The work of the `route` command.
import type { Ground } from "../art/ground.ts";
import type { Place } from "../cells/features/places.ts";
import { findRoute } from "../cells/features/routes.ts";
import { readGroundFile } from "../cells/ground/read.ts";
import { CostMap, tidy } from "../cells/travel/cost-map.ts";
import { endOfText } from "../cells/travel/ends.ts";
import { blame, InputError } from "../core/errors.ts";
import type { Way } from "../engines/route/mod.ts";
import { extensionOf, type InputFile, textOf } from "../formats/file.ts";
import { type Query, readScenario } from "../formats/movingai.ts";
import { contains } from "../grid/grid.ts";
import { isCellMap } from "../kinds/mod.ts";
import { type Progress, withProgress } from "../site/progress.ts";
import { fileOpener } from "../site/reader.ts";

export interface RouteFlags {
  from?: string;
  to?: string;
  via?: string[];
  scen?: string;
  diagonal?: boolean;
  json?: boolean;
}

interface RoutingMap {
  ground: Ground;
  places: Place[];
  /** Whether the map's own routes take diagonal steps. */
  diagonal: boolean;
}

/** With fewer queries than this, landmarks take longer to prepare than they save. */
const QUERIES_WORTH_PREPARING = 40;

/** A query can take less time than reporting it would. */
const QUERIES_PER_STEP = 50;

interface Answers {
  lines: string[];
  /** Throws an error that says why the first failed query of a scenario has no route. */
  explainFailure?: () => void;
}

export async function printRoutes(path: string, flags: RouteFlags): Promise<void> {
  // Another program may be reading the answers from stdout.
  const answers = await withProgress((progress) => answer(path, flags, progress), "stderr");
  console.log(answers.lines.join("\n"));
  answers.explainFailure?.();
}

async function answer(path: string, flags: RouteFlags, progress: Progress): Promise<Answers> {
  const open = fileOpener("."), { scen, from = "", to = "", via = [] } = flags;
  progress(`Making the map of ${path}`);
  const { ground, places, diagonal } = await readRoutingMap(open(path));
  const costMap = new CostMap(ground, flags.diagonal ?? (diagonal || scen !== undefined));
  progress("Finding routes");
  if (scen !== undefined) return answerScenario(costMap, open(scen), progress);
  const plan = { from: endOfText(from), to: endOfText(to), via: via.map(endOfText) };
  const route = blame({ file: path }, () => findRoute(costMap, places, plan, []));
  return { lines: [flags.json ? JSON.stringify(route) : lineOf(route)] };
}

async function readRoutingMap(file: InputFile): Promise<RoutingMap> {
  const extension = extensionOf(file.path);
  if (extension !== "md" && extension !== "json") {
    return { ground: readGroundFile(file, new Map()), places: [], diagonal: extension === "map" };
  }
  const { generateEntry, parseEntry } = await import("../entry/entry.ts");
  const { inheritedBy, withOwnKey } = await import("../site/read-entry.ts");
  const entry = extension === "md"
    ? parseEntry(textOf(file), file.path, file.open, inheritedBy)
    : parseEntry('{ "map": { "kind": "file", "source": "map.json" } }', file.path, () => file);
  const map = generateEntry(withOwnKey(entry), { secrets: true });
  if (!isCellMap(map)) {
    throw new InputError(`routes need a map of terrain, and this is a ${map.kind}.`, {
      file: file.path,
    });
  }
  return { ground: map, places: map.places, diagonal: map.diagonal ?? false };
}

/** A query with no route still gets its line, so that lines and queries stay in step. */
function answerScenario(costMap: CostMap, file: InputFile, progress: Progress): Answers {
  const queries = blame({ file: file.path }, () => readScenario(textOf(file)));
  const at = ({ line }: Query): { file: string; line: number } => ({ file: file.path, line });
  for (const query of queries) blame(at(query), () => checkMap(costMap.ground, query));
  if (queries.length >= QUERIES_WORTH_PREPARING) costMap.router.prepare();

  let failed: Query | undefined;
  const lines = queries.map((query, index) => {
    if (index % QUERIES_PER_STEP === 0) progress(`Finding route ${index + 1} of ${queries.length}`);
    const { from, to } = query,
      isOnMap = contains(costMap.ground, from) && contains(costMap.ground, to);
    const cells = isOnMap ? costMap.router.findCells(from, to) : undefined;
    if (cells === undefined) failed ??= query;
    const result = cells ? [cells.length - 1, tidy(costMap.router.costOf(cells))] : [0, Infinity];
    return [...from, ...to, ...result].join("\t");
  });
  if (failed === undefined) return { lines };
  const origin = at(failed), plan = { ...failed, via: [] };
  return { lines, explainFailure: () => blame(origin, () => findRoute(costMap, [], plan, [])) };
}

function checkMap({ width, height }: Ground, { size }: Query): void {
  if (size.width === width && size.height === height) return;
  throw new InputError(
    `this query is for a map of ${size.width}×${size.height}, but the map is ${width}×${height}. ` +
      "Give the scenario's own map.",
  );
}

function lineOf({ steps, cost }: Way): string {
  return [...steps[0], ...steps.at(-1)!, steps.length - 1, cost].join("\t");
}
