"""The wheel holds everything, and runs the main job away from the checkout."""

import shutil
import subprocess
import sys
import zipfile

from tests.support.hubs import INSTALLED_AS, LIBRARY, ROOT, environment


def test_the_wheel(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in INSTALLED_AS:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    expected = {
        f"{place}/{file.relative_to(source / folder)}"
        for folder, place in INSTALLED_AS.items()
        for file in (source / folder).rglob("*.*")
    }
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=source, check=True
    )
    with zipfile.ZipFile(next((source / "dist").iterdir())) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info" not in name} == expected
        wheel.extractall(installed)

    def metahub(*arguments):
        code = (
            f"import hub.cli.main as m; assert m.__file__.startswith({str(installed)!r}); m.main()"
        )
        command = [sys.executable, "-c", code, *map(str, arguments)]
        return subprocess.check_output(
            command, cwd=tmp_path, env=environment(PYTHONPATH=str(installed)), text=True
        )

    examples = ROOT / "examples"
    metahub("ingest", examples, "--base", LIBRARY, "--url-map", examples / "urls.tsv")
    assert "Gull Point" in metahub(
        "query", "documents", "-p", "aspect=birds", "-p", "creator=Ann Lee"
    )
