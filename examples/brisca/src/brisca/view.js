// Brisca's table in the browser: the stock, the trick, and a Spanish deck drawn in SVG.

const NUMBERS = { ACE: 1, TWO: 2, THREE: 3, FOUR: 4, FIVE: 5, SIX: 6, SEVEN: 7 };
const COURT = { JACK: 10, KNIGHT: 11, KING: 12 };

// Each emblem is 20 units high. As on a real deck, the gaps in a card's border also tell its suit.
const SUITS = {
  COINS: {
    color: "#a86a00",
    gaps: 0,
    emblem: "M0-9a9 9 0 1 0 .01 0zM0-7a7 7 0 1 1-.01 0zM0-6l2 4 4 2-4 2-2 4-2-4-4-2 4-2z",
  },
  CUPS: { color: "#b3261e", gaps: 1, emblem: "M-8-9H8Q8 1 1.5 2V6L6 10H-6L-1.5 6V2Q-8 1-8-9z" },
  SWORDS: { color: "#1f56a8", gaps: 2, emblem: "M0-12l2.5 4V3H7V6H1.5v5h-3V6H-7V3h4.5V-8z" },
  CLUBS: {
    color: "#2c6e31",
    gaps: 3,
    emblem: "M0-11q6 0 4.5 6l3-1-4 5L2 10H-2L-3 2l-4-4 3 .5Q-7-11 0-11z",
  },
};

// Where the emblems of each number lie, as x and y in turn.
const PIPS = [
  [0, 0],
  [0, -15, 0, 15],
  [0, -22, 0, 0, 0, 22],
  [-11, -14, 11, -14, -11, 14, 11, 14],
  [-13, -18, 13, -18, 0, 0, -13, 18, 13, 18],
  [-11, -20, 11, -20, -11, 0, 11, 0, -11, 20, 11, 20],
  [-15, -20, 15, -20, -15, 0, 15, 0, -15, 20, 15, 20, 0, 0],
];
const FIGURES = {
  JACK: "M0-27a7 7 0 1 0 .01 0zM-11-23q4-10 15-7l9-5-4 10zM-7-12H7l7 17H-14z",
  KNIGHT: "M-12 5q0-9 9-16l-9 2-5-6 12-13 1-6 5 5Q17-24 14 5z",
  KING: "M-15 5l-3-30 10 11 8-17 8 17 10-11-3 30z",
};

const STOCK_MAT = { x: -47, y: -72, width: 94, height: 180, rx: 10, fill: "#0003" };

// Where each seat's card lands, counting from the viewer's seat. Play goes to the right.
const SPOTS = {
  2: ["0 52", "0 -52"],
  3: ["0 52", "44 -48", "-44 -48"],
  4: ["0 56", "68 0", "0 -56", "-68 0"],
};

export default function draw({ state, table, played }, { h, label, frame }) {
  const at = (transform, ...parts) => h("g", { transform }, parts);
  const text = (y, words, props = {}) =>
    h("text", { y, fill: "#fff7e6", "font-size": 12, "text-anchor": "middle", ...props }, words);
  const blank = (props) => h("rect", { x: -31, y: -48, width: 62, height: 96, rx: 6, ...props });

  function emblem(suit, place) {
    const { color, emblem: d } = SUITS[suit];
    return at(place, h("path", { d, fill: color, "fill-rule": "evenodd" }));
  }

  function face({ suit, rank }) {
    const { color, gaps } = SUITS[suit];
    const number = NUMBERS[rank] ?? COURT[rank];
    const pips = PIPS[number - 1] ?? [0, 20];
    const size = number === 1 ? 2.1 : number > 5 && number < 10 ? 0.8 : 1;
    const border = { fill: "none", stroke: color };
    const dashes = `${(54 - 4 * gaps) / (gaps + 1)} 4`;
    const index = text(-32, number, { x: -18, fill: color, "font-weight": 700 });
    return [
      blank({ fill: "#fffaf0", stroke: "#0006" }),
      h("path", { ...border, d: "M-27-44v88M27-44v88" }),
      h("path", { ...border, d: "M-27-44h54M-27 44h54", "stroke-dasharray": dashes }),
      index,
      FIGURES[rank] && h("path", { d: FIGURES[rank], fill: color }),
      pips.map(
        (x, i) => i % 2 === 0 && emblem(suit, `translate(${x} ${pips[i + 1] + 3}) scale(${size})`),
      ),
    ];
  }

  const stock = [
    state.faceUp && at("translate(0 34)", face(state.faceUp)),
    state.stockCount > 1 &&
      at(
        "translate(0 -36) rotate(90) scale(.85)",
        blank({ fill: "#7c2c18", stroke: "#fff7e6", "stroke-width": 3 }),
      ),
    state.stockCount > 1 && text(-28, state.stockCount, { "font-size": 22, "font-weight": 700 }),
    !state.faceUp && [
      h("circle", { cy: 56, r: 22, fill: "#fffaf0" }),
      emblem(state.trumps, "translate(0 56) scale(1.5)"),
    ],
    text(98, label("trumps")),
  ];

  // A finished trick stays on the table, with its winner ringed, until the next card is led.
  const seats = table.seats.length;
  const plays = played.filter(({ move }) => move.card);
  const trick = plays.slice(-(plays.length % seats || seats));
  const spots = SPOTS[seats].map((spot, place) => {
    const seat = (place + (table.mySeat ?? 0)) % seats;
    const card = trick.find((play) => play.seat === seat)?.move.card;
    const hasWon = trick.length === seats && seat === state.turnSeat;
    const name = [...table.seats[seat].name];
    return at(
      `translate(${spot})`,
      hasWon && blank({ stroke: "#ffd166", "stroke-width": 9 }),
      card ? face(card) : blank({ fill: "#0003" }),
      !card && text(4, name.length > 8 ? [name.slice(0, 5), "…", name.at(-1)] : name),
    );
  });

  return frame({
    picture: h(
      "svg",
      { viewBox: "-202 -112 310 224", "aria-hidden": true },
      at("translate(-162 0) scale(.8)", h("rect", STOCK_MAT), stock),
      spots,
    ),
    card: (card) => h("svg", { viewBox: "-31 -48 62 96", "aria-hidden": true }, face(card)),
    score: (seat) => state.points[seat],
  });
}
