import { request } from "../api/client.js";
import { JOIN_TABLE } from "../api/operations.js";

/** In order, so that turns go as the names were typed.
 * @param {string | null} inviteCode @param {{ token: string }[]} guests */
export async function seatCompanions(inviteCode, guests) {
  for (const { token } of guests) {
    await request(JOIN_TABLE, { input: { inviteCode } }, { as: token });
  }
}
