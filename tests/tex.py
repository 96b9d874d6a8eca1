"""Compiling LaTeX tables with real TeX, as their own comments say to."""

import re
import shutil
import subprocess

from tests.conftest import require


def compile_tables(folder, *tables):
    """Fails on an error, a line that is too wide, or a character that its font lacks.

    Returns how much each table had to shrink: 1 if not at all.
    """
    comments = "\n".join(re.findall("(?m)^% Needs.*", "\n".join(tables)))
    engine = "xelatex" if "XeLaTeX" in comments else "pdflatex"
    require(shutil.which(engine), f"{engine} is not installed")
    (folder / "paper.tex").write_text(
        "\n".join(
            [
                r"\documentclass{article}",
                *dict.fromkeys(re.findall(r"\\usepackage\{.*?\}", comments)),
                r"\let\fit\resizebox",
                r"\renewcommand\resizebox[3]{\sbox0{#3}\typeout{WIDTH \the\wd0}\fit{#1}{#2}{#3}}",
                r"\begin{document}",
                *(f"{table}\n\\clearpage" for table in tables),
                r"\end{document}",
            ]
        )
    )
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    run = subprocess.run([*command, "paper.tex"], cwd=folder, capture_output=True, timeout=120)
    log = (folder / "paper.log").read_text(errors="replace")
    assert run.returncode == 0, log[-2000:]
    assert re.findall(r"Overfull \\hbox.*|Missing character.*", log) == []
    return [min(1, 345 / float(width)) for width in re.findall(r"WIDTH ([\d.]+)pt", log)]
