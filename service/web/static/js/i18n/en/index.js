// The client's own words. Rules, options, labels and event texts come from the API.

import { alerts } from "./alerts.js";
import { calabaza } from "./calabaza.js";
import { clocks } from "./clocks.js";
import { daily } from "./daily.js";
import { ending } from "./ending.js";
import { home } from "./home.js";
import { kumbha } from "./kumbha.js";
import { myGames } from "./my-games.js";
import { news } from "./news.js";
import { learn } from "./learn.js";
import { people } from "./people.js";
import { review } from "./review.js";
import { sharedDevice } from "./shared-device.js";
import { table } from "./table.js";
import { tournaments } from "./tournaments.js";

export const en = {
  language: "English",
  ...home,
  ...myGames,
  ...alerts,
  ...clocks,
  ...daily,
  ...tournaments,
  ...people,
  ...sharedDevice,
  ...table,
  ...ending,
  ...review,
  ...learn,
  ...kumbha,
  ...calabaza,
  ...news,
};
