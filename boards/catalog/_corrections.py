"""Where amaranth-boards 0.0.21 is wrong or silent, with the source of each correction.

"litex" is litex_boards/platforms/ in github.com/litex-hub/litex-boards. The banks and the second
functions of pins are from the chip databases of Apicula and Trellis, and KiCad's Xilinx symbols.

The pins of these were compared too, and are right: the iCEBreaker, its Bitsy, the Icepi Zero and
the OrangeCrabs with litex; the iCESugar, the UPduino v3 and the Go with their makers' .pcf files.
"""

from dataclasses import replace

from amaranth.build import Attrs, Connector, DiffPairs, Resource, Subsignal
from amaranth_boards.resources import (
    ButtonResources,
    LEDResources,
    RGBLEDResource,
    UARTResource,
    VGAResource,
)

from ._errata import Correction, SerialNeeds

_3V3 = Attrs(IO_TYPE="LVCMOS33")
_TRANSCEIVER = "is a transceiver's, which carries no plain signal"
_ADC = "is an input of the ADC, and no digital pin"
_MEZZANINE = "is on a mezzanine connector, whose pins are at VADJ or are a transceiver's"
_NO_SIGNAL = "is a supply, JTAG or configuration pin, which no design can use"


def _adapter_on(where: str) -> SerialNeeds:
    advice = f"The serial port has no USB bridge: connect a 3.3 V USB serial adapter to {where}."
    return SerialNeeds("with an adapter", advice)


def _numbered(prefix: str, pins: str, first: int = 1) -> dict[str, str]:
    return {pin: f"{prefix}{number}" for number, pin in enumerate(pins.split(), first)}


_TANG_NANO = Correction(
    resources=[
        # litex, sipeed_tang_nano.py: amaranth-boards has these two the wrong way round.
        UARTResource(0, rx="9", tx="8", attrs=Attrs(IO_TYPE="LVCMOS33", PULL_MODE="UP")),
        # github.com/sipeed/Tang-Nano-examples, example_led: a 0 lights each colour.
        RGBLEDResource(0, r="18", g="16", b="17", invert=True, attrs=_3V3),
    ],
    packer_options={"8": "--reconfign_as_gpio", "9": "--done_as_gpio"},
    # github.com/litex-hub/litex-boards/issues/290
    serial=SerialNeeds(
        "with an adapter or new firmware",
        "The board's CH552 is no serial bridge as it is sold, and with other firmware only at some "
        "baud rates. A 3.3 V USB serial adapter is surer: --attach serial=38,39.",
    ),
    labels={"15": "A", "14": "B"},
)

# litex, sipeed_tang_nano_9k.py, and github.com/YosysHQ/apicula, examples/tangnano9k.cst.
# The board prints the chip's pin numbers beside its headers, so those name the pins.
_NANO_9K_HEADERS = (
    "25 26 27 28 29 30 31 32 63 48 49 76 77 "  # the first to be given out
    "33 34 40 35 41 42 51 53 54 55 56 57 "  # the RGB LCD's
    "36 37 38 39 68 69 70 71 72 73 74 75 "  # the card slot's, and the HDMI socket's
)
_NANO_9K_LOW_VOLTAGE = "79 80 81 82 83 84 85 86"
_TANG_NANO_9K = Correction(
    resources=[
        *LEDResources(pins="10 11 13 14 15 16", invert=True, attrs=Attrs(IO_TYPE="LVCMOS18")),
        *ButtonResources(pins="3 4", invert=True, attrs=Attrs(IO_TYPE="LVCMOS18", PULL_MODE="UP")),
        Resource(
            "hdmi",
            0,
            Subsignal("clk", DiffPairs("69", "68", dir="o")),
            Subsignal("d", DiffPairs("71 73 75", "70 72 74", dir="o")),
            Attrs(PULL_MODE="NONE", DRIVE=8),
        ),
    ],
    connectors=[
        Connector(
            "header", 0, {pin: pin for pin in (_NANO_9K_HEADERS + _NANO_9K_LOW_VOLTAGE).split()}
        )
    ],
    connector_advice="The headers' pins are at 3.3 V, apart from 79 to 86. Leave the two LCD "
    "sockets empty, since they share most of them.",
    sockets=["lcd"],
    banks={_NANO_9K_LOW_VOLTAGE: "LVCMOS18"},
    # S1 is Amaranth's second button: github.com/multigcs/LinuxCNC-RIO, configs/TangNano9K.
    labels=_numbered("S", "4 3") | _numbered("LED", "10 11 13 14 15 16"),
    has_chip_numbers=True,
)

_PRIMER_20K = Correction(
    # litex, sipeed_tang_primer_20k.py: these share their banks with the DDR3 memory.
    banks={"T2 T3 T4 T5 C7 D7 E8 E9": "LVCMOS15"},
    cautions={"B10": "is the chip's RECONFIG_N, which must be high while the chip starts"},
    packer_options={"B10": "--reconfign_as_gpio"},
    renamed={"sodimm_0:30": "sodimm_0:34"},  # litex: amaranth-boards has P16 on both fingers
    # github.com/litex-hub/litex-boards/pull/418: only the Dock has a bridge.
    serial=_adapter_on("the core board's J1"),
)
_PRIMER_20K_LITE = replace(_PRIMER_20K, fused=["C12 B13", "G14 J14", "A13 H12", "T12 P11"])
_PRIMER_20K_DOCK = replace(
    _PRIMER_20K,
    serial=None,
    cautions={
        **_PRIMER_20K.cautions,
        "A6 A7 B8 C6": "is on none of the Dock's Pmods: name one, as in --attach PART=pmod_2",
    },
    # wiki.sipeed.com, Tang Primer 20K: "Dock ext-board not work".
    advice=["Put DIP switch 1 down before flashing or powering up, or the chip stays disabled."],
    labels=_numbered("S", "T10 T3 T2 D7 C7", first=0)
    | _numbered("LED", "C13 A13 N16 N14 L14 L16", first=0)
    | _numbered("DIP switch ", "B10 E9 E8 T4 T5"),
)

# github.com/emard/ulx3s: doc/MANUAL.md, ulx3s_v20.lpf and ulx3s_v316.lpf. On why GPIO0 must be
# high: github.com/olofk/edalize/issues/58.
_ULX3S = Correction(
    # The ESP32's GPIO0 is on L2, and from v3.1.6 on F1. Before that F1 was its enable pin, which a
    # jumper may ground, so F1 is not driven.
    driven_high="L2",
    pulled_up="F1",
    cautions={"F4 E3 G3 F3 H4 G5": "is shared with the ESP32, whose program must leave it alone"},
    connector_advice="The headers' pins are at 3.3 V, and do not stand 5 V. GP and GN 14 to 17 "
    "also lead to the ADC's inputs.",
    advice=["The ESP32's GPIO0 is held high, so that it does not restart and load a bitstream."],
    labels=_numbered("F", "R1 T1")
    | _numbered("D", "B2 C2 C1 D2 D1 E2 E1 H3", first=0)
    | _numbered("SW", "E8 D8 D7 E7")
    | {f"gpio_0:{number}+": f"GP{number}" for number in range(28)}
    | {f"gpio_0:{number}-": f"GN{number}" for number in range(28)},
)

# litex, muselab_icesugar_pro.py: amaranth-boards has other colours, and active high.
_ICESUGAR_PRO = Correction(
    resources=[RGBLEDResource(0, r="B11", g="A11", b="A12", invert=True, attrs=_3V3)]
)

_COLORLIGHT = Correction(
    # litex-boards, targets/colorlight_5a_75x.py
    serial=_adapter_on("J19: its TX to KEY+, and its RX to DATA_LED-"),
    # github.com/Disasm/hc245t-bypass
    one_way={"j_[1-8]:*": "out"},
    connector_advice="J1 to J8 are behind 74HC245 buffers, so they are outputs only, at 5 V. For "
    "keys, bypass those buffers, and name the pins.",
)

_ECP5_EVN = Correction(
    # litex, lattice_ecp5_evn.py
    serial=SerialNeeds(
        "after soldering, or with an adapter",
        "The serial port reaches USB only once R22 and R23 are removed, R34 and R35 are bridged, "
        "and port B of the FT2232H is set to UART. Or use an adapter: --attach serial=J_33.",
    ),
    # Bank 1, which the platform itself puts at 2.5 V unless it is told of a changed resistor.
    banks={
        "D15 B15 C15 B13 B20 D11 E11 B12 C12 D12 E12 C13 D13 E13 A14 A19 A15 C14 E14 D14": (
            lambda platform: platform.bank1_iostandard()
        ),
        "J_40:*": lambda platform: platform.bank6_iostandard(),
    },
    withheld={"J_1:* W3 Y3 V3": _NO_SIGNAL},
)

# Its platform shows the USB socket wired straight to the FPGA.
# Its HDMI pairs have a Xilinx standard, which no ECP5 has.
_BADGE = Correction(
    serial=_adapter_on("the badge's RX and TX"),
    resources=[
        Resource(
            "hdmi",
            0,
            Subsignal("clk", DiffPairs("P20", "R20", dir="o", invert=True)),
            Subsignal("d", DiffPairs("N19 L20 L16", "N20 M20 L17", dir="o")),
            Attrs(IO_TYPE="LVCMOS33D", DRIVE="4"),
        )
    ],
)

# The platform's own description.
_BUTTERSTICK = Correction(
    withheld={
        "syzygy*:*": "is dead until its connector's supply is fed, which a build does not do",
        "syzygy-txr_0:[RT][XE]*": _TRANSCEIVER,
        "syzygy_0:D0N syzygy_0:D4?": "is a slip in amaranth-boards, and leads to the next port",
    },
)

# github.com/tinyvision-ai-inc/UPduino-v3.0, its documentation.
_UPDUINO_V3 = Correction(
    connector_advice="The headers' pins are at 3.3 V unless their banks' jumpers were changed. "
    "Version 3.0 has the labels of GND and 12 MHz swapped on the right-hand header.",
    has_chip_numbers=True,
)

_ICEBREAKER = Correction(
    connector_labels={"pmod_0": "PMOD1A", "pmod_1": "PMOD1B", "pmod_2": "PMOD2"},
    labels={"10": "user button", "11": "red LED", "37": "green LED"}
    | _numbered("BTN", "20 19 18")
    | _numbered("LED", "26 27 25 23 21"),
)
_ICESUGAR = Correction(
    connector_labels={f"pmod_{number}": f"PMOD{number + 1}" for number in range(4)},
    labels={"40": "red LED", "41": "green LED", "39": "blue LED"},
)
_GO = Correction(labels=_numbered("SW", "53 51 54 52") | _numbered("D", "56 57 59 60"))
_BASYS_3 = Correction(
    connector_labels={"pmod_0": "JA", "pmod_1": "JB", "pmod_2": "JC", "pmod_3": "JXADC"},
    labels={"U18": "btnC", "T18": "btnU", "W19": "btnL", "T17": "btnR", "U17": "btnD"},
)

# The XADC pins of Digilent's boards: github.com/Digilent/digilent-xdc.
_ANALOGUE = Correction(withheld={"xadc_0:*": _ADC})
# Bank 14 has its clock, which the platform puts at 1.8 V.
_TE0714 = Correction(
    banks={"JM1_0:8[579] JM1_0:9[135] JM2_0:5[6-9] JM2_0:[6-9]?": "LVCMOS18"},
    withheld={
        "JM1_0:? JM1_0:1? JM1_0:2[01268]": _TRANSCEIVER,
        "K10 L9": _ADC,
        "L6 T9 T8 F8 R8 F12 E11 A16 R12": _NO_SIGNAL,
    },
)
# The master file puts JXADC in bank 15, whose voltage the platform takes from a jumper.
_GENESYS_2 = Correction(
    banks={"pmod_4:*": lambda platform: platform.bank15_16_17_iostandard()},
    withheld={"hpc_0:*": _MEZZANINE},
)
# github.com/openquantumhardware/qick constrains the Pmods, and the platform explains SYZYGY.
_RFSOC = Correction(
    fused=["AW14 AR16"],
    banks={"pmod_*": "LVCMOS18"},
    withheld={"syzygy_0:*": "has a supply that the processor must switch on"},
)
# github.com/SoCFPGA-learning/Chameleon96
_CHAMELEON = Correction(
    fused=["- -", "A6 -", "W18 -"],
    banks={"J_3:*": "1.8 V"},
    withheld={"J_8:*": "is a lane of the MIPI camera's connector"},
)
# The _IN and CLKIN pins of Terasic's pin assignments are dedicated clock inputs. So is the
# RZ-EasyFPGA's pin 24.
_DE0 = Correction(one_way={"AB12 AA12 AB11 AA11": "in"})
_DE0_NANO = Correction(
    fused=["T11 -", "N11 L16", "C15 D16"], one_way={"A8 B8 T9 R9 E15 E16 M16": "in"}
)
# litex, terasic_de10lite.py. amaranth-boards does not count JP1's four power pins.
_DE10_LITE = Correction(
    serial=_adapter_on("JP1: its TX to pin 1, and its RX to pin 2"),
    labels={f"gpio_0:{n}": f"JP1 pin {n + 2 * (n > 10) + 2 * (n > 26)}" for n in range(1, 37)},
)
# litex, xilinx_kc705.py
_2V5 = Attrs(IOSTANDARD="LVCMOS25")
_KC705 = Correction(
    resources=[
        UARTResource(0, rx="M19", tx="K24", attrs=_2V5),
        *LEDResources(pins={4: "AE26", 5: "G19", 6: "E18", 7: "F16"}, attrs=_2V5),
    ]
)

# The comments in their platforms.
_ATLYS = Correction(banks={"vhdci_* pmod_*": lambda platform: platform.bank2_iostandard()})
_ON_ARDUINO_HEADER = Correction(serial=_adapter_on("pins 0 (RX) and 1 (TX) of the Arduino header"))
_MISTER = replace(
    _ON_ARDUINO_HEADER,
    # litex, terasic_de10nano.py: amaranth-boards has each colour backwards, and one pin twice.
    resources=[
        VGAResource(
            0,
            r="AE17 AE20 AF20 AH18 AH19 AF21",
            g="AE19 AG15 AF18 AG18 AG19 AG20",
            b="AG21 AA20 AE22 AF22 AH23 AH21",
            hs="AH22",
            vs="AG24",
            attrs=Attrs(io_standard="3.3-V LVTTL"),
        )
    ],
)
_MACHXO3_KIT = Correction(
    serial=SerialNeeds(
        "after soldering, or with an adapter",
        "The serial port reaches USB only once R14 to R18 and R20 to R22 are soldered.",
    )
)

# tinytapeout.com/specs/pinouts
_TINY_TAPEOUT = Correction(
    one_way={"ui_0:*": "in", "uo_0:*": "out"},
    usual_pins={
        "vga": [" ".join(f"uo[{bit}]" for bit in range(8))],
        "gamepad-pmod": ["ui[4] ui[5] ui[6]"],
        "serial": ["ui[3] uo[4]", "uio[2] uio[1]"],
    },
    connector_advice="Turn the demo board's input switches off, and set its mode to "
    "ASIC_MANUAL_INPUTS, or it drives the ui pins itself.",
)

# By the boards' names, in which * stands for anything.
CORRECTIONS = {
    "alchitry_au": Correction(withheld={"T16": _NO_SIGNAL}),
    "alchitry_ptv2*": Correction(withheld={"alchitry_b_1:[5-7]?": _TRANSCEIVER}),
    "alinx_ax7325b": Correction(withheld={"fmc_0:*": _MEZZANINE}),
    "arty_*": _ANALOGUE,
    "atlys": _ATLYS,
    "basys3": _BASYS_3,
    "butterstick": _BUTTERSTICK,
    "chameleon96": _CHAMELEON,
    "cmod_*": _ANALOGUE,
    "colorlight_5a75b_r7_0": _COLORLIGHT,
    "cora_*": _ANALOGUE,
    "de0": _DE0,
    "de0nano": _DE0_NANO,
    "de10_lite": _DE10_LITE,
    "de10_nano": _ON_ARDUINO_HEADER,
    "ecp5_5g_evn": _ECP5_EVN,
    "genesys2": _GENESYS_2,
    "icebreaker": _ICEBREAKER,
    "icepi_zero": Correction(labels={f"gpio_0:{n}": f"GPIO{n}" for n in range(28)}),
    "icestick": Correction(labels=_numbered("D", "99 98 97 96 95")),
    "icesugar": _ICESUGAR,
    "icesugar_pro": _ICESUGAR_PRO,
    "kc705": _KC705,
    "machxo3_sk_*": _MACHXO3_KIT,
    "mercury": Correction(one_way={"input_0:*": "in"}),
    "mister": _MISTER,
    "nandland_go": _GO,
    "rfsoc4x2": _RFSOC,
    "rz_easyfpga_a2_2": Correction(fused=["105 104", "103 101", "100 99"], one_way={"24": "in"}),
    "supercon19badge": _BADGE,
    "tang_nano": _TANG_NANO,
    "tang_nano_9k": _TANG_NANO_9K,
    "tang_primer_20k": _PRIMER_20K,
    "tang_primer_20k_dock": _PRIMER_20K_DOCK,
    "tang_primer_20k_lite": _PRIMER_20K_LITE,
    "te0714_*": _TE0714,
    "tiny_tapeout": _TINY_TAPEOUT,
    "ulx3s_*": _ULX3S,
    "upduino_v[12]": Correction(has_chip_numbers=True),
    "upduino_v3": _UPDUINO_V3,
}
