import * as z from "zod";
import { fromText, integer, list, mustBe, options, text } from "../../formats/values.ts";

export const FONT_FILE = /\.(ttf|otf|woff)$/i;

/** Where a site is published, always with its closing slash. */
export const siteUrl = fromText(
  (url) => URL.parse(url.replace(/\/*$/, "/"))?.href ?? url,
  z.string().regex(/^https?:\/\/[^?#]+$/, mustBe("an address such as https://example.org/maps/")),
);

/** What may stand under `site:` in `content/_data.yml`. */
export const settingsSchema = options({
  title: text().default("Maps").describe("The site's name."),
  description: text().optional().describe("A sentence for the top of the gallery."),
  url: siteUrl.optional()
    .describe("Where the site is published. Previews and the sitemap need it; links do not."),
  author: text().optional().describe("Named in the footer and the feed."),
  language: text().default("en").describe("The language tag of your own text."),
  perPage: integer(1, 1000).default(24).describe("Maps on each page of a listing."),
  fonts: list(text()).default([]).describe("Font files for scripts that the built-in fonts lack."),
});

export type Settings = z.output<typeof settingsSchema>;
