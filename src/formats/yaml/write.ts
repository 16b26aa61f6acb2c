import { Document, isCollection, isScalar, visit } from "yaml";
import { isMapping, pairsOf } from "../values.ts";

const WORDS = /^[\p{L}\p{N}][\p{L}\p{N} .\/%×-]*$/u;

/** Writes data as an author would, so that `readYaml` gives back the same text in the same order. */
export function writeYaml(value: unknown): string {
  const document = new Document(asText(value), {
    schema: "failsafe",
    aliasDuplicateObjects: false,
  });
  visit(document, {
    Scalar(_, scalar): void {
      const text = String(scalar.value);
      if (text.includes("\n")) scalar.type = "BLOCK_LITERAL";
      else if (!WORDS.test(text)) scalar.type = "QUOTE_DOUBLE";
    },
    Collection(_, collection, ancestors): void {
      const depth = ancestors.filter(isCollection).length;
      const isLeaf = collection.items.every(isScalar);
      collection.flow = (depth > 2 || isLeaf) && !JSON.stringify(collection).includes("\\n");
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

function asText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asText);
  if (!isMapping(value)) return String(value);
  const pairs = pairsOf(value).filter(([, item]) => item !== undefined);
  return new Map(pairs.map(([key, item]) => [key, asText(item)]));
}
