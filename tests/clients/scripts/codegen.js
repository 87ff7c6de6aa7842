// Writes GraphQL Code Generator's types for a document, from a running server's introspection.
import { readFileSync, writeFileSync } from "node:fs";

import { codegen } from "@graphql-codegen/core";
import * as typescript from "@graphql-codegen/typescript";
import * as operations from "@graphql-codegen/typescript-operations";
import { buildClientSchema, getIntrospectionQuery, parse, printSchema } from "graphql";

const [url, folder] = process.argv.slice(2);
const response = await fetch(url, {
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify({ query: getIntrospectionQuery() }),
});
const schema = parse(printSchema(buildClientSchema((await response.json()).data)));
const documents = [{ document: parse(readFileSync(`${folder}/query.graphql`, "utf8")) }];
const config = {
  scalars: { DateTime: "string" },
  strictScalars: true,
  enumsAsTypes: true,
  nonOptionalTypename: true,
};

for (const [name, plugin] of Object.entries({ schema: typescript, operations })) {
  const filename = `${folder}/${name}.ts`;
  const plugins = { plugins: [{ only: {} }], pluginMap: { only: plugin } };
  writeFileSync(filename, await codegen({ filename, schema, documents, config, ...plugins }));
}
