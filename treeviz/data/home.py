"""Where the dashboard's files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# The folder with app.py, pages/ and data/: inside an installed package, or a checkout's root.
APP_FOLDER = _PACKAGE / "app" if (_PACKAGE / "app" / "app.py").exists() else _PACKAGE.parent
