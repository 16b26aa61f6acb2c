// For the stand-in: as much of each of Lume's plugins as can get in Wayloom's way.
import { Page } from "./stand-in.ts";

const htmlPages = (pages) => pages.filter(({ outputPath }) => outputPath.endsWith(".html"));

export const extract_date = () => (site) =>
  site.parseBasename((name) => {
    const [, date, basename] = /^(\d{4}-\d\d-\d\d)_(.*)/.exec(name) ?? [];
    return date && { date, basename };
  });

export const slugify_urls = () => (site) =>
  site.preprocess((pages) => {
    for (const { data } of htmlPages(pages)) {
      data.url = decodeURI(data.url).normalize("NFKD").toLowerCase()
        .replace(/[ _]/g, "-").replace(/[^a-z\d/.-]/g, "");
    }
  });

export const multilanguage = ({ defaultLanguage }) => (site) =>
  site.preprocess((pages, allPages) => {
    for (const page of htmlPages(pages)) {
      const versions = [page.data.lang ?? defaultLanguage].flat().map((lang) => {
        const url = (lang === defaultLanguage ? "" : `/${lang}`) + page.data.url;
        return new Page({ ...page.data, ...page.data[lang], lang, url }, page.src);
      });
      allPages.splice(allPages.indexOf(page), 1, ...versions);
    }
  });

export const metas = () => (site) =>
  site.process((pages) => {
    for (const page of htmlPages(pages).filter(({ data }) => data.metas)) {
      const { title, metas: { image } } = page.data;
      const address = image?.startsWith("/") && new URL(`.${image}`, site.options.location);
      const tags = Object.entries({ title, image: address }).filter(([, value]) => value)
        .map(([name, value]) => `<meta property="og:${name}" content="${value}">`);
      page.content = page.content.replace("</head>", `${tags.join("")}</head>`);
    }
  });

export const nav = () => (site) =>
  site.data("nav", { menu: () => site.search.pages().map(({ url }) => ({ url })) });

export const feed = () => (site) =>
  site.process(() => {
    const items = site.search.pages().map(({ url, title, description, tags, children }) =>
      `<item>${[url, title, description, tags, children].join(" ")}</item>`
    );
    site.getOrCreatePage("/feed.rss").content = `<rss>${items.join("")}</rss>`;
  });

export const sitemap = () => (site) =>
  site.process(() => {
    const items = site.search.pages()
      .map(({ url }) => `<url><loc>${new URL(`.${url}`, site.options.location)}</loc></url>`);
    site.getOrCreatePage("/sitemap.xml").content = `<urlset>${items.join("")}</urlset>`;
  });
