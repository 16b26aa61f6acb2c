import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { blame } from "../../core/errors.ts";
import { type InputFile, type OpenFile, textOf } from "../../formats/file.ts";
import { list, text } from "../../formats/values.ts";
import { locating } from "../../formats/yaml/positions.ts";
import { readYaml } from "../../formats/yaml/document.ts";
import { FONT_FILE } from "../../site/pages/settings.ts";

const DATA_FILES = ["_data.yml", "_data.yaml"];

const withFonts = z.object({ site: z.object({ fonts: list(text()) }) });

/** The fonts of the site that a folder is in, so that a print is lettered as its page is. */
export function siteFonts(folder: string, open: OpenFile): InputFile[] {
  const here = resolve(folder);
  const data = DATA_FILES.map((name) => join(here, name)).find((path) => existsSync(path));
  const fonts = data ? fontsNamedIn(open(data)) : [];
  return fonts.length > 0 || here === dirname(here) ? fonts : siteFonts(dirname(here), open);
}

/** The file may be another Lume site's, where `site:` can mean anything. */
function fontsNamedIn(data: InputFile): InputFile[] {
  const yaml = readYaml(textOf(data), data.path, (key) => key === "site");
  const names = withFonts.safeParse(yaml.value).data?.site.fonts ?? [];
  const openAll = (): InputFile[] => names.filter((name) => FONT_FILE.test(name)).map(data.open);
  return locating(yaml, () => blame({ option: ["site", "fonts"] }, openAll));
}
