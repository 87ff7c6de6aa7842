// Taking turns on one device.

export const sharedDevice = {
  "device.title": "Share this device",
  "device.help": "Take turns on this device. A screen between turns keeps each person's secrets.",
  "device.name": "Player {number}",
  "device.name_missing": "Give everyone a name.",
  "device.name_twice": "Two players are called {name}. Change one of the names.",
  "device.owner_missing":
    "One of the players must be you, {name}. Your profile can change that name.",
  "device.start": "Start",
  "device.tag": "On this device",
  "device.hide": "Done: hide my game",
  "device.pass_to": "Pass the phone to {name}",
  "device.look_away": "Everyone else, look away.",
  "device.show": "I am {name}",
  "device.winner": "{names} wins",
  "device.winners": "{names} win",
  "device.bots_play": "The bots are playing…",
};
