// What the client selects of players, tables, moves and events.

import * as games from "../games/fields.js";

export const PLAYER = "id name isProgram";
export const STATE = `__typename ${games.STATE}`;
export const MOVE = `__typename notation label ${games.MOVE}`;
const EVENT = `__typename version at seat moveNumber text repeats ${games.EVENT}
  ... on MovePlayedEvent { byBot }
  ... on PlayerChangedEvent { invitation }
  ... on EmoteSentEvent { phrase { emote text symbol } }`;
// What is settled when a table is made is asked for once, and is left out of its updates.
const SETTLED_SUMMARY = `id game { kind name } rated seeded hints turnSeconds createdAt
  practice { afterMove } unusualOptions tournamentId`;
const CHANGING_SUMMARY = `version status mySeat isMyTurn isHost rematchTableId myRematch isInvited
  host { ${PLAYER} }
  seats { index name player { ${PLAYER} } awaited { ${PLAYER} } bot strength botReason online
    reserved forfeited isOut missedTurns standInMoves standInMovesLeft }
  timeBank { seconds incrementSeconds seats { secondsLeft runsOutAt } } pause { since askedBy }
  daily { day isSealed revealsAt }`;
export const SUMMARY = `${SETTLED_SUMMARY} ${CHANGING_SUMMARY}`;
const CHANGING = `${CHANGING_SUMMARY} moveCount inviteCode startsAt turnDeadline canAbort
  movedToTableId serverTime toAct state { ${STATE} } legalMoves { ${MOVE} } movesInSteps
  seats { team } deciding { seat } myChoice { label }
  reactionWindow { seconds closesAt defaultMove { label } }
  result { winners isDraw reason text story
    standings { seat rank score payoff forfeited wasAway ratingChange { after delta } } }`;
const SETTLED = `${SETTLED_SUMMARY} visibility seatOrder fillWith botDelayMs strength matchMe`;

/** What a live table selects. */
export const LIVE_TABLE = { fields: CHANGING, settledFields: SETTLED, eventFields: EVENT };

export const TOURNAMENT = `id name game status isPublic isHost isOpen host { ${PLAYER} } inviteCode
  myStatus playerCount maxPlayers round rounds startsAt nextRoundAt waitsForPlayersUntil seats rated
  turnSeconds timeBank { seconds incrementSeconds }`;
export const ENTRANT = `rank status points opponentsPoints wins games player { ${PLAYER} }`;
