"""Calabaza's labels, sentences and refusals, in a language."""

from dataclasses import dataclass

from ai.reasons import Reason
from engine.calabaza import events, moves
from engine.calabaza.cards import Card, CardKind, Pumpkin
from engine.calabaza.events import DiscardCause
from engine.calabaza.moves import CalabazaMove
from engine.calabaza.state import Phase, Seat
from engine.errors import RuleError
from engine.game import EndReason, Event, Result
from service.i18n import Translator

# The suffix of a key, and what fills its blanks.
Details = tuple[str, dict[str, object]]


@dataclass(frozen=True, slots=True)
class Words:
    translator: Translator
    names: tuple[str, ...] = ()

    def label(self, move: CalabazaMove, phase: Phase | None = None) -> str:
        """Returns the words that offer a move to its player, as on a button.

        What `keep` keeps depends on the `phase` in which it is played.
        """
        if isinstance(move, moves.Keep) and phase:
            return self._say(f"labels.keep_in_{phase}")
        key, details = self._move_details(move)
        return self._say(f"labels.{key}", **details)

    def masked_label(self, move: CalabazaMove) -> str:
        """Returns a played move's label without the pumpkin that went into a sack."""
        return self._say("labels.hide_masked") if isinstance(move, moves.Hide) else self.label(move)

    def move(self, seat: int, move: CalabazaMove) -> str:
        """Returns the sentence that says a seat played this move.

        The sentence stays in the log, so it names neither a hidden pumpkin nor a pick's order.
        """
        return self._say(f"moves.{_move_key(move)}", name=self.names[seat])

    def _move_details(self, move: CalabazaMove) -> Details:
        match move:
            case moves.Hide(pumpkin):
                return "hide", {"pumpkin": self._pumpkin(pumpkin)}
            case moves.Cover(pumpkins):
                covered = map(self._pumpkin, pumpkins)
                return f"cover_{len(pumpkins)}", dict(
                    zip(("first", "second"), covered, strict=False)
                )
            case moves.Pick(tuple() as order):
                return f"pick_{len(order)}", dict(
                    zip(("taken", "top", "next"), order, strict=False)
                )
        return _move_key(move), {}

    def event(self, event: Event, previous: Event | None = None) -> str:
        """Returns an event's sentence. `previous` is the event before it in the same move."""
        match previous, event:
            # Nothing happened between turning the card up and discarding it.
            case (
                events.CardRevealed(seat),
                events.CardDiscarded(_, Card(CardKind.ALARM | CardKind.SWAPPER as kind)),
            ):
                return self._say(f"events.no_effect.{kind}", name=self.names[seat])
        variant, details = self._event_details(event)
        return self._event(event, variant, **details)

    def masked_event(self, event: Event) -> str:
        """Returns the event's sentence without the pumpkin that is in the sack."""
        return self._event(event, "")

    def _event(self, event: Event, variant: str, /, **details: object) -> str:
        name = None if event.seat is None else self.names[event.seat]
        return self._say(f"events.{event.kind}{variant}", name=name, **details)

    def _event_details(self, event: Event) -> Details:
        match event:
            case events.CardRevealed(_, card, by_cat):
                return "_by_cat" if by_cat else "", {"card": self._card(card)}
            case events.CardKept(_, card):
                return "", {"card": self._card(card)}
            case events.CardDiscarded(_, card, DiscardCause.RESOLVED):
                return f".resolved_{card.kind}", {}
            case events.CardDiscarded(_, card, cause):
                return f".{cause}", {"card": self._card(card)}
            case events.PumpkinHidden(_, pumpkin) | events.SackInspected(_, Pumpkin() as pumpkin):
                return "_seen", {"pumpkin": self._pumpkin(pumpkin)}
            case events.PumpkinUncovered(_, pumpkin):
                return "", {"pumpkin": self._pumpkin(pumpkin)}
            case events.CatPeeked(_, _, tuple() as cards):
                return "_seen", {"cards": "; ".join(map(self._card, cards))}
            case events.CatPeeked(_, count):
                return f"_{count}", {}
            case events.MonsterVisited(_, pumpkin, _, outcome):
                return f".{outcome}", {"pumpkin": self._pumpkin(pumpkin, "bare")}
            case events.MonsterRepelled(_, _, item):
                return f".{item}", {}
            case events.SacksSwapped(_, _, seats):
                return "", {"route": " → ".join(self.names[seat] for seat in (*seats, seats[0]))}
            case events.DeckReshuffled(_, count):
                return "", {"count": count}
        return "", {}

    def reason(self, reason: Reason) -> str:
        details: dict[str, object] = dict(reason.details)
        if "pumpkin" in details:
            pumpkin = Pumpkin(str(details["pumpkin"]))
            details |= {"pumpkin": self._pumpkin(pumpkin), "type": self._pumpkin(pumpkin, "bare")}
        if "item" in details:
            details["item"] = self._say(f"cards.{details['item']}")
        if isinstance(seat := details.get("seat"), int):
            details["name"] = self.names[seat]
        variant = "_one" if details.get("count") == 1 else ""
        return self._say(f"reasons.{reason.key}{variant}", **details)

    def finish(self, seat: int, held: Seat, result: Result, cause: Reason | None) -> str:
        """Returns the sentence that says with what a seat won, or fell short in solo."""
        name, count = self.names[seat], result.scores[seat]
        if result.reason is not EndReason.GOAL_REACHED:
            return self._say(f"stories.{result.reason}", name=name, count=count)
        if cause is None:
            return self._say("stories.has_five", name=name)
        last = held.hidden[0] if cause.key == "swap" else Pumpkin(str(cause.details["pumpkin"]))
        return self._say(f"stories.{cause.key}", name=name, pumpkin=self._pumpkin(last))

    def tie(self, result: Result) -> str:
        """Returns the sentence for several seats that had the most types when the turns ran out."""
        *others, last = (self.names[seat] for seat in result.winners)
        count = result.scores[result.winners[0]]
        return self._say(
            "stories.best_at_end_shared", others=", ".join(others), last=last, count=count
        )

    def refusal(self, refusal: RuleError) -> str:
        details = dict(refusal.details)
        if isinstance(pumpkin := details.get("pumpkin"), Pumpkin):
            details["pumpkin"] = self._pumpkin(pumpkin, "bare")
        return self._say(f"refusal.{refusal.reason}", **details)

    def _say(self, key: str, /, **details: object) -> str:
        return self.translator.text(f"calabaza.{key}", **details)

    def _pumpkin(self, pumpkin: Pumpkin, form: str = "one") -> str:
        return self._say(f"pumpkins.{form}.{pumpkin}")

    def _card(self, card: Card) -> str:
        return self._say(
            f"cards.{card.kind}",
            pumpkin=card.pumpkin and self._pumpkin(card.pumpkin),
            direction=card.direction and self._say(f"directions.{card.direction}"),
        )


def _move_key(move: CalabazaMove) -> str:
    return move.notation.partition(":")[0].replace("-", "_")
