"""Made-up charts, with the quirks of real ones."""

HEAD = ["1-2", "1-1", "2-1", "3-1"]
ROWS = [["1-2", "AE", "AR", "-", "DR"], ["3-4", "AR", "-", "DR", "EX"], ["5-6", "-", "DR", "EX", "DE"]]
PLAIN = "Combat\n\t1-2\t1-1\t2-1\t3-1\n1-2\tAE\tAR\t-\tDR\n3-4\tAR\t-\tDR\tEX\n5-6\t-\tDR\tEX\tDE\n"


def written(separator, corner=("Die",), before="", after="", again=False):
    lines = [[*corner, *HEAD], *ROWS]
    return "".join(before + separator.join(line + line[:1] * again) + after + "\n" for line in lines)


# Each is the chart of HEAD and ROWS.
SAME = {
    "a spreadsheet": PLAIN,
    "a corner": written("\t"),
    "no corner": written("\t", ()),
    "Windows line ends": PLAIN.replace("\n", "\r\n"),
    "spacer columns": written("\t\t", before="\t", after="\t\t"),
    "blank rows": written("\t").replace("\n", "\n\t\t\t\t\n"),
    "blank cells": written("\t").replace("\t-", "\t"),
    "the die again": written("\t", ("Die Roll",), again=True),
    "a spanning label": "Die\tOdds\t\t\t\n" + written("\t", ("",)),
    "a label down the side": "\t\t1-2\t1-1\t2-1\t3-1\nDie roll\t" + "\n\t".join(map("\t".join, ROWS)),
    "a remark beside it": written("\t").replace("EX\n", "EX\t\tsee 9.2\n"),
    "CSV": written(","),
    "French CSV": written(";", ("Dé",)),
    "quoted CSV": written('","', before='"', after='"'),
    "Markdown": written(" | ", before="| ", after=" |")
    .replace("\n", "\n|---|:-:|---|---|---|\n", 1)
    .replace("Die", "**Die**"),
    "dotted spacers over nothing": written(" | ", after=" | |||").replace("Die | ", "Die | ..... | "),
    "a PDF": written(" ", ()),
    "a ragged PDF": written("  ", ("Die Roll",), before=" ").replace("AR  ", "AR ").replace("  DR", "     DR"),
    "a PDF with the die again": written(" ", ("Die Roll",), again=True),
    "a PDF with a label below": written(" ", ()).replace("\n", "\nDie Roll\n", 1),
    "hard spaces": written("\u00a0", ()),
    "a cell on each line": "Combat table\n" + written("\n\n", ("DIE ROLL",), again=True),
    "dice across the top": "\n".join(map("\t".join, zip(["Odds", *HEAD], *ROWS, strict=True))),
    "dice across a PDF": "\n".join(map(" ".join, zip(["Die", *HEAD], *ROWS, strict=True))),
    "a footnote with a number": written(" ") + "1-2 counts as a rout at night\n",
}
FIRE = """\
Musketry table (2d6)
Dice  1   2-3  4-6  7+
12+   1   2    3    4
9-11  -   1    2    3
5-8   -   -    1    2
<=4   -   -    -    1
"""
DATED = "Combat\nDie\t02-Jan\t1-1\t03:01:00\n1-3\tAE\t01/03/2026\tDR\n04-Jun\tAR\tDR\tDE\n"


def damaged(random):
    text = random.choice([*SAME.values(), FIRE, DATED])
    for _ in range(random.randint(1, 6)):
        start = random.randrange(len(text) + 1)
        end = start + random.choice((0, 1, 3, 20))
        scraps = [
            "",
            "\t",
            "\n",
            "|",
            '"',
            ",",
            " ",
            "\0",
            "\u202e",
            "٣",
            "-",
            "00",
            "0-0",
            "Die",
            "<b>",
            "1-Mar",
            "9" * 50,
        ]
        text = text[:start] + random.choice([*scraps, text[start:end] * 3]) + text[end:]
    return text
