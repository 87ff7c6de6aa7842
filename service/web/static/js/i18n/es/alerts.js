/** @type {typeof import("../en/alerts.js").alerts} */
export const alerts = {
  "alert.dismiss": "Descartar el aviso",
  "alert.see": "Ver",
  "alert.more": "({count} más)",
  "alert.play": "Ir",
  "alert.rematch": "Te ofrecen la revancha de {game}",
  "alert.started": "Tu partida de {game} ha empezado.",
  "alert.clock": "Te toca en {game} y tu reloj está en marcha.",
  "alert.pause": "Alguien pide una pausa en tu partida de {game}.",
  "alert.missed": "Jugadas perdidas en {game}: {count}. Con {limit} pierdes la partida.",
  "alert.bot_has_seat": "Se te acabó el tiempo en {game} y un bot juega por ti.",
  "alert.forfeited": "Has perdido tu partida de {game} por dejar pasar demasiadas jugadas.",
  "alert.out_of_time": "Has perdido por tiempo tu partida de {game}.",
  "alert.ended": "{game}: {how}",
  "alert.removed": "El anfitrión te ha quitado de la mesa de {game}.",
  "alert.unseated":
    "El anfitrión te ha quitado de la mesa de {game}, salvo que la dejaras en otro dispositivo.",
  "alert.renamed": "Tu nombre se ha cambiado desde otro sitio. Ahora juegas como {name}.",
  "alert.signed_out":
    "Ya no tienes sesión aquí. Se ha cerrado, o se han borrado tus datos, desde otro sitio.",
};
