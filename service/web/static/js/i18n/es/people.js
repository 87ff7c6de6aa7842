/** @type {typeof import("../en/people.js").people} */
export const people = {
  "people.recent": "Rivales recientes",
  "people.invite": "Invitar",
  "people.invite_name": "Invitar a {name}",
  "people.invite_help":
    "Para más asientos o un reloj, usa Amigos y opciones e invita desde la mesa.",
  "people.program": "programa",
  "people.erased": "Alguien que ya no está",
  "people.program_name": "{name} (programa)",
  "people.about": "Bloquear o denunciar a {name}",
  "people.block": "Bloquear",
  "people.block_help":
    "Un bloqueo impide coincidir en partidas rápidas y oculta sus invitaciones y sus frases. No se le avisa, y una partida en juego sigue.",
  "people.blocked": "Has bloqueado a {name}.",
  "people.unblock": "Desbloquear",
  "people.unblocked": "Has desbloqueado a {name}.",
  "people.blocked_title": "Jugadores bloqueados",
  "people.none_blocked": "No has bloqueado a nadie.",
  "people.abort": "Anular la partida",
  "people.abort_warning": "La partida termina para todos, sin resultado ni cambios de puntuación.",

  "report.reason": "Motivo de la denuncia",
  "report.choose": "Elige uno",
  "report.OFFENSIVE_NAME": "Nombre ofensivo",
  "report.HARASSMENT": "Acoso",
  "report.CHEATING": "Trampas",
  "report.STALLING": "Hace perder el tiempo",
  "report.OTHER": "Otro motivo",
  "report.help": "La recibe quien administra este sitio.",
  "report.send": "Enviar la denuncia",
  "report.sent": "Denuncia enviada. Gracias.",
};
