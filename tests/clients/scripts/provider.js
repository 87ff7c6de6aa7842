// A real OpenID provider on loopback. Arguments: its port, and its private keys as a JWK Set.
import Provider from "oidc-provider";

const [port, jwks] = process.argv.slice(2);
const client = (client_id) => ({
  client_id,
  token_endpoint_auth_method: "none",
  redirect_uris: ["https://app.invalid/back"],
});
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: ["our-app", "our-brief-app", "another-app"].map(client),
  jwks: JSON.parse(jwks),
  claims: { openid: ["sub", "given_name", "email"] },
  conformIdTokenClaims: false,
  ttl: { IdToken: (_context, _token, { clientId }) => (clientId === "our-brief-app" ? 1 : 3600) },
  findAccount: (_context, sub) => ({
    accountId: sub,
    claims: () => ({ sub, given_name: sub.split("+")[0], email: "private@mail.invalid" }),
  }),
});

let keyFetches = 0;
provider.use(async (context, next) => {
  if (context.path === "/jwks") keyFetches += 1;
  if (context.path === "/key-fetches") context.body = String(keyFetches);
  else await next();
});
provider.listen(Number(port), "127.0.0.1");
