// Runs graphql-http's server audit, and prints each result.
import { auditServer } from "graphql-http";

for (const { name, status, reason } of await auditServer({ url: process.argv[2] })) {
  console.log(JSON.stringify({ name, status, reason }));
}
