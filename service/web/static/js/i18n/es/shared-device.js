/** @type {typeof import("../en/shared-device.js").sharedDevice} */
export const sharedDevice = {
  "device.title": "Compartir este dispositivo",
  "device.help":
    "Por turnos, en este dispositivo. Una pantalla entre turnos guarda los secretos de cada cual.",
  "device.name": "Jugador {number}",
  "device.name_missing": "Ponle un nombre a cada persona.",
  "device.name_twice": "Dos personas se llaman {name}. Cambia uno de los nombres.",
  "device.owner_missing":
    "Una de las personas tienes que ser tú, {name}. Puedes cambiar ese nombre en tu perfil.",
  "device.start": "Empezar",
  "device.tag": "En este dispositivo",
  "device.hide": "Listo: ocultar mi juego",
  "device.pass_to": "Pásale el teléfono a {name}",
  "device.look_away": "Que nadie más mire.",
  "device.show": "Soy {name}",
  "device.winner": "Gana {names}",
  "device.winners": "Ganan {names}",
  "device.bots_play": "Juegan los bots…",
};
