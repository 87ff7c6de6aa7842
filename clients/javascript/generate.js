// Writes src/generated/ from schema.graphql: an operation for every root field, and its types.
// With --check it writes nothing, and fails if the files are out of date.

import { readFileSync, writeFileSync } from "node:fs";

import { codegen } from "@graphql-codegen/core";
import * as operationTypes from "@graphql-codegen/typescript-operations";
import * as graphql from "graphql";

/** Fields that are too large to send with every table of a list, and what to select instead. */
const NARROWED = { "GameTable.legalMoves": "", "GameTable.game": "game { kind name }" };
const HEADER = "// Generated from schema.graphql by `make schema`. Do not edit.\n\n";

const fileOf = (path) => new URL(path, import.meta.url);
const capitalised = (name) => name[0].toUpperCase() + name.slice(1);

// Each service hosts its own games, so nothing here may list them.
const source = graphql.visit(graphql.parse(readFileSync(fileOf("../../schema.graphql"), "utf8")), {
  EnumTypeDefinition: ({ name }) =>
    name.value === "GameKind" ? { kind: "ScalarTypeDefinition", name } : undefined,
});
const schema = graphql.buildASTSchema(source);
const fragments = {};

/** Selects all of a type that needs no arguments, belongs to no one game and forms no cycle. */
function selectionOf(wrapped, parents = []) {
  const type = graphql.getNamedType(wrapped);
  if (graphql.isLeafType(type)) return "";
  if (graphql.isUnionType(type) || parents.includes(type)) return null;
  const name = `${type.name}Fields`;
  if (!fragments[name]) {
    const fields = Object.values(type.getFields()).map((field) => {
      const narrowed = NARROWED[`${type.name}.${field.name}`];
      if (narrowed !== undefined) return narrowed;
      if (field.args.length || field.deprecationReason) return "";
      const selection = selectionOf(field.type, [...parents, type]);
      return selection === null ? "" : field.name + selection;
    });
    if (graphql.isInterfaceType(type)) fields.unshift("__typename");
    fragments[name] = `fragment ${name} on ${type.name} { ${fields.filter(Boolean).join(" ")} }`;
  }
  return ` { ...${name} }`;
}

function operationOf(kind, { name, args, type, description }) {
  const list = (write) => (args.length ? `(${args.map(write).join(", ")})` : "");
  // A variable that is left out gives way to its argument's default.
  const variables = list((arg) => {
    const needed = graphql.isRequiredArgument(arg);
    return `$${arg.name}: ${needed ? arg.type : graphql.getNullableType(arg.type)}`;
  });
  const field = name + list((arg) => `${arg.name}: $${arg.name}`);
  const selection = selectionOf(type) ?? " { __typename }";
  const input = args.length === 1 && args[0].name === "input" ? args[0] : null;
  const typeName = capitalised(name) + capitalised(kind);
  const given = input ? `NonNullable<${typeName}Variables["input"]>` : `${typeName}Variables`;
  const shape = kind === "subscription" ? "Stream" : "Call";
  return {
    name,
    text: `${kind} ${capitalised(name)}${variables} { ${field}${selection} }`,
    signature: `  /** ${description} */\n  ${name}: ${shape}<${given}, ${typeName}["${name}"]>;`,
    takesRequestId: Boolean(input && graphql.getNamedType(input.type).getFields().requestId),
  };
}

const operations = ["query", "mutation", "subscription"].flatMap((kind) =>
  Object.values(schema.getRootType(kind).getFields()).map((field) => operationOf(kind, field)),
);

const documents = [...Object.values(fragments), ...operations.map(({ text }) => text)];
const types = await codegen({
  filename: "types.ts",
  schema: source,
  documents: [{ document: graphql.parse(documents.join("\n")) }],
  config: {
    scalars: { DateTime: "string", GameKind: "string", ID: "string" },
    inlineFragmentTypes: "combine",
  },
  plugins: [{ operationTypes: {} }],
  pluginMap: { operationTypes },
});

const constant = (name, type, value) =>
  `/** @type {${type}} */\nexport const ${name} = ${JSON.stringify(value, null, 2)};\n`;
const texts = Object.fromEntries(operations.map(({ name, text }) => [name, text]));
const withRequestId = operations.filter((each) => each.takesRequestId).map(({ name }) => name);

const files = {
  "src/generated/operations.js": [
    constant("FRAGMENTS", "Record<string, string>", fragments),
    constant("OPERATIONS", "Record<string, string>", texts),
    constant("MUTATIONS_WITH_REQUEST_ID", "string[]", withRequestId),
  ],
  "src/generated/types.ts": [
    'import type { Call, Stream } from "../types.js";',
    types,
    `export interface Api {\n${operations.map(({ signature }) => signature).join("\n")}\n}\n`,
  ],
};

for (const [path, parts] of Object.entries(files)) {
  const text = HEADER + parts.join("\n");
  if (!process.argv.includes("--check")) writeFileSync(fileOf(path), text);
  else if (readFileSync(fileOf(path), "utf8") !== text) {
    console.error(`${path} is out of date. Run \`make schema\`.`);
    process.exitCode = 1;
  }
}
