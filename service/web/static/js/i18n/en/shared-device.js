// Taking turns on one device.

export const sharedDevice = {
  "device.title": "Share this device",
  "device.help": "Take turns on this device. A screen between turns keeps each person's secrets.",
  "device.name": "Player {number}",
  "device.name_missing": "Give everyone a name.",
  "device.name_twice": "Two players are called {name}. Change one of the names.",
  "device.start": "Start",
  "device.tag": "On this device",
  "device.pass_to": "Pass the phone to {name}",
  "device.look_away": "Everyone else, look away.",
  "device.show": "I am {name}",
  "device.winner": "{names} wins",
  "device.winners": "{names} win",
  "device.bots_play": "The bots are playing…",
};
