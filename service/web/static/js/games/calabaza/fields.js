const CARD = "{ kind pumpkin direction }";

export const STATE = `... on CalabazaState {
  phase deckCount monsterRoute drawsLeft totalDraws turnsLeft typesToWin
  discards ${CARD} pending ${CARD} peek ${CARD}
  seats { index adventurer pumpkins items typeCount filledSacks { pumpkin } }
}`;

export const MOVE = `
  ... on CalabazaHideMove { pumpkin }
  ... on CalabazaCoverMove { pumpkins }
  ... on CalabazaPickMove { order }`;

export const EVENT = `
  ... on CalabazaCardRevealedEvent { card ${CARD} }
  ... on CalabazaCardKeptEvent { card ${CARD} }
  ... on CalabazaCardDiscardedEvent { card ${CARD} cause }
  ... on CalabazaMonsterVisitedEvent { pumpkin direction outcome }
  ... on CalabazaMonsterRepelledEvent { pumpkin item }
  ... on CalabazaPumpkinHiddenEvent { pumpkin maskedText revealingText }
  ... on CalabazaPumpkinUncoveredEvent { pumpkin }
  ... on CalabazaSackInspectedEvent { maskedText revealingText }
  ... on CalabazaSacksSwappedEvent { sackRoute }`;
