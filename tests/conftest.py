import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

# The libraries leave a million objects, which the default threshold scans far too often.
gc.set_threshold(50_000)
settings.register_profile("handrail", deadline=None, derandomize=True, database=None)
settings.load_profile("handrail")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data and models, which is not part of the repository."""
    folder = Path(os.environ.get("HANDRAIL_SHARED", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip(f"no public data at {folder}: set HANDRAIL_SHARED")
    return folder.resolve()


@pytest.fixture(scope="session", autouse=True)
def own_cache_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def english_messages():
    """Whatever the machine's locale, and the language of the study that a command works on."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDRAIL_LANGUAGE", "en")
        yield


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)  # None is Playwright's own
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
