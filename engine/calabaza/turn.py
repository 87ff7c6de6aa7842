"""Carries out the set-up, or one legal move, up to the next decision."""

from engine.calabaza import events, monster, moves, reveal
from engine.calabaza.cards import Card, CardKind, Pumpkin
from engine.calabaza.events import DiscardCause
from engine.calabaza.moves import CalabazaMove
from engine.calabaza.options import Options, build_deck, deck_counts
from engine.calabaza.state import MAX_TURNS, SOLO_DRAWS, Hunt, Phase, Seat, State
from engine.calabaza.tabletop import Tabletop
from engine.dealer import Dealer
from engine.game import MovePlayed, Step


def set_up(seats: int, options: Options, dealer: Dealer) -> Step[State]:
    adventurers, dealer = dealer.shuffle(Pumpkin)
    deck, dealer = dealer.shuffle(build_deck(deck_counts(seats, options)))
    first_seat, dealer = dealer.below(seats)
    state = State(
        open_sacks=options.open_sacks,
        seats=tuple(Seat(options.adventurer or dealt) for dealt in adventurers[:seats]),
        deck=deck,
        discards=(),
        phase=Phase.TURN,
        turn_seat=first_seat,
        turns_left=SOLO_DRAWS if seats == 1 else MAX_TURNS,
    )
    return Step(state, (events.TurnStarted(first_seat),), dealer)


def play(state: State, move: CalabazaMove, dealer: Dealer) -> Step[State]:
    top = Tabletop(state, dealer)
    top.events.append(MovePlayed(state.deciding_seat, move))
    if state.hunt:
        _defend(top, state.hunt, move)
    elif state.phase is Phase.TURN:
        _open_turn(top, move)
    elif state.phase is Phase.LOOKING:
        _settle_sack(top, move)
    else:
        _settle_card(top, move)
    return top.step()


def _open_turn(top: Tabletop, move: CalabazaMove) -> None:
    seat = top.turn_seat
    match move:
        case moves.Draw():
            reveal.reveal_top_card(top, by_cat=False)
        case moves.PlayCat():
            top.lose_item(seat, CardKind.CAT, DiscardCause.PLAYED)
            reveal.peek(top)
        case moves.Look():
            top.events.append(events.SackInspected(seat, top.seats[seat].hidden[0]))
            top.phase = Phase.LOOKING
        case moves.Hide(pumpkin):
            top.fill_sack(seat, pumpkin)
        case moves.Cover(pumpkins):
            _cover(top, pumpkins)


def _cover(top: Tabletop, wanted: tuple[Pumpkin, ...]) -> None:
    covered = top.seats[0].hidden
    for pumpkin in covered:
        if pumpkin not in wanted:
            top.empty_sack(0, pumpkin)
    for pumpkin in wanted:
        if pumpkin not in covered:
            top.fill_sack(0, pumpkin)
    top.has_covered = True


def _settle_sack(top: Tabletop, move: CalabazaMove) -> None:
    seat = top.turn_seat
    (inside,) = top.seats[seat].hidden
    match move:
        case moves.Hide(pumpkin):
            top.empty_sack(seat, inside)
            top.fill_sack(seat, pumpkin)
        case moves.DiscardSack():
            top.empty_sack(seat, inside)
            top.lose_item(seat, CardKind.SACK, DiscardCause.PLAYED)
    top.end_turn()


def _settle_card(top: Tabletop, move: CalabazaMove) -> None:
    """Answers the question that a new sack, a new cat or a played cat has asked."""
    match move:
        case moves.Pick(tuple() as order):
            top.deck = (*(top.deck[position - 1] for position in order), *top.deck[len(order) :])
            reveal.reveal_top_card(top, by_cat=True)
        case moves.PlayCat():
            reveal.play_new_cat(top)
        case moves.Hide(pumpkin):
            top.fill_sack(top.turn_seat, pumpkin)
            top.end_turn()
        case moves.Keep():
            if top.phase is Phase.NEW_CAT:
                top.keep(top.turn_seat, Card(CardKind.CAT))
            top.end_turn()


def _defend(top: Tabletop, hunt: Hunt, move: CalabazaMove) -> None:
    match move:
        case moves.UseJack():
            monster.repel(top, hunt, CardKind.JACK)
        case moves.Spray():
            monster.repel(top, hunt, CardKind.SPRAYER)
        case moves.Surrender():
            monster.feed(top, hunt)
