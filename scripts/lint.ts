// A lint rule that keeps out of the product whatever gives other bytes on another machine.

const APPROXIMATE = "differs between JavaScript engines. Use src/core/math.ts.";
const LOCAL = "depends on the machine's locale or time zone.";
const CLOCK = "reads the clock.";
const UNSEEDED = "is not seeded. Use src/core/random.ts.";

const APPROXIMATE_MATH = /^(a?(sin|cos|tan)h?|atan2|log(2|10|1p)?|exp(m1)?|pow|hypot|cbrt)$/;
const LOCAL_METHOD =
  /^(localeCompare|toLocale\w+|to(Date|Time)String|get(FullYear|Month|Date|Day|Hours|Minutes|TimezoneOffset))$/;
const REASON_BY_MEMBER: Record<string, string> = {
  "Math.random": UNSEEDED,
  "crypto.getRandomValues": UNSEEDED,
  "Date.now": CLOCK,
  "Temporal.Now": CLOCK,
  "performance.now": CLOCK,
};

function reasonAgainst(object: string, member: string): string | undefined {
  if (object === "Math" && APPROXIMATE_MATH.test(member)) return APPROXIMATE;
  // Segmenter splits text into characters, which is the same in every locale.
  if (object === "Intl" && member !== "Segmenter" || LOCAL_METHOD.test(member)) return LOCAL;
  return REASON_BY_MEMBER[`${object}.${member}`];
}

function nameOf(node: Deno.lint.Node | null): string {
  if (node?.type === "Literal") return String(node.value);
  return node?.type === "Identifier" ? node.name : "";
}

/** Only the product shapes a map or a page; its in-page play does not. */
function shapesOutput(path: string): boolean {
  const inProject = path.replaceAll("\\", "/").replace(Deno.cwd().replaceAll("\\", "/") + "/", "");
  return /^(src|plugins)\//.test(inProject) && !inProject.startsWith("src/browser/");
}

function create(context: Deno.lint.RuleContext): Deno.lint.LintVisitor {
  if (!shapesOutput(context.filename)) return {};
  const report = (node: Deno.lint.Node, what: string, reason: string | undefined): void => {
    if (reason !== undefined) context.report({ node, message: `${what} ${reason}` });
  };
  const checkPower = (node: Deno.lint.BinaryExpression | Deno.lint.AssignmentExpression): void => {
    if (node.operator.startsWith("**")) report(node, "**", APPROXIMATE);
  };
  return {
    BinaryExpression: checkPower,
    AssignmentExpression: checkPower,
    MemberExpression(node): void {
      const member = nameOf(node.property);
      report(node, member, reasonAgainst(nameOf(node.object), member));
    },
    VariableDeclarator({ id, init }): void {
      for (const node of id.type === "ObjectPattern" ? id.properties : []) {
        const member = node.type === "Property" ? nameOf(node.key) : "";
        report(node, member, reasonAgainst(nameOf(init), member));
      }
    },
    NewExpression(node): void {
      const name = nameOf(node.callee);
      if (name === "Date" && node.arguments.length !== 1) report(node, "This Date", LOCAL);
      if (name === "CompressionStream") report(node, name, "differs between runtimes. Use fflate.");
    },
    ImportDeclaration(node): void {
      if (node.source.value !== "node:zlib") return;
      report(node, "node:zlib", "differs between runtimes. Use fflate.");
    },
  };
}

export default { name: "wayloom", rules: { "same-bytes": { create } } } satisfies Deno.lint.Plugin;
