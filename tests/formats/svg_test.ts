import assert from "node:assert/strict";
import { rasterize } from "../../src/art/rasterize.ts";
import { readSvg, readSvgTile } from "../../src/formats/svg/read.ts";
import { openerOf } from "../support/entries.ts";
import { differingShare, drawnByResvg, svgOf } from "../support/tiles.ts";

const read = (svg) => readSvgTile(openerOf({ "tile.svg": svg })("tile.svg"));
const ZIGZAG = 'd="M15 80 30 25 50 70 85 60" fill="none" stroke="teal" stroke-width="12"';

const DRAWABLE = {
  "basic shapes": svgOf(`<rect x="5" y="5" width="40%" height="30" rx="9" fill="tomato"/>
    <circle cx="75" cy="25" r="15" fill="rgb(0 90 200)"/><ellipse cx="30" cy="70" rx="25" ry="9"/>
    <polygon points="60,60 95,55 80,95" fill="hsl(120,50%,40%)"/><line x2="90" y2="100" stroke="#f0f" stroke-width="3"/>
    <polyline points="0 50 20 40 40 55" fill="none" stroke="#123456aa" stroke-width="1mm"/>`),
  "every path command": svgOf(
    '<path d="M10 10h30v20l-9 9Q5 60 30 70t20 10C70 95 90 80 80 60s-5-20 9-30A20 12 30 1 0 50 20zl9 30"/>',
  ),
  "a hole by either rule": svgOf(
    '<path fill-rule="evenodd" d="M-9 0h60v60H-9zM10 10h20v20H10z"/><path d="M55 55h60v60H55zM65 65v20h20V65z"/>',
  ),
  "mitres and butt ends": svgOf(`<path ${ZIGZAG}/>`),
  "bevels and square ends": svgOf(
    `<path ${ZIGZAG} stroke-miterlimit="1.2" stroke-linecap="square"/>`,
  ),
  "round joins, ends and dots": svgOf(
    `<g stroke-linejoin="round" stroke-linecap="round"><path ${ZIGZAG}/><path d="M80 20h0" stroke="red" stroke-width="20"/></g>`,
  ),
  "dashes": svgOf(
    `<g stroke-dasharray="17 6 4" stroke-dashoffset="-5" fill="none" stroke="red" stroke-width="6"><circle cx="50" cy="50" r="30"/><rect x="5" y="5" width="90" height="80" rx="9"/></g>`,
  ),
  "a skewed stroke": svgOf(
    `<g transform="translate(50,5) rotate(30) scale(.9 .4)"><path transform="skewX(20)" ${ZIGZAG}/></g>`,
  ),
  "what spills over the edge": svgOf(
    '<circle r="60" fill="gold" stroke="navy" stroke-width="14" paint-order="stroke"/>',
    'viewBox="-10 -10 64 64"',
  ),
  "style sheets": svgOf(
    `<style>/* c */ rect{fill:red} .a,.b{fill:blue;stroke:black} #c{fill:green} rect.b{fill:gold}</style>
    <rect width="40" height="40" fill="pink"/><rect class="x a" x="50" width="40" height="40"/>
    <rect id="c" class="a" y="50" width="40" height="40"/><rect class="b" x="50" y="50" width="40" height="40" style="fill:gray"/>`,
  ),
  "inheritance and hiding": svgOf(
    `<g color="red" fill="currentColor" fill-opacity=".5"><rect width="50" height="50"/>
    <g visibility="hidden"><rect x="50" width="50" height="50"/><rect y="50" width="50" height="50" visibility="visible" fill="blue"/></g></g>
    <g style="display:none"><text>draft</text></g><g opacity=".4"><rect x="60" y="60" width="9" height="30"/><rect x="80" y="60" width="9" height="30"/></g>`,
  ),
  "use and symbols": svgOf(
    `<defs><circle id="dot" r="12"/><symbol id="s" viewBox="0 0 10 10"><circle cx="3" cy="3" r="6"/></symbol></defs>
    <use xlink:href="#dot" x="20" y="20" fill="red"/><use href="#dot" transform="scale(2)" x="35" y="12"/><use href="#s" y="55" width="80" height="40"/>`,
  ),
  "Inkscape's file": svgOf(
    `<sodipodi:namedview pagecolor="#fff"/><defs><linearGradient id="swatch"><stop style="stop-color:#396;stop-opacity:1"/></linearGradient>
    <linearGradient id="link" xlink:href="#swatch"/></defs><g inkscape:groupmode="layer" transform="translate(-40.2,-91)">
    <rect style="fill:url(#link);stroke:#000000;stroke-width:0.9;stroke-dasharray:none;marker:none;vector-effect:none;paint-order:markers fill stroke;-inkscape-stroke:none" x="42" y="93" width="9" height="11"/></g>`,
    'width="64" height="64" viewBox="0 0 16.933333 16.933333" xmlns:inkscape="i" xmlns:sodipodi="s"',
  ),
  "values that change nothing": svgOf(
    `<rect width="40" height="40" fill="red" stroke="blue" stroke-width="null" stroke-dasharray="null" transform-origin="center"/>
    <rect x="50" width="40" height="40" fill="Teal" stroke="none" vector-effect="non-scaling-stroke"/>`,
  ),
  "Figma's file": svgOf(
    `<g clip-path="url(#clip0_1_2)"><rect width="64" height="64" fill="white"/><path d="M32 -8V72" stroke="#D9D9D9" stroke-width="16"/></g>
    <defs><clipPath id="clip0_1_2"><rect width="64" height="50" rx="12" fill="white" transform="translate(0 4)"/></clipPath></defs>`,
    'width="64" height="64" fill="none"',
  ),
  "Illustrator's file": `<?xml version="1.0" encoding="utf-8"?>
    <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">]>` +
    svgOf(
      `<style type="text/css">.st0{clip-path:url(#SVGID_2_);fill:#E30613;}</style><switch><foreignObject requiredExtensions="&ns_ai;"/>
    <g i:extraneous="self"><defs><circle id="SVGID_1_" cx="50" cy="50" r="40"/></defs><clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_" style="overflow:visible;"/></clipPath>
    <rect class="st0" width="60" height="100"/></g></switch>`,
      'xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 100 100" style="enable-background:new 0 0 100 100;" xml:space="preserve"',
    ),
};

for (const [name, svg] of Object.entries(DRAWABLE)) {
  Deno.test(`an SVG tile is redrawn as resvg draws it: ${name}`, () => {
    const ours = rasterize(read(svg).paths, 128);
    assert.ok(ours.rgba.some((value) => value > 0));
    const share = differingShare(ours, drawnByResvg(svg, 128), 70);
    assert.ok(share < 0.002, `${share} of the pixels differ`);
  });
}

Deno.test("nothing but numbers and colours is taken from an SVG tile", () => {
  const svg = svgOf(
    '<a href="javascript:alert(1)"><rect id="x" onclick="alert(1)" width="50" height="50" fill="red"/></a>',
  );
  assert.deepEqual(read(svg), { paths: [{ type: "path", d: "M0 0H.5V.5H0Z", fill: "#ff0000" }] });
});

Deno.test("what cannot be drawn is refused by name, with its line", () => {
  const box = (attributes) => `<rect width="90" height="90" ${attributes}/>`;
  const refusals = [
    ["<script>alert(1)</script>", "<script>"],
    ["<text>Inn</text>", "<text>"],
    ['<image href="tile.png"/>', "<image>"],
    ["<foreignObject/>", "<foreignObject>"],
    ["<rect><animate/></rect>", "<animate>"],
    ['<use href="other.svg#a"/>', "outside reference"],
    [box('fill="url(other.svg#a)"'), "outside reference"],
    ["<style>@import url(other.css);</style>", "@import"],
    ["<style>g > rect{fill:red}</style>", "g > rect"],
    [
      `<radialGradient id="g"><stop/><stop stop-color="red"/></radialGradient>${
        box('fill="url(#g)"')
      }`,
      "<radialGradient>",
    ],
    [`<pattern id="p"/>${box('fill="url(#p)"')}`, "<pattern>"],
    [box('filter="url(#f)"'), "filter"],
    [box('mask="url(#m)"'), "mask"],
    [box('style="mix-blend-mode:multiply"'), "mix-blend-mode"],
    [
      `<clipPath id="c"><path d="M0 0h90L20 20 0 90z"/></clipPath>${box('clip-path="url(#c)"')}`,
      "<clipPath>",
    ],
    [`<g opacity=".5">${box("")}${box('fill="red"')}</g>`, "opacity"],
    [box('fill="reddish"'), "not a colour"],
    [box('stroke="red" stroke-dasharray=".0001"'), "dash"],
    ['<path d="M0 0 L"/>', "damaged"],
    ['<g id="a"><use href="#a"/></g>', "uses itself"],
  ];
  for (const [inside, named] of refusals) {
    assert.throws(
      () => read(svgOf(inside)),
      { message: new RegExp(`^tile.svg:2: .*${named}`) },
      inside,
    );
  }
  assert.throws(() => read(svgOf("", 'viewBox="0 0 210 297"')), /must be square.*210×297/);
});

Deno.test("a short SVG tile cannot ask for endless work", () => {
  const levels = Array.from(
    { length: 30 },
    (_, level) => `<g id="g${level + 1}">${`<use href="#g${level}"/>`.repeat(9)}</g>`,
  );
  assert.throws(
    () => read(svgOf(`<defs><g id="g0"/>${levels.join("")}</defs><use href="#g30"/>`)),
    /10,000 elements/,
  );
});

Deno.test("an important rule beats a style attribute", () => {
  const svg = svgOf(
    '<style>rect{fill:red!important}</style><rect width="9" height="9" style="fill:blue"/>',
  );
  assert.equal(read(svg).paths[0].fill, "#ff0000");
});

Deno.test("in a picture that is not a tile, a gradient is its mean colour, with a warning", () => {
  const paintOf = (stops) => {
    const gradient = `<linearGradient id="g">${stops}</linearGradient>`, warnings = [];
    const svg = svgOf(`${gradient}<rect width="50" height="50" fill="url(#g)"/>`);
    const file = { ...openerOf({ "a.svg": svg })("a.svg"), warn: (it) => warnings.push(it) };
    const [{ fill, opacity }] = readSvg(file).paths;
    assert.match(warnings.join(), /gradient is drawn as one flat colour/);
    return [fill, opacity];
  };
  const red = '<stop stop-color="#c80000"/>';
  assert.deepEqual(paintOf(`${red}<stop offset="1" stop-color="#0000c8"/>`), [
    "#640064",
    undefined,
  ]);
  assert.deepEqual(paintOf(`${red}<stop offset="50%" stop-color="#0000c8"/>`)[0], "#320096");
  assert.deepEqual(paintOf(`${red}<stop offset="1" stop-opacity="0"/>`), ["#c80000", 0.5]);
});
