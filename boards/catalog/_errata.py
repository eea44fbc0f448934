"""The kinds of thing that a board's file gets wrong or leaves out, and how each is put right."""

import copy
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, TypeVar

from amaranth.build import Connector

from ._pins import Pin

Fact = TypeVar("Fact")


class SerialNeeds(NamedTuple):
    """What it takes to reach a serial port that the board's USB cable does not reach."""

    in_short: str
    advice: str


@dataclass(frozen=True, kw_only=True)
class Correction:
    """What is known of one board beyond its platform.

    Pins are separated by spaces. Each is the chip's, or a pattern for a connector's: `j_1:*`.

    Attributes:
        resources: Each replaces the platform's resource of the same name and number.
        connectors: Those that the platform lacks.
        fused: Pairs of a connector's pins, with - for none, between which the platform lacks the
            space. That makes one false pin of the two, and misnumbers each later one.
        renamed: The true name of a connector's pin that the platform has in the wrong place.
        connector_advice: Replaces the warning that the connectors' voltage is not known.
        sockets: Resources that are empty sockets. Their pins are given out after all others.
        banks: For pins that are not at 3.3 V, their I/O standard, or a function of the platform
            that gives it. They are given out only when they are named.
        withheld: So are these, each group for a reason that completes "The pin ...".
        one_way: For pins that go one way only, `in` or `out`.
        cautions: For a group of pins that do work, what to beware of, worded likewise.
        usual_pins: For a part, the sets of pins on which people expect it, the best first. Earlier
            parts choose first. A serial port that is listed is there unasked.
        driven_high, pulled_up: Pins that every build must hold high, unless a part takes them.
        packer_options: The option that makes a configuration pin a plain one, if it is used.
        serial: What playing by serial needs, besides the board's USB cable.
        advice: Sentences for the wiring table of every build.
        connector_labels: What the maker calls each connector, by a name such as `pmod_0`.
        labels: Likewise for a button or LED, by the chip's pin, and for a connector's pin, by a
            name such as `gpio_0:4+`. Arrows are found from the resources.
        has_chip_numbers: The connectors' pins are marked with the chip's pin numbers.
    """

    resources: Sequence[Any] = ()
    connectors: Sequence[Any] = ()
    fused: Sequence[str] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)
    connector_advice: str = ""
    sockets: Sequence[str] = ()
    banks: Mapping[str, str | Callable[[Any], str]] = field(default_factory=dict)
    withheld: Mapping[str, str] = field(default_factory=dict)
    one_way: Mapping[str, str] = field(default_factory=dict)
    cautions: Mapping[str, str] = field(default_factory=dict)
    usual_pins: Mapping[str, Sequence[str]] = field(default_factory=dict)
    driven_high: str = ""
    pulled_up: str = ""
    packer_options: Mapping[str, str] = field(default_factory=dict)
    serial: SerialNeeds | None = None
    advice: Sequence[str] = ()
    connector_labels: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    has_chip_numbers: bool = False

    def applied_to(self, platform: Any, listed: Any) -> Any:
        """A corrected copy of a platform. What a subclass of `listed` has changed stays."""
        corrected = copy.deepcopy(platform)
        for resource in self.resources:
            key = resource.name, resource.number
            if platform.resources.get(key) in listed.resources:
                corrected.resources[key] = resource
        corrected.add_connectors(
            each for each in self.connectors if (each.name, each.number) not in platform.connectors
        )
        for key, connector in platform.connectors.items():
            corrected.connectors[key] = self._unfused(connector)
        return corrected

    def renaming(self, pins: Iterable[Pin]) -> list[Pin]:
        """The connectors' pins under their true names, in the order in which toys were wired."""
        return [*dict.fromkeys(replace(p, name=self.renamed.get(p.name, p.name)) for p in pins)]

    def described(self, pin: Pin, platform: Any) -> Pin:
        """A connector's pin, with its label, true voltage and way, and what to beware of."""
        connector, _, place = pin.name.partition(":")
        label = f"pin {pin.package_pin}" if self.has_chip_numbers else self.labels.get(pin.name, "")
        if connector in self.connector_labels:
            label = f"{self.connector_labels[connector]} pin {place}"
        reasons, cautions = _about(pin, self.withheld), _about(pin, self.cautions)
        for standard in _about(pin, self.banks):
            name = standard(platform) if callable(standard) else standard
            if name != "LVCMOS33":
                volts = ".".join(re.findall(r"\d", name))
                reasons.append(f"is at {volts} V, not 3.3 V: a part needs a level shifter there")
                pin = replace(pin, attributes=dict.fromkeys(pin.attributes, name))
        only, caution = "".join(_about(pin, self.one_way)), ", and ".join(cautions + reasons)
        return replace(pin, label=label, only=only, caution=caution, withheld=bool(reasons))

    def _unfused(self, connector: Any) -> Any:
        apart = {pair.replace(" ", ""): pair for pair in self.fused}
        leads = {name.partition(":")[2]: lead for name, lead in connector}
        if not apart.keys() & set(leads.values()):
            return connector
        row = [leads.get(str(place), "-") for place in range(1, max(map(int, leads)) + 1)]
        pins = " ".join(apart.get(lead, lead) for lead in row)
        return Connector(connector.name, connector.number, pins)


def _about(pin: Pin, facts: Mapping[str, Fact]) -> list[Fact]:
    """The facts that are listed under a pin."""
    return [
        fact
        for pins, fact in facts.items()
        if any(word == pin.package_pin or fnmatchcase(pin.name, word) for word in pins.split())
    ]
