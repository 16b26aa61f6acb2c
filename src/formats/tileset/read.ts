import { blame, InputError } from "../../core/errors.ts";
import { extensionOf, type InputFile } from "../file.ts";
import { TiledDocument } from "../tiled/document.ts";
import { readXml } from "../xml.ts";
import { readMxgmnTileset } from "./mxgmn.ts";
import type { Tileset } from "./tileset.ts";
import { readWangTileset } from "./wang.ts";
import { readYamlTileset } from "./yaml.ts";

/** Reads a tileset in any of the formats, or the part of it that `subset` names. */
export function readTileset(file: InputFile, subset?: string): Tileset {
  return blame({ file: file.path }, () => {
    const extension = extensionOf(file.path);
    if (["yml", "yaml"].includes(extension)) return readYamlTileset(file, subset);
    if (["tsj", "tmj", "json"].includes(extension)) {
      return readWangTileset(new TiledDocument(file), subset);
    }
    if (!["xml", "tsx", "tmx"].includes(extension)) {
      throw new InputError(
        "a tileset is a .yml file, an .xml file in mxgmn's format, or a .tsx or .tsj file from Tiled.",
      );
    }
    const root = readXml(file, "set", "tileset", "map");
    if (root.name === "set") return readMxgmnTileset(root, file, subset);
    return readWangTileset(new TiledDocument(file, root), subset);
  });
}
