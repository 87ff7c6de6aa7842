// The operations that the client sends, besides those of the library.

import { ENTRANT, MOVE, PLAYER, STATE, SUMMARY, TOURNAMENT } from "./fields.js";

const ERROR = "error { code message }";

/** @param {string} name @param {string} selection */
function mutation(name, selection) {
  const title = name[0].toUpperCase() + name.slice(1);
  return `mutation ${title}($input: ${title}Input!) {
    ${name}(input: $input) { ${selection} ${ERROR} }
  }`;
}

/** One that leads to another page. @param {string} name */
const leading = (name) => mutation(name, "table { id }");

/** One that changes the table on show. @param {string} name */
const updating = (name) => mutation(name, "table { version }");

export const WELCOME = `query Welcome {
  me { ${PLAYER} }
  games {
    kind name minSeats maxSeats partnerCounts summary rules
    options { path kind label help minSeats maxSeats default min max choices { value label } }
  }
  bots { level name description strengths { strength } }
  emotes { emote text symbol }
  nameChoices { mode suggestions }
}`;

export const SIGN_IN = `mutation SignIn($name: String) {
  signInAsGuest(name: $name) { token player { ${PLAYER} } ${ERROR} }
}`;
export const ME = `query Me { me { ${PLAYER} } }`;
export const MY_DEVICES = `query MyDevices { myDevices { devices { deviceId } } }`;
export const DELETE_MY_DATA = `mutation DeleteMyData { deleteMyData { ${ERROR} } }`;
export const RENAME = mutation("rename", `player { ${PLAYER} }`);
export const CREATE_LINK_CODE = mutation("createLinkCode", "code");

export const CREATE_TABLE = mutation("createTable", "table { id inviteCode }");
export const QUICK_MATCH = leading("quickMatch");
export const JOIN_TABLE = leading("joinTable");
export const LEAVE_TABLE = leading("leaveTable");
export const CANCEL_TABLE = leading("cancelTable");
export const REMATCH = leading("rematch");
export const DECLINE_REMATCH = leading("declineRematch");
export const PRACTICE_FROM = leading("practiceFrom");

export const TAKE_SEAT = updating("joinTable");
export const CHOOSE_SEAT = updating("chooseSeat");
export const PAUSE_GAME = updating("pauseGame");
export const RESUME_GAME = updating("resumeGame");
export const START_TABLE = updating("startTable");
export const ADD_BOT = updating("addBot");
export const REMOVE_BOT = updating("removeBot");
export const SEND_EMOTE = updating("sendEmote");
export const RECLAIM_SEAT = updating("reclaimSeat");
export const RESIGN = updating("resign");

export const HINT = `query Hint($id: ID!, $moveNumber: Int!) {
  hint(tableId: $id, moveNumber: $moveNumber) {
    hint { caution suggestions { winChance uncertainty reason move { ${MOVE} } } } ${ERROR}
  }
}`;

export const MOVE_BRANCHES = `query MoveBranches($id: ID!, $moveNumber: Int!, $prefix: String) {
  legalMoves(tableId: $id, moveNumber: $moveNumber, prefix: $prefix, first: 0) {
    page { branches { prefix part label count example { __typename notation label } } } ${ERROR}
  }
}`;

export const POSITION = `query Position($id: ID!, $afterMove: Int!, $reveal: Boolean!) {
  position(tableId: $id, afterMove: $afterMove, reveal: $reveal) {
    position { state { ${STATE} } } ${ERROR}
  }
}`;

export const REVIEW = `query Review($id: ID!, $seat: Int!, $after: String) {
  gameReview(tableId: $id, seat: $seat, after: $after) {
    retryAfterSeconds ${ERROR}
    review {
      seat accuracy luck totalLoss exact nextCursor
      turningPoints { firstMoveNumber lastMoveNumber winChanceBefore winChanceAfter byOwnChoice }
      decisions {
        moveNumber byBot grade winChance loss noise reason played { notation label } best { ${MOVE} }
      }
    }
  }
}`;

export const RECORD = `query Record($id: ID!) { gameRecord(tableId: $id) { json ${ERROR} } }`;

export const INVITATION = `query Invitation($code: String!) {
  invitation(inviteCode: $code) {
    tableId status visibility freeSeats rated seeded hints turnSeconds timeBank { seconds incrementSeconds }
    unusualOptions game { kind name summary } host { ${PLAYER} } seats { player { ${PLAYER} } }
  }
}`;

export const KEPT_SEATS = `query KeptSeats($id: ID!) { table(id: $id) { seats { awaited { id } } } }`;

export const TABLE_LEFT = `query TableLeft($id: ID!) {
  table(id: $id) {
    mySeat takenBack movedToTableId seats { standInMovesLeft } result { text }
    recentEvents(last: 12) {
      __typename seat text
      ... on PlayerLeftEvent { isRemoved }
      ... on TableAbandonedEvent { abandonReason }
    }
  }
}`;

export const INVITE_PLAYERS = updating("invitePlayers");
export const INVITE_TO_NEW_TABLE = leading("invitePlayers");
export const REMOVE_PLAYER = updating("removePlayer");
export const ABORT_GAME = updating("abortGame");
export const DECLINE_INVITATION = mutation("declineInvitation", "done");
export const BLOCK_PLAYER = mutation("blockPlayer", "done");
export const UNBLOCK_PLAYER = mutation("unblockPlayer", "done");
export const REPORT_PLAYER = mutation("reportPlayer", "done");

export const BLOCKED_PLAYERS = `query BlockedPlayers($after: String) {
  blockedPlayers(after: $after) { nextCursor items: blocked { player { ${PLAYER} } } }
}`;

export const RECENT_OPPONENTS = `query RecentOpponents($first: Int!, $after: String) {
  recentOpponents(first: $first, after: $after) {
    nextCursor items: opponents { lastPlayedAt player { ${PLAYER} } }
  }
}`;

export const MY_FINISHED_GAMES = `query MyFinishedGames($game: GameKind, $first: Int!, $after: String) {
  myFinishedGames(game: $game, first: $first, after: $after) {
    nextCursor
    items: games {
      tableId game endedAt seatNames standing { seat }
      standings { seat team rank verdict forfeited wasAway ratingChange { delta } }
      table { moveCount seats { standInMoves } tournamentId daily { day } }
    }
  }
}`;

export const MY_STATISTICS = `query MyStatistics($playerId: ID!) {
  myStatistics {
    game played won drawn currentStreak bestStreak solo { played won } cooperative { played won }
    againstPeople { played won }
    againstBots { level strength played won }
  }
  playerRecord(playerId: $playerId) { ratings { game rating games wins provisional } }
}`;

export const TURN_UPDATES = `subscription TurnUpdates($id: ID!) {
  tableUpdates(tableId: $id) {
    table {
      status inviteCode game { name } deciding { seat }
      seats { index name bot player { id } awaited { id } }
    }
  }
}`;

export const LOBBY_UPDATES = `subscription LobbyUpdates($status: TableStatus!, $first: Int!) {
  lobbyUpdates(filter: { status: $status }, first: $first) { nextCursor tables { ${SUMMARY} } }
}`;

export const SEASONS = `query Seasons($after: String) {
  seasons(after: $after) { nextCursor items: seasons { number name } }
}`;

export const LEADERBOARD = `query Leaderboard(
  $game: GameKind!, $programs: Boolean!, $season: Int, $around: ID, $after: String
) {
  leaderboard(
    game: $game, first: 10, after: $after, includeProvisional: false, programs: $programs,
    season: $season, around: $around
  ) {
    nextCursor items: ratings { rank rating games wins player { ${PLAYER} } }
  }
}`;

export const START_DAILY = leading("startDaily");

export const DAILY_DEAL = `query DailyDeal($game: GameKind!, $day: String) {
  dailyDeal(game: $game, day: $day) {
    day measure endsAt rankedCount myStreak { current best }
    myTry { tableId status score { points } rank rankedCount shareText }
  }
}`;

export const DAILY_STANDINGS = `query DailyStandings(
  $game: GameKind!, $day: String!, $programs: Boolean!, $after: String
) {
  dailyStandings(game: $game, day: $day, programs: $programs, after: $after) {
    nextCursor items: standings { rank score { points } player { ${PLAYER} } }
  }
}`;

export const CREATE_TOURNAMENT = mutation("createTournament", "tournament { id }");
export const JOIN_TOURNAMENT = mutation("joinTournament", "tournament { id }");
export const START_TOURNAMENT = mutation("startTournament", "tournament { id }");
export const END_TOURNAMENT = mutation("endTournament", "tournament { id }");
export const REMOVE_ENTRANT = mutation("removeTournamentPlayer", "tournament { id }");
export const WITHDRAW = mutation("withdrawFromTournament", "done");

export const TOURNAMENTS = `query Tournaments($filter: TournamentFilterInput!, $after: String) {
  tournaments(filter: $filter, first: 5, after: $after) {
    nextCursor items: tournaments { ${TOURNAMENT} }
  }
}`;

export const TOURNAMENT_BY_CODE = `query TournamentByCode($code: String!) {
  tournament(inviteCode: $code) { ${TOURNAMENT} }
}`;

export const TOURNAMENT_UPDATES = `subscription TournamentUpdates($id: ID!) {
  tournamentUpdates(tournamentId: $id) {
    tournament { ${TOURNAMENT} } myTableId hasBye nextCursor
    standings { ${ENTRANT} } myStanding { ${ENTRANT} }
  }
}`;

export const TOURNAMENT_STANDINGS = `query TournamentStandings($id: ID!, $after: String) {
  tournamentStandings(tournamentId: $id, after: $after) { nextCursor items: standings { ${ENTRANT} } }
}`;

export const PAIRINGS = `query Pairings($id: ID!, $round: Int!, $after: String) {
  tournamentPairings(tournamentId: $id, round: $round, after: $after) {
    nextCursor items: pairings { tableId seats { isBot result player { ${PLAYER} } } }
  }
}`;
