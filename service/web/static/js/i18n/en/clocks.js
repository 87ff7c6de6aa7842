// Time banks and pauses.

export const clocks = {
  "clock.by_move": "For each move",
  "clock.by_game": "For the whole game",
  "clock.bank": "{time} each",
  "clock.bank_and_more": "{time} each, +{more} s a move",
  "clock.bank_help": "Your time runs only while you must decide. If you use it up, you lose.",
  "clock.banks": "Time left for the whole game",
  "clock.mine": "You",
  "pause.pause": "Pause",
  "pause.ask": "Ask for a pause",
  "pause.asked": "Pause asked for by {names}.",
  "pause.waiting": "You asked for a pause. The game goes on until everyone agrees.",
  "pause.play_on": "Play on",
  "pause.paused": "Paused",
  "pause.help": "The game is paused, and no clock runs.",
  "pause.resume": "Resume",
};
