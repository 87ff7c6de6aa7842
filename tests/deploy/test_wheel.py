import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
PACKAGES = ("ai", "engine", "service", "sobremesa")
LIBRARY = "clients/javascript/src"


def test_the_wheel_holds_every_file_of_the_packages_and_the_command(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
        (entry_points,) = (name for name in archive.namelist() if "entry_points" in name)
        assert "sobremesa = sobremesa:main" in archive.read(entry_points).decode()
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*") if file.is_file())
    library = {
        f"service/web/static/client/{file.relative_to(ROOT / LIBRARY).as_posix()}"
        for file in (ROOT / LIBRARY).rglob("[!.]*.*")
    }
    assert packed == library | {
        file.relative_to(ROOT).as_posix()
        for file in files
        if "__pycache__" not in file.parts and file.name != ".DS_Store"
    }


def test_the_image_is_built_from_all_that_the_wheel_holds():
    (ignored,) = (ROOT / "deploy").glob("*ockerignore")
    assert {f"!{folder}" for folder in (*PACKAGES, LIBRARY)} <= set(ignored.read_text().split())
