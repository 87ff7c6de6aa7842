// The daily deal.

export const daily = {
  "daily.title": "The daily deal",
  "daily.tag": "Daily deal",
  "daily.help": "The same deal for everyone, with one try and no hints.",
  "daily.next": "Next deal: {time}",
  "daily.play": "Try it",
  "daily.play_game": "Try it: today's {game}",
  "daily.go_on": "Carry on",
  "daily.scoring": "Working out your score…",
  "daily.unfinished": "Not played out, so there is no score.",
  "daily.points": "{points} of 100",
  "daily.streak": "Days in a row: {days}",
  "daily.best_streak": "Your most days in a row: {days}",
  "daily.standings_of": "Today's ranking: {game}",
  "daily.by_skill": "The score is how much of your chances you kept, whether you won or lost.",
  "daily.by_result": "The score goes by the result of the game.",
  "daily.nobody": "Nobody has a score yet.",
  "daily.sealed": "Others may still play this deal. Its review opens on {time}.",
  "daily.quit_warning": "This is your only try today. It gets no score, and your streak ends.",
};
