// News that reaches the player on any page.

export const alerts = {
  "alert.dismiss": "Dismiss",
  "alert.see": "See",
  "alert.more": "({count} more)",
  "alert.play": "Go there",
  "alert.rematch": "You are offered a rematch at {game}",
  "alert.started": "Your game of {game} has started.",
  "alert.clock": "It is your turn at {game}, and your clock is running.",
  "alert.pause": "Someone asks to pause your game of {game}.",
  "alert.missed": "Moves missed at {game}: {count}. At {limit} you forfeit.",
  "alert.bot_has_seat": "Your time ran out at {game}, and a bot is playing for you.",
  "alert.forfeited": "You missed too many moves, and forfeited your game of {game}.",
  "alert.out_of_time": "You lost your game of {game} on time.",
  "alert.ended": "{game}: {how}",
  "alert.removed": "The host removed you from the {game} table.",
  "alert.unseated":
    "The host removed you from the {game} table, unless you left it on another device.",
  "alert.renamed": "Your name was changed elsewhere. You now play as {name}.",
  "alert.signed_out":
    "You are no longer signed in here. Your session was ended, or your data deleted, elsewhere.",
};
