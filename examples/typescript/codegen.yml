# For plug-in games, give your own service's address, or what `sobremesa schema` prints there.
schema: ${SCHEMA:../../schema.graphql}
documents: src/*.graphql
generates:
  src/generated.ts:
    plugins: [typescript-operations, typed-document-node]
    config:
      documentMode: string
      useTypeImports: true
      scalars: { DateTime: string }
