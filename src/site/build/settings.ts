import { z } from "zod";
import { blame } from "../../core/errors.ts";
import { textOf } from "../../formats/file.ts";
import { isMapping } from "../../formats/values.ts";
import { check, locating, readYaml } from "../../formats/yaml/mod.ts";
import { type Settings, settingsSchema } from "../pages/settings.ts";
import type { Reader } from "./reader.ts";

export interface SiteSettings {
  site: Settings;
  /** By the names that the settings give them. */
  fonts: Record<string, Uint8Array>;
}

const ownSchema = z.object({ site: settingsSchema.prefault({}) });

/** In someone else's site, `site:` may hold anything else as well. */
const guestSchema = z.object({
  site: z.preprocess((site) => isMapping(site) ? site : {}, z.object(settingsSchema.shape)),
});

/** Reads `site:` from `_data.yml`, and the fonts that it names. */
export function readSettings(reader: Reader, isGuest: boolean): SiteSettings {
  const file = reader.find("_data.yml") ?? reader.find("_data.yaml");
  const yaml = readYaml(
    file ? textOf(file) : "",
    file?.path ?? "",
    (key) => !isGuest && key === "site",
  );
  return locating(yaml, () => {
    const { site } = check(isGuest ? guestSchema : ownSchema, yaml.value ?? {});
    const fonts = site.fonts.map((name, index) =>
      blame({ option: ["site", "fonts", index] }, () => [name, reader.open(name).bytes])
    );
    return { site, fonts: Object.fromEntries(fonts) };
  });
}
