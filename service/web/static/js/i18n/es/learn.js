/** @type {typeof import("../en/learn.js").learn} */
export const learn = {
  "learn.how": "Cómo se juega",
  "learn.full_rules": "Todas las reglas",
  "learn.guided": "Partida guiada",
  "learn.new_here": "¿Primera vez?",
  "learn.offer": "Aprende jugando con una breve partida guiada.",
  "learn.start": "Aprender {game}",
  "learn.decline": "Ya sé jugar",

  "how.kumbha.goal": "Une seis de tu color secreto.",
  "how.kumbha.goal_text": "Deben tocarse por los lados. Da igual quién las haya puesto.",
  "how.kumbha.place": "Juega una pirámide por turno.",
  "how.kumbha.place_text": "Una mediana o grande va junto a otra de igual color o tamaño.",
  "how.kumbha.smalls": "Las pequeñas son trucos.",
  "how.kumbha.smalls_text":
    "Según su color, toman o mueven una pirámide, cambian o reparten objetivos, o te dan otra mano.",
  "how.kumbha.bag": "Casi nunca se llega a seis.",
  "how.kumbha.bag_text":
    "Con la bolsa vacía y sin jugadas, gana quien tenga el mayor grupo de su color.",

  "how.calabaza.goal": "Reúne las cinco calabazas.",
  "how.calabaza.goal_text":
    "Roba una carta por turno. Gana quien las reúna antes. En solitario tienes 28 robos.",
  "how.calabaza.monsters": "Hay monstruos.",
  "how.calabaza.monsters_text": "Cada uno rodea la mesa y se come la primera calabaza de su tipo.",
  "how.calabaza.guards": "Defiéndete.",
  "how.calabaza.guards_text":
    "Tu escudo protege un tipo, y un saco, una calabaza. Jack espanta al monstruo y el fumigador le da la vuelta.",
  "how.calabaza.others": "Sorpresas.",
  "how.calabaza.others_text":
    "El gato elige entre tres cartas. La alarma quita la calabaza de tu escudo, el cambiasacos rota los sacos y el Doctor quita objetos.",

  "guide.stop": "Quitar la guía",
  "guide.done": "Esa fue tu partida guiada. Un reparto de verdad es menos amable: ¡prueba uno!",

  "guide.kumbha.goal":
    "Tu objetivo secreto es unir {count} en {color}. Elige la pirámide marcada y luego la casilla marcada.",
  "guide.kumbha.place":
    "Una pirámide va junto a otra de su color o tamaño. Tu grupo solo crece con {color} junto a {color}.",
  "guide.kumbha.rival":
    "El bot también tiene un color secreto. Adivínalo por lo que construye y sigue con el tuyo.",
  "guide.kumbha.grab":
    "Las pequeñas son trucos y no se colocan. Elige Tomar y llévate la pirámide marcada.",
  "guide.kumbha.build": "Has unido {joined} de {count}. Añade otra en {color}.",
  "guide.kumbha.last": "Con una más en {color} serán {count}. ¡Únela a tu grupo y gana!",
  "guide.kumbha.shift":
    "Elige Mover y cambia de sitio la pirámide marcada: así crece tu grupo en {color}.",
  "guide.kumbha.shift_to_win":
    "Elige Mover y cambia de sitio la pirámide marcada: ¡unes {count} en {color} y ganas!",
  "guide.kumbha.none":
    "Ahora ninguna jugada agranda tu grupo en {color}. Juega algo que deje libres las casillas de al lado.",
  "guide.kumbha.bag":
    "La bolsa está vacía. Cuando nadie pueda jugar, gana el mayor grupo objetivo.",

  "guide.calabaza.goal":
    "Gana quien reúna antes los {count} tipos de calabaza. Toca una carta para saber qué es, o roba.",
  "guide.calabaza.gather":
    "Roba para llenar tus huecos. Con suerte saldrá un gato salvaje, que deja elegir entre tres cartas.",
  "guide.calabaza.monster":
    "Un monstruo pasó de largo: solo come una calabaza de su tipo que esté boca arriba. Roba.",
  "guide.calabaza.shield":
    "Tu escudo es de {shield}: ningún monstruo te quita ese tipo. Solo lo hace una alarma.",
  "guide.calabaza.eaten":
    "Los monstruos comen calabazas boca arriba. Un saco, la de Jack o un fumigador pueden salvarlas.",
  "guide.calabaza.alarm":
    "Salió una alarma. Quien la roba pierde una calabaza boca arriba del tipo de su escudo, si la tiene.",
  "guide.calabaza.swapper":
    "Salió un cambiasacos. Si hay dos sacos llenos en la mesa, los cambia de manos.",
  "guide.calabaza.doctor":
    "Salió el Dr. Tomatenstein. Quita a todos los objetos, pero no las calabazas ni los sacos llenos.",
  "guide.calabaza.spare_sack":
    "Tu escudo ya guarda esta calabaza de los monstruos. Puedes reservar el saco para otra.",
  "guide.calabaza.hidden":
    "Recuerda qué hay en tu saco: mirar cuesta un turno. Un cambiasacos puede cambiarlo por otro.",
  "guide.calabaza.items":
    "Tienes un objeto contra monstruos. Dura hasta que lo uses o te lo quite el Dr. Tomatenstein.",
  "guide.calabaza.repelled":
    "Has gastado tu objeto. No los acumules: el Dr. Tomatenstein se los lleva cuando sale.",
  "guide.calabaza.cat":
    "Tienes un gato salvaje. Juégalo en vez de robar y elige entre las primeras cartas del mazo.",
  "guide.calabaza.new_cat":
    "El gato salvaje deja elegir entre las primeras cartas del mazo. Juégalo ya o guárdalo.",
  "guide.calabaza.pick":
    "Quédate la carta que más necesites. Las demás vuelven al mazo en el orden que digas.",
  "guide.calabaza.nearly": "Solo te falta un tipo. ¡Roba!",
  "guide.calabaza.nearly_with_sack":
    "Solo te falta un tipo, si en tu saco hay uno que no tengas boca arriba. ¡Roba!",
  "guide.calabaza.sack":
    "En un saco, una calabaza está a salvo y sigue contando. Esconde una que tu escudo no proteja.",
  "guide.calabaza.looking": "Mirar gasta este turno. Deja el saco como está o cámbialo.",
  "guide.calabaza.defend":
    "¡Un monstruo quiere tu calabaza! La de Jack lo espanta y el fumigador le da la vuelta.",
};
