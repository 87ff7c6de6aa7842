"""What the network is told about a position and a move."""

from ai.calabaza.rules import (
    ACTION_BITS,
    ACTION_MASK,
    DISCARD_SACK,
    DRAW,
    HIDE,
    LOOK,
    PICK,
    SPRAY,
    SURRENDER,
    picked,
)
from ai.calabaza.world import (
    ALARM,
    ALL_TYPES,
    CAT,
    DOCTOR,
    JACK,
    LOOKING,
    MONSTER,
    PICKING,
    SACK,
    SPRAYER,
    SWAPPER,
    TYPES,
    arrow_step,
    is_prey,
    seat_after,
    types_of,
)
from ai.search.chance import mix
from ai.search.jit import Record, compiled, count_ones, lowest_one
from ai.search.network import FIRST_TRAIT, note, with_trait
from engine.calabaza.state import CAT_SEES

# What turning a card up would do. A loss is the mover's or another seat's, and of a type's last
# pumpkin, of that but with a defence in hand, or of a spare.
_WINS, _NEW_TYPE, _SPARE, _NOTHING, _DEFENCE, _CAT, _SACK, _SWAP, _DOCTOR, _LOSS = range(10)
_EFFECTS = _LOSS + 6
# Roughly what each is worth to the seat that gets the card, or that loses the pumpkin.
_WORTHS = (12.0, 4.0, 1.0, 0.0, 1.2, 2.0, 1.2, 0.0, 0.0, -4.0, -1.2, -1.0)
# How a seat holds a type.
_LACKS, _AT_RISK, _SHIELD, _SACKED, _DOUBLED = range(5)
_HOLDINGS = 5

# The first trait of each family.
_ACTION = FIRST_TRAIT
_CARD = _ACTION + PICK + 1  # by place from the top, and effect
_HIDES = _CARD + CAT_SEES * _EFFECTS  # by whether it has a spare, and its hunters
_HIDDEN_COPIES = _HIDES + 8  # by the pumpkins of the type in the deck
_HIDES_WANTED = _HIDDEN_COPIES + 3  # by whether the rival lacks it
_UNCOVERS = _HIDES_WANTED + 2  # as _HIDES
_LOOKS_AT = _UNCOVERS + 8  # by whether a move of the sack would shelter more
_SURRENDERS = _LOOKS_AT + 2  # as _HIDES, after this monster
_SPRAYS = _SURRENDERS + 8  # by the loss that it causes, if any
_KNOWS_TOP = _SPRAYS + 4  # by effect


@compiled
def _rival_seat(world: Record) -> int:
    """The other seat with most types; of equals, the next to play."""
    rival = seat = seat_after(world, world.to_act, 1)
    for _ in range(world.seats - 2):
        seat = seat_after(world, seat, 1)
        if count_ones(types_of(world, seat)) > count_ones(types_of(world, rival)):
            rival = seat
    return rival


@compiled
def outlook(world: Record, path: int) -> int:
    """Returns a hash of the moves that led here, and of what else the seat to act knows."""
    key = mix(mix(path, world.deck_count), 2 * world.phase + world.has_covered)
    for item in (JACK, SPRAYER, CAT, SACK):
        key = mix(key, world.held[world.to_act, item])
    for seat in range(world.seats):
        key = mix(key, world.shown[seat] << TYPES | world.hidden[seat])
    seen = min(CAT_SEES, world.deck_count) if world.phase == PICKING else _known_cards(world)
    for place in range(seen):
        key = mix(key, world.deck[world.deck_count - 1 - place])
    return key


@compiled
def _known_cards(world: Record) -> int:
    return int(world.arranged) if world.arranger == world.to_act else 0


@compiled
def _copies(world: Record, seat: int, pumpkin: int) -> int:
    return int(world.held[seat, pumpkin] + (world.hidden[seat] >> pumpkin & 1))


@compiled
def _holding(world: Record, seat: int, pumpkin: int) -> int:
    copies = _copies(world, seat, pumpkin)
    if copies != 1:
        return _DOUBLED if copies else _LACKS
    if world.hidden[seat] >> pumpkin & 1:
        return _SACKED
    return _SHIELD if world.shields[seat] == pumpkin else _AT_RISK


@compiled
def _monsters(world: Record, pumpkin: int) -> int:
    return int(world.in_deck[MONSTER + 2 * pumpkin] + world.in_deck[MONSTER + 2 * pumpkin + 1])


@compiled
def describe(world: Record, menu: Record) -> None:
    """Notes the network's inputs for the position, as the seat to act sees it."""
    own, rival = world.to_act, _rival_seat(world)
    # The types are alike, so each is noted into the same inputs.
    first_input = menu.next_input
    for pumpkin in range(TYPES):
        menu.next_input = first_input
        holdings = _holding(world, own, pumpkin) * _HOLDINGS + _holding(world, rival, pumpkin)
        to_come = min(world.in_deck[pumpkin], 3) * 3 + _monsters(world, pumpkin)
        note(menu, holdings * 12 + to_come, _HOLDINGS * _HOLDINGS * 12)
    for seat in (own, rival):
        lacking, useful = ALL_TYPES & ~types_of(world, seat), 0
        for pumpkin in range(TYPES):
            useful += world.in_deck[pumpkin] * (lacking >> pumpkin & 1)
        note(
            menu,
            min(count_ones(lacking), 4) * 8 + min(16 * useful // (world.deck_count + 1), 7),
            40,
        )
        note(menu, world.held[seat, JACK] * 3 + world.held[seat, SPRAYER], 9)
        sacks = (world.held[seat, SACK] > 0) + 2 * (world.hidden[seat] > 0)
        note(menu, world.held[seat, CAT] * 4 + sacks, 12)
    scores = count_ones(types_of(world, own)) * TYPES + count_ones(types_of(world, rival))
    note(menu, scores, TYPES * TYPES)
    note(menu, world.deck_count // 3, 16)
    note(
        menu,
        min(world.in_deck[ALARM], 3) * 2
        + (world.in_deck[SWAPPER] + world.in_deck[SWAPPER + 1] > 0),
        8,
    )
    note(menu, world.phase * 2 + (world.turn_seat == own), 12)
    note(menu, world.seats * 5 + (rival - own) % world.seats, 30)
    # What a cat shows or has arranged.
    seen = min(CAT_SEES, world.deck_count) if world.phase == PICKING else _known_cards(world)
    first_input = menu.next_input + _EFFECTS * (world.phase == PICKING)
    for place in range(seen):
        menu.next_input = first_input
        note(menu, _effect(world, world.deck[world.deck_count - 1 - place], own), _EFFECTS)


@compiled
def traits_of(world: Record, move: int) -> int:
    """Returns what the move does, as a packed list of the network's traits."""
    action, seat = move & ACTION_MASK, world.to_act
    traits = _ACTION + action
    if action == PICK:
        drawer = seat
        for place in range(min(CAT_SEES, world.deck_count)):
            card = world.deck[world.deck_count - 1 - picked(move, place)]
            traits = with_trait(traits, _CARD + place * _EFFECTS + _effect(world, card, drawer))
            if card == DOCTOR:
                break
            drawer = seat_after(world, drawer, 1)
    elif action == DRAW and _known_cards(world):
        top = world.deck[world.deck_count - 1]
        traits = with_trait(traits, _KNOWS_TOP + _effect(world, top, seat))
    elif action == HIDE:
        pumpkin = move >> ACTION_BITS
        is_wanted = not _copies(world, _rival_seat(world), pumpkin)
        traits = with_trait(traits, _HIDES + _risk(world, pumpkin))
        traits = with_trait(traits, _HIDDEN_COPIES + min(world.in_deck[pumpkin], 2))
        traits = with_trait(traits, _HIDES_WANTED + is_wanted)
    elif action == LOOK:
        traits = with_trait(traits, _LOOKS_AT + _could_shelter_more(world))
    elif action == SURRENDER:
        traits = with_trait(traits, _SURRENDERS + _risk(world, world.wanted))
    elif action == SPRAY:
        first = seat_after(world, seat, -world.step)
        loss = _monster_effect(world, world.wanted, first, -world.step, world.seats - 1)
        traits = with_trait(traits, _SPRAYS + (0 if loss == _NOTHING else loss - _LOSS - 2))
    if world.phase == LOOKING and action in (HIDE, DISCARD_SACK):
        traits = with_trait(traits, _UNCOVERS + _risk(world, lowest_one(world.hidden[seat])))
    return traits


@compiled
def _risk(world: Record, pumpkin: int) -> int:
    """Grades the danger to one of the mover's pumpkins by the cards in the deck that can take it.

    The grade is from 0 to 3 for a spare, and from 4 to 7 for the last of its type.
    """
    seat = world.to_act
    is_last = _copies(world, seat, pumpkin) == 1
    if world.shields[seat] == pumpkin:
        return 4 * is_last + int(world.in_deck[ALARM] > 0)
    monsters = _monsters(world, pumpkin)
    return 4 * is_last + monsters + (monsters > 0)


@compiled
def _could_shelter_more(world: Record) -> bool:
    sheltered = max(4, _risk(world, lowest_one(world.hidden[world.to_act])))
    for pumpkin in range(TYPES):
        if world.held[world.to_act, pumpkin] and _risk(world, pumpkin) > sheltered:
            return True
    return False


@compiled
def worth_to_mover(world: Record, card: int, drawer: int) -> float:
    """Returns roughly what the seat to act gains, at two seats, if `drawer` turns the card up."""
    effect = _effect(world, card, drawer)
    if effect >= len(_WORTHS):
        return -_WORTHS[effect - 3]
    return _WORTHS[effect] if effect >= _LOSS or drawer == world.to_act else -_WORTHS[effect]


@compiled
def _effect(world: Record, card: int, drawer: int) -> int:
    """Returns which of the effects above the card would have if `drawer` turned it up."""
    if card < TYPES:
        types = types_of(world, drawer)
        if types >> card & 1:
            return _SPARE if world.held[drawer, card] < 2 else _NOTHING
        return _WINS if types | 1 << card == ALL_TYPES else _NEW_TYPE
    if card < ALARM:
        step = arrow_step(card - MONSTER)
        return _monster_effect(world, (card - MONSTER) // 2, drawer, step, world.seats)
    if card == ALARM:
        shield = world.shields[drawer]
        if not world.held[drawer, shield]:
            return _NOTHING
        return _loss(world, drawer, 2 * (_copies(world, drawer, shield) > 1))
    if card < SWAPPER:
        return _CAT if card == CAT else _SACK if card == SACK else _DEFENCE
    return _DOCTOR if card == DOCTOR else _SWAP


@compiled
def _monster_effect(world: Record, wanted: int, seat: int, step: int, stops: int) -> int:
    for _ in range(stops):
        if is_prey(world, seat, wanted):
            is_defended = world.held[seat, JACK] + world.held[seat, SPRAYER] > 0
            harm = 2 if _copies(world, seat, wanted) > 1 else int(is_defended)
            return _loss(world, seat, harm)
        seat = seat_after(world, seat, step)
    return _NOTHING


@compiled
def _loss(world: Record, loser: int, harm: int) -> int:
    return _LOSS + 3 * int(loser != world.to_act) + harm
