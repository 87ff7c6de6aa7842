import { StrictMode, useEffect, useState, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { Client, type LiveTable, type Table, asGuest } from "sobremesa-client";

type Move = Table["legalMoves"][number];

const SERVICE = "http://127.0.0.1:8000/graphql";

const client = new Client({ url: SERVICE, storage: localStorage });
document.addEventListener("visibilitychange", () => client.wake());

const root = createRoot(document.getElementById("app")!);
root.render(<p>Connecting to {SERVICE}…</p>);
const me = await client.signIn(asGuest());
const games = await client.api.games();
const myTables = client.myTables();

function App() {
  const [live, setLive] = useState<LiveTable | null>(null);
  const leave = () => {
    live?.close();
    setLive(null);
  };
  return live ? (
    <Game live={live} leave={leave} />
  ) : (
    <Home open={(id) => setLive(client.table(id))} />
  );
}

function Home({ open }: { open: (id: string) => void }) {
  const { tables } = useSyncExternalStore(myTables.subscribe, myTables.getSnapshot);
  const [refusal, setRefusal] = useState("");

  async function start({ kind, minSeats, maxSeats }: (typeof games)[number]) {
    const seats = Math.min(Math.max(minSeats, 2), maxSeats);
    const bots = Array(seats - 1).fill("EASY");
    const { table } = await client.api.createTable({ game: kind, seats, bots, botDelayMs: 200 });
    if (table) open(table.id);
  }

  return (
    <>
      <h1>Hello, {me.name}</h1>
      <p role="alert">{refusal}</p>
      {games.map((game) => (
        <button key={game.kind} onClick={() => start(game).catch((e) => setRefusal(e.message))}>
          Play {game.name}
        </button>
      ))}
      <ul>
        {tables?.map(({ id, game, isMyTurn }) => (
          <li key={id}>
            <button onClick={() => open(id)}>Resume {game.name}</button> {isMyTurn && "Your turn"}
          </li>
        ))}
      </ul>
    </>
  );
}

function Game({ live, leave }: { live: LiveTable; leave: () => void }) {
  const snapshot = useSyncExternalStore(live.subscribe, live.getSnapshot);
  const { table, events, pending, connection, error } = snapshot;
  const [refusal, setRefusal] = useState("");
  const log = events.filter(({ text, repeats }) => text && !repeats).reverse();

  function play(move: Move) {
    setRefusal("");
    live.play(move).catch((e) => setRefusal(e.message));
  }

  return (
    <>
      <button onClick={leave}>Back</button>
      <h1>{table?.game.name ?? "Loading…"}</h1>
      <p role="alert">{error?.message ?? refusal}</p>
      <p role="status">
        {connection === "reconnecting" && "Reconnecting… "}
        {pending ? `Sending ${pending.label}…` : table?.result?.text}
      </p>
      {table?.turnDeadline && <Clock live={live} />}
      <fieldset disabled={pending !== null}>
        <legend>{table?.isMyTurn ? "Your turn" : "No move to make"}</legend>
        {table?.movesInSteps ? (
          <Steps key={table.moveCount} table={table} play={play} />
        ) : (
          table?.legalMoves.map((move) => (
            <button key={move.notation} onClick={() => play(move)}>
              {move.label}
            </button>
          ))
        )}
      </fieldset>
      <ol reversed>
        {log.map(({ version, text }) => (
          <li key={version}>{text}</li>
        ))}
      </ol>
    </>
  );
}

/** Offers a step at a time, where the moves are too many to list. */
function Steps({ table, play }: { table: Table; play: (move: Move) => void }) {
  type Branch = { prefix: string; label: string; count: number; example: Move };
  const [{ prefix, branches }, setStep] = useState({ prefix: "", branches: [] as Branch[] });

  async function enter(prefix: string) {
    const asked = { tableId: table.id, moveNumber: table.moveCount + 1, prefix, first: 1 };
    // It is refused once the table has moved on, and these steps are then gone.
    const found = await client.api.legalMoves(asked).catch(() => null);
    if (found?.page) setStep({ prefix, branches: found.page.branches });
  }
  useEffect(() => void enter(""), []);

  const choose = (branch: Branch) =>
    branch.count > 1 ? enter(branch.prefix) : play(branch.example);
  return (
    <>
      {branches.map((branch) => (
        <button key={branch.prefix} onClick={() => choose(branch)}>
          {branch.label}
        </button>
      ))}
      {prefix && <button onClick={() => enter("")}>Start again</button>}
    </>
  );
}

function Clock({ live }: { live: LiveTable }) {
  const [seconds, setSeconds] = useState(live.secondsLeft());
  useEffect(() => {
    const timer = setInterval(() => setSeconds(live.secondsLeft()), 250);
    return () => clearInterval(timer);
  }, [live]);
  return <p role="timer">{seconds} s</p>;
}

root.render(
  <StrictMode>
    <App />
  </StrictMode>,
);
