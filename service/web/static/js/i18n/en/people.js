// Inviting, blocking and reporting other players.

export const people = {
  "people.recent": "Recent opponents",
  "people.invite": "Invite",
  "people.invite_name": "Invite {name}",
  "people.invite_help":
    "For more seats or a clock, use Friends and options, and invite from the table.",
  "people.program": "program",
  "people.erased": "A former player",
  "people.program_name": "{name} (program)",
  "people.about": "Block or report {name}",
  "people.block": "Block",
  "people.block_help":
    "A block keeps you apart in quick matches, and hides their invitations and phrases. They are not told, and a game in play goes on.",
  "people.blocked": "{name} is blocked.",
  "people.unblock": "Unblock",
  "people.unblocked": "{name} is no longer blocked.",
  "people.blocked_title": "Blocked players",
  "people.none_blocked": "You have blocked nobody.",
  "people.abort": "Call the game off",
  "people.abort_warning": "The game ends for everyone, with no result and no change in rating.",

  "report.reason": "Reason for a report",
  "report.choose": "Choose one",
  "report.OFFENSIVE_NAME": "An offensive name",
  "report.HARASSMENT": "Harassment",
  "report.CHEATING": "Cheating",
  "report.STALLING": "Stalling",
  "report.OTHER": "Something else",
  "report.help": "It goes to whoever runs this site.",
  "report.send": "Send the report",
  "report.sent": "The report is sent. Thank you.",
};
