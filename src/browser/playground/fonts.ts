// An SVG that is shown as a picture cannot load a font, and the browser's own may be so wide that a
// name runs past the frame. So the font that names were laid out for is written into it.

/** The page's stylesheet names these files too, and that puts them among the assets. */
const FACES = [
  { file: "latin-400-normal", usedBy: /<text/, rules: "" },
  { file: "latin-400-italic", usedBy: /font-style="italic"/, rules: "font-style:italic" },
  { file: "cyrillic-400-normal", usedBy: /[\u0400-\u045f]/, rules: "unicode-range:U+400-45F" },
];

const urlByFile = new Map<string, string>();

export async function withFonts(svg: string): Promise<string> {
  const faces = FACES.filter(({ usedBy }) => usedBy.test(svg)).map(async ({ file, rules }) => {
    const url = urlByFile.get(file) ?? await dataUrlOf(file).catch(() => {});
    if (!url) return "";
    urlByFile.set(file, url);
    return `@font-face{font-family:Alegreya;src:url(${url});${rules}}`;
  });
  if (faces.length === 0) return svg;
  const style = `${(await Promise.all(faces)).join("")}text{font-family:Alegreya,Georgia,serif}`;
  return svg.replace("\n", `\n<style>${style}</style>\n`);
}

async function dataUrlOf(file: string): Promise<string | undefined> {
  const response = await fetch(new URL(`alegreya-${file}.woff2`, import.meta.url));
  if (!response.ok) return undefined;
  const bytes = new Uint8Array(await response.arrayBuffer());
  return `data:font/woff2;base64,${btoa(String.fromCharCode(...bytes))}`;
}
