"""Takes out of a text whatever names the user, the machine or their folders."""

import os
import platform
import re
from pathlib import Path

from tools.machine import ROOT, output_of

FOLDER_VARIABLES = [
    ("crosswarp", "CROSSWARP_PREFIX"),
    ("checkout", "CROSSWARP_RECIPE_ROOT"),
    ("tools", "CONDA_PREFIX"),
    ("cache", "CROSSWARP_CACHE"),
    ("checkout", "BUILD_WORKSPACE_DIRECTORY"),
    ("tmp", "TMPDIR"),
    ("home", "HOME"),
]
WORD_END = r"(?![^\W_])"


class Privacy:
    def __init__(self, work: Path) -> None:
        folders = [("work", str(work)), ("checkout", str(ROOT))]
        folders += [(label, os.environ.get(variable, "")) for label, variable in FOLDER_VARIABLES]
        self.rules = [
            (re.compile(re.escape(path.rstrip("/")) + WORD_END), f"<{label}>")
            for label, folder in folders
            if re.match("/.", folder)
            for path in (folder, os.path.realpath(folder))
        ]
        self.rules.append((re.compile(r"/(home|Users)/[^/\s]+"), "<home>"))
        host = platform.node()
        names = [
            host,
            host.partition(".")[0],
            output_of("id", "-un"),
            os.environ.get("USER"),
            os.environ.get("SUDO_USER"),
        ]
        self.rules += [
            (re.compile(r"(?<![^\W_])" + re.escape(name) + WORD_END, re.I), "<name>") for name in names if name
        ]

    def anonymous(self, text: str) -> str:
        text = re.sub(r"[\0-\x08\x0b-\x1f]", "", text)
        for pattern, replacement in self.rules:
            text = pattern.sub(replacement, text)
        return text
