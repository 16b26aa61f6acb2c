import { z } from "zod";
import { blame } from "../../core/errors.ts";
import { check, isMapping, type Mapping } from "../../formats/values.ts";
import { locating } from "../../formats/yaml/positions.ts";
import { FONT_FILE, type Settings, settingsSchema } from "../pages/settings.ts";
import { readFolderData } from "./cascade.ts";
import type { Reader } from "./reader.ts";

export interface SiteSettings {
  site: Settings;
  /** By the names that the settings give them. */
  fonts: Record<string, Uint8Array>;
}

const dataSchema = z.object({ site: settingsSchema.prefault({}) });

/** Reads `site:` from the top folder's `_data`, and the fonts that it names. */
export function readSettings(reader: Reader): SiteSettings {
  const data = readFolderData(reader, ".", ["site"]).findLast(({ value }) => "site" in value);
  const read = (): SiteSettings => withFonts(check(dataSchema, data?.value ?? {}).site, reader);
  return data ? locating(data, read) : read();
}

/** In someone else's site, `site:` may mean anything, so a guest takes only what fits. */
export function borrowSettings({ site }: Mapping, reader: Reader): SiteSettings {
  const fitting = Object.entries(isMapping(site) ? site : {})
    .map(([key, value]): [string, unknown] => [key, typeof value === "number" ? `${value}` : value])
    .filter(([key, value]) => settingsSchema.safeParse({ [key]: value }).success);
  const settings = settingsSchema.parse(Object.fromEntries(fitting));
  settings.fonts = settings.fonts.filter((name) => FONT_FILE.test(name));
  return withFonts(settings, reader);
}

function withFonts(site: Settings, reader: Reader): SiteSettings {
  const fonts = site.fonts.map((name, index) =>
    blame({ option: ["site", "fonts", index] }, () => [name, reader.open(name).bytes])
  );
  return { site, fonts: Object.fromEntries(fonts) };
}
