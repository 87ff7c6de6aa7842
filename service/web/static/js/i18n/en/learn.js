export const learn = {
  "learn.how": "How to play",
  "learn.full_rules": "Full rules",
  "learn.guided": "Guided game",
  "learn.new_here": "New here?",
  "learn.offer": "A short guided game teaches you as you play.",
  "learn.start": "Learn {game}",
  "learn.decline": "I know how to play",

  "how.kumbha.goal": "Join six of your secret colour.",
  "how.kumbha.goal_text": "They must touch side to side. It does not matter who placed them.",
  "how.kumbha.place": "Play one pyramid a turn.",
  "how.kumbha.place_text":
    "A medium or a large goes beside one of the same colour or the same size.",
  "how.kumbha.smalls": "Smalls are tricks.",
  "how.kumbha.smalls_text":
    "By its colour, a small grabs or moves a pyramid, trades or re-deals goals, or gets you a new hand.",
  "how.kumbha.bag": "Most games end with no six.",
  "how.kumbha.bag_text":
    "When the bag is empty and nobody can play, the largest group in a player's colour wins.",

  "how.calabaza.goal": "Gather all five pumpkins.",
  "how.calabaza.goal_text":
    "Draw one card a turn. The first to hold every type wins. Solo, you have 28 draws.",
  "how.calabaza.monsters": "Monsters are hungry.",
  "how.calabaza.monsters_text": "Each goes round the table and eats the first pumpkin of its type.",
  "how.calabaza.guards": "Guard yours.",
  "how.calabaza.guards_text":
    "Your shield guards one type, and a sack one pumpkin. Jack scares a monster off, and the sprayer turns it round.",
  "how.calabaza.others": "Surprises.",
  "how.calabaza.others_text":
    "The cat picks from three cards. The alarm takes your shield's pumpkin, the swapper swaps sacks, and the Doctor takes items.",

  "guide.stop": "Put the guide away",
  "guide.done": "That was your guided game. A real deal is less kind, so try one!",

  "guide.kumbha.goal":
    "Your secret goal is to join {count} in {color}. Choose the marked pyramid, then the marked cell.",
  "guide.kumbha.place":
    "A pyramid goes beside one of its colour or its size. Only {color} beside {color} grows your group.",
  "guide.kumbha.rival":
    "The bot has a secret colour too. Try to guess it from what it builds, and keep building yours.",
  "guide.kumbha.grab":
    "Smalls are tricks, and are never placed. Choose Grab, and take the marked pyramid off the board.",
  "guide.kumbha.build": "You have joined {joined} of {count}. Add another in {color}.",
  "guide.kumbha.last": "One more in {color} makes {count}. Join it to your group and win!",
  "guide.kumbha.shift":
    "Choose Move, and shift the marked pyramid: that makes your {color} group larger.",
  "guide.kumbha.shift_to_win":
    "Choose Move, and shift the marked pyramid: that joins {count} in {color}, and wins!",
  "guide.kumbha.none":
    "No move makes your {color} group larger now. Play something that keeps the cells beside it free.",
  "guide.kumbha.bag": "The bag is empty. When nobody can play, the largest goal group wins.",

  "guide.calabaza.goal":
    "Be the first to hold all {count} types of pumpkin. Tap any card to learn what it is, or draw one.",
  "guide.calabaza.gather":
    "Draw to fill your mat. With luck you get a wild cat, which lets you choose among three cards.",
  "guide.calabaza.monster":
    "A monster passed you by: it eats only a face-up pumpkin of its own type. Draw again.",
  "guide.calabaza.shield":
    "Your shield shows the {shield}, so no monster takes that type from you. Only an alarm does.",
  "guide.calabaza.eaten":
    "A monster eats a face-up pumpkin. A sack, Jack's pumpkin or a sprayer can save the next one.",
  "guide.calabaza.alarm":
    "An alarm came up. Whoever draws it loses a face-up pumpkin of their shield's type, if they have one.",
  "guide.calabaza.swapper":
    "A sack-swapper came up. If both of you have a filled sack, it makes them change hands.",
  "guide.calabaza.doctor":
    "Dr. Tomatenstein came up. He takes everyone's items, but no pumpkin and no filled sack.",
  "guide.calabaza.spare_sack":
    "Your shield already keeps monsters from this pumpkin. You may save the sack for another.",
  "guide.calabaza.hidden":
    "Remember what is in your sack: looking costs a turn. A sack-swapper may trade it for another.",
  "guide.calabaza.items":
    "You hold an item against monsters. It stays until you use it, or Dr. Tomatenstein takes it.",
  "guide.calabaza.repelled":
    "That used your item up. Do not hoard items: Dr. Tomatenstein takes them when he comes up.",
  "guide.calabaza.cat":
    "You hold a wild cat. Play it instead of drawing, to choose among the top cards of the deck.",
  "guide.calabaza.new_cat":
    "A wild cat lets you choose among the top cards of the deck. Play it now, or keep it for later.",
  "guide.calabaza.pick":
    "Take the card that you need most. Any others go back on the deck, in your order.",
  "guide.calabaza.nearly": "You need only one more type. Draw!",
  "guide.calabaza.nearly_with_sack":
    "You need only one more type, if your sack holds one that you lack face up. Draw!",
  "guide.calabaza.sack":
    "A pumpkin in a sack is safe, and still counts. Hide one that your shield does not guard.",
  "guide.calabaza.looking": "Looking spends this turn. Leave the sack as it is, or change it.",
  "guide.calabaza.defend":
    "A monster wants your pumpkin! Jack's pumpkin scares it off, and a sprayer turns it round.",
};
