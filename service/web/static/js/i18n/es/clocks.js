/** @type {typeof import("../en/clocks.js").clocks} */
export const clocks = {
  "clock.by_move": "Para cada jugada",
  "clock.by_game": "Para toda la partida",
  "clock.bank": "{time} cada uno",
  "clock.bank_and_more": "{time} cada uno, +{more} s por jugada",
  "clock.bank_help": "Tu tiempo solo corre cuando te toca decidir. Si lo agotas, pierdes.",
  "clock.banks": "Tiempo restante para toda la partida",
  "clock.mine": "Tú",
  "pause.pause": "Pausar",
  "pause.ask": "Pedir una pausa",
  "pause.asked": "Pausa pedida por {names}.",
  "pause.waiting": "Has pedido una pausa. La partida sigue hasta que todos acepten.",
  "pause.play_on": "Seguir",
  "pause.paused": "En pausa",
  "pause.help": "La partida está en pausa y los relojes, parados.",
  "pause.resume": "Reanudar",
};
