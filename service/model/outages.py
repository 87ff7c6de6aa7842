"""The times at which the service could not take a move, which count on nobody's clock."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

# How often the nodes show that they could store a move.
PULSE_MS = 500
# A longer silence is an outage.
LONGEST_SILENCE_MS = 1000
# After an outage, clients get as long again to reconnect, since they back off, within these limits.
LEAST_GRACE_MS = 3000
MOST_GRACE_MS = 10_000


class Outage(NamedTuple):
    """From the last pulse before a silence to the end of the time allowed for reconnecting."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Uptime:
    """What the nodes' pulses have shown so far. Times are milliseconds on Redis's clock."""

    # None until a node has run that gives pulses, which those of release 1.0 do not.
    last_pulse: int | None = None
    # Oldest first, and none overlaps another.
    outages: tuple[Outage, ...] = ()

    def extend(self, since: int, due: int) -> int:
        """Return when a timer that was set at `since` for `due` runs out, outages not counted."""
        if due <= since:
            return due
        first = bisect_right(self.outages, since, key=lambda outage: outage.end)
        for start, end in self.outages[first:]:
            if start >= due:
                break
            due += end - max(start, since)
        return due

    def between(self, since: int, now: int) -> int:
        """Return the milliseconds since a time, less outages and any silence that is going on."""
        if self.last_pulse is not None and now - self.last_pulse > LONGEST_SILENCE_MS:
            now = max(self.last_pulse, since)
        lost = (min(end, now) - max(start, since) for start, end in self.outages if end > since)
        return now - since - sum(each for each in lost if each > 0)

    def wait_for(self, since: int, due: int, now: int) -> int:
        """Return the milliseconds until it is worth asking again, or 0 if the timer has run out.

        It has run out only once a pulse has followed, since until then an outage may have begun.
        """
        runs_out = self.extend(since, due)
        if runs_out > now:
            return runs_out - now
        if self.last_pulse is None or self.last_pulse >= runs_out or due <= since:
            return 0
        silence = now - self.last_pulse
        if silence > LONGEST_SILENCE_MS:
            # The time to reconnect will be at least this long.
            return min(silence, MOST_GRACE_MS)
        return max(PULSE_MS - silence, PULSE_MS // 5)
