import pickle
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import hud
from tests.hud.scripts import commands, script

SAMPLE = """SetTileSize ( .IconSize:32x32 )
Loop
    SetIcon ( 8` ~ImageIcon:ui/Example0 )
    SetIcon ( 8` ~ImageIcon:ui/Example1 )
Restart
End
"""


def words(text, **names):
    data = hud.assemble(hud.parse(f"{text}\nEnd"), **names)
    return " ".join(f"{word:X}" for (word,) in struct.iter_unpack(">I", data[:-4]))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("End ()", "0"),
        ("SetRGBA ( 60 80100000 )", "1 60 80100000"),
        ("SetRGBA ( 1 ~ImageRGBA:ui/a )", "1 1 100"),
        ("SetCI ( 60` ~ImageCI:ui/a )", "2 3C 100 300"),
        ("Restart", "3"),
        ("loop", "4"),
        ("SetTileSize ( 10 )", "5 10"),
        ("SetSizesAutoScale ( .IconSize:16x8 .IconSize:48x24 )", "6 7 D"),
        ("SetSizesFixedScale(.IconSize:8x8 .IconSize:32x24)", "7 0 18"),
        ("EnableCI4\nSetVisible\nDisableCI4\nSetHidden", "8 8 9 9"),
        ("AddTexelOffsetX ( -A )", "A FFFFFFF6"),
        ("AddTexelOffsetY ( -16` )", "B FFFFFFF0"),
        ("SetTexelOffset ( FFFFFFFC +60' )", "C FFFFFFFC 3C"),
        ("SetIcon ( 60` 100 300 )", "D 3C 100 300 0 0"),
        ("SetIcon ( 1b ~ImageIcon:ui/a 1 2 )", "D 1B 100 300 1 2"),
        ("SetScale ( 1.05 )\nSetScale ( 1.27f )", "E 10CCD E 1451F"),
        ("SetScale ( .5 )\nSetScale ( 1e-1 )\nSetScale ( 10 )", "E 8000 E 199A E A0000"),
        ("SetAlpha(10)\nSetAlpha ( 1FFFFFFFF )", "F 10 F FFFFFFFF"),
        ("RandomDelay ( .Sound:Peril .IconSize:16x16 )", "10 3F2 1"),
        ("Delete\nUseIA8", "11 12"),
        ("SetCustomSize ( 10` 6 )", "13 A 6"),
        ("RandomRestart ( 100` 70` )", "14 64 46"),
        ("SetVariable ( 5 )\nop_15 ( 00000001 )", "15 5 15 1"),
        ("RandomBranch ( 80080A4C Face $Face ~HudScript:Face )", "17 4 80080A4C 7 7 7"),
        ("SetFlags ( 00200000 )\nClearFlags ( 80000 )", "18 200000 19 80000"),
        ("PlaySound ( .Sound:Danger )\nPlaySound ( .Sound:Coin )", "1A 3F1 1A 211"),
        ("SetRotPivotOffset ( 1 2 )", "1B 1 2"),
        ("Loop % a /% b\nSetAlpha ( /% c %/ 1 ) /% d\nDelete %/", "4 F 1"),
    ],
)
def test_words(line, expected):
    names = {"images": {"ui/a": (0x100, 0x300)}, "scripts": {"Face": 7}, "sounds": {"Coin": 0x211}}
    assert words(line, **names) == expected
    parsed = hud.parse(f"{line}\nEnd")
    assert hud.parse(str(parsed)) == parsed


def test_presets_and_flags():
    names = """8x8 16x16 24x24 32x32 48x48 64x64 8x16 16x8 16x24 16x32 64x32 32x16 12x12 48x24 32x8
        24x8 64x16 16x64 192x32 40x40 24x16 32x40 40x16 40x24 32x24"""
    for number, name in enumerate(names.split()):
        assert words(f"SetTileSize ( .IconSize:{name} )") == f"5 {number:X}"
        element = hud.Hud().spawn(script(f"SetTileSize({name}); End"))
        assert "{}x{}".format(*element.size) == name
    flags = """SCALED TRANSPARENT FRONTUI REPEATED FLIPX FLIPY FMT_CI4 FILTER_TEX NO_FOLD FMT_IA8
        CUSTOM_SIZE INVISIBLE ANTIALIASING HIDDEN DROP_SHADOW BATTLE_CAM"""
    bits = [4, 5, 6, 11, 12, 13, 14, 15, 17, 19, 20, 21, 23, 28, 29, 30]
    assert [hud.Flag[name] for name in flags.split()] == [1 << bit for bit in bits]


def test_a_script_keeps_its_lines_and_prints_as_source():
    parsed = hud.parse(f"% A comment\n\n{SAMPLE}")
    assert [command.line for command in parsed] == [3, 4, 5, 6, 7, 8]
    assert parsed[2] == hud.Command("SetIcon", (8, "ui/Example0"))
    assert parsed.images == ("ui/Example0", "ui/Example1")
    assert str(parsed) == SAMPLE
    assert pickle.loads(pickle.dumps(parsed)) == parsed


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace(" ", "\t\xa0 ").replace("\n", " \n\n"),
        SAMPLE.replace("Icon", "ICON").replace("32x32", "32X32").rstrip(),
    ],
)
def test_files_as_people_save_them(text, tmp_path):
    (tmp_path / "Icon.hs").write_bytes(text.encode())
    found = hud.load_script(tmp_path / "Icon.hs")
    assert (found, found.name) == (hud.parse(SAMPLE), "Icon")


@pytest.mark.parametrize(
    ("line", "column", "suggestion"),
    [
        ("  SetAlfa ( 1 )", 3, "did you mean SetAlpha?"),
        ("// note", 1, "comments start with %"),
        ("SetAlpha ( 1 ) // note", 16, "comments start with %"),
        ("SetTexelOffset ( 1, 2 )", 19, "only spaces"),
        ("SetTexelOffset ( 1 )", 20, "SetTexelOffset ( x y )"),
        ("SetAlpha ( 1 2 )", 14, "SetAlpha ( alpha )"),
        ("SetAlpha", 1, "SetAlpha ( alpha )"),
        ("SetAlpha 1", 10, "SetAlpha ( alpha )"),
        ("SetAlpha ( 1", 13, "add )"),
        ("Loop ( ) End", 10, "one command on each line"),
        ("SetAlpha ( 0x10 )", 12, "write 10"),
        ("SetAlpha ( 1.0 )", 12, "decimal (60`)"),
        ("SetAlpha ( A` )", 12, "decimal (60`)"),
        ("SetAlpha ( 1_0 )", 12, "decimal (60`)"),
        ("SetAlpha ( 10000000000000000 )", 12, "8 hex digits"),
        ("SetFlags ( 1000|2000 )", 12, "SetFlags ( mask )"),
        ("SetFlags ( FLIPX )", 12, "00001000"),
        ("SetTileSize ( 32x32 )", 15, ".IconSize:32x32"),
        ("SetTileSize ( .IconSize:32x33 )", 15, "did you mean .IconSize:32x3"),
        ("SetTileSize ( 1A )", 15, "one of 8x8"),
        ("SetScale ( 2` )", 12, "1.5"),
        ("SetScale ( -1 )", 12, "0.5"),
        ("SetScale ( 1e999 )", 12, "32767"),
        ("SetIcon ( 1 ~ImageCI:a )", 13, "~ImageIcon:a"),
        ("SetIcon ( 1 ui/a )", 13, "~ImageIcon:ui/a"),
        ("SetIcon ( 1 ~ImageIcon:a 0 )", 28, "SetIcon ( duration ~ImageIcon:name )"),
        ("SetCI ( 1 100 )", 15, "SetCI ( duration ~ImageCI:name )"),
        ("/% a %/ RandomBranch ( )", 24, "RandomBranch ( script ... )"),
    ],
)
def test_errors_give_file_line_column_and_suggestion(line, column, suggestion):
    with pytest.raises(sc.FormatError, match=f"^Bad.hs, line 3, column {column}: ") as caught:
        hud.parse(f"Loop /% one\ntwo %/\n{line}\nEnd", file="Bad.hs")
    assert suggestion in pickle.loads(pickle.dumps(caught.value)).suggestion


@pytest.mark.parametrize("text", ["", "Loop\nRandomRestart ( 2 1 )", "Loop /% End"])
def test_a_script_may_not_run_off_its_end(text):
    with pytest.raises(hud.ScriptError, match="add End"):
        hud.parse(text)


def test_other_encodings_are_named(tmp_path):
    (tmp_path / "Icon.hs").write_bytes(b"Loop % caf\xe9\nRandomBranch ( caf\xe9 )")
    with pytest.raises(hud.ScriptError, match="line 2, column 19: this is not UTF-8"):
        hud.load_script(tmp_path / "Icon.hs")


@given(st.lists(commands(), max_size=20))
def test_assembly_round_trips(lines):
    parsed = hud.parse("\n".join([*lines, "End"]))
    data = hud.assemble(parsed)
    assert hud.disassemble(data) == parsed
    assert hud.assemble(hud.parse(str(hud.disassemble(data)))) == data


@given(st.lists(st.integers(0, 0x1C) | st.integers(0, 2**32 - 1), max_size=12))
def test_any_words_disassemble_exactly_or_are_refused(numbers):
    data = struct.pack(f">{len(numbers) + 1}I", *numbers, 0)
    try:
        found = hud.disassemble(data, "rom")
    except sc.FormatError as error:
        assert str(error).startswith("rom, ")
    else:
        assert hud.assemble(found) == data


def test_names_survive_assembly():
    names = {"images": {"A": (8, 9), "b": 64}, "scripts": {"P": 0x80000000}, "sounds": {"S": 4}}
    parsed = script("A1; SetRGBA(1 ~ImageRGBA:b); PlaySound(.Sound:S); RandomBranch(P 5); End")
    data = hud.assemble(parsed, **names)
    assert hud.disassemble(data + b"\xff" * 5, stop_at_end=True, **names) == parsed
    with pytest.raises(hud.ScriptError, match=r"line 1, .*'A' has no number; give it in images="):
        hud.assemble(parsed)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("00000004 00000016 00000000", "byte 4: no command has the opcode 16"),
        ("00000000 0000", "byte 4: the data ends inside"),
        ("00000017 FFFFFFFF 00000000", "byte 0: the data ends inside"),
        ("00000017 00000000", "byte 0: RandomBranch is written"),
    ],
)
def test_bad_words(data, message):
    with pytest.raises(sc.FormatError, match=message):
        hud.disassemble(bytes.fromhex(data))


@pytest.mark.parametrize("first", [0x10000, 0x200000, 0x640000, 0xFF0000])
def test_a_printed_scale_reads_back_as_the_same_word(first):
    data = b"".join(struct.pack(">2I", 0xE, first + step) for step in range(400)) + bytes(4)
    assert hud.assemble(hud.parse(str(hud.disassemble(data)))) == data


@pytest.mark.parametrize(
    ("name", "value", "error", "message"),
    [
        ("SetTileSize", 99, ValueError, "no size preset 63"),
        ("SetScale", 0, ValueError, "must be above 0"),
        ("SetAlpha", "80", TypeError, "alpha of SetAlpha must be a number"),
    ],
)
def test_a_command_made_in_code_is_checked_like_a_parsed_one(name, value, error, message):
    with pytest.raises(error, match=message):
        hud.Command(name, (value,))
