"""Running someone's Python file inside this process, much as `python FILE` would run it."""

import io
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

_MODULE = "__strategy__"  # not the file's own name, which could be "random"
_FOLDER = "__strategy_folder__"
_PARLOURS_APP = Path(__file__).resolve().parents[2]


class Script:
    """A file with its own import path, imported modules, arguments and working folder.

    They are in place only within `running`. So two files can each have their own `helper.py`,
    and a file can have its own `app`, though that is also the name of Parlour's web package.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._modules: dict[str, ModuleType] = {}
        self._working_folder = Path.cwd()

        if top := _top_package(path):
            package = ".".join(path.parent.relative_to(top.parent).parts)
            self._folders = [path.parent, top.parent]
            if (path.parent / f"{top.name}.py").exists():
                self._folders.reverse()  # or app/app.py would be taken for the package
        else:
            # Treat its folder as a package all the same, so that `from . import helper` works.
            package = _FOLDER
            self._folders = [path.parent]
            self._modules[package] = _package_of(path.parent, package)
        self._top_package = top
        self._search_path = [*map(str, self._folders), *sys.path]

        own_app = next(filter(None, map(_own_app_in, self._folders)), None)
        self._has_own_app = own_app is not None
        if own_app and own_app.is_dir() and not (own_app / "__init__.py").exists():
            # Python would pass over such a folder, in favour of Parlour's package.
            self._modules["app"] = _package_of(own_app, "app")

        # Relative imports start from the package that the spec names.
        self.module = module_from_spec(ModuleSpec(f"{package}.{_MODULE}", None))
        self.module.__name__ = _MODULE
        self.module.__file__ = str(path)
        self._modules[_MODULE] = self.module

    def owns(self, file: str) -> bool:
        """Whether a source file is its author's own: beside the script, or in its package."""
        folder = Path(file).parent
        top = self._top_package
        return folder == self._path.parent or (top is not None and folder.is_relative_to(top))

    @contextmanager
    def running(self) -> Iterator[None]:
        """A block in which the file's code runs. It prints to standard error, and has no input."""
        our_path, our_arguments, our_input = sys.path, sys.argv, sys.stdin
        move_to_former = _take_modules(
            {*self._modules, "app"} if self._has_own_app else {*self._modules}
        )
        ours = set(sys.modules)
        sys.modules.update(self._modules)
        sys.path, sys.argv, sys.stdin = self._search_path, [str(self._path)], io.StringIO()
        try:
            with redirect_stdout(sys.stderr), chdir(self._working_folder):
                yield
                self._working_folder = Path.cwd()
        finally:
            self._search_path = sys.path
            sys.path, sys.argv, sys.stdin = our_path, our_arguments, our_input
            # Libraries that it imported stay loaded, as some cannot be imported twice.
            new = set(sys.modules) - ours
            self._modules = _take_modules({name for name in new if self._is_own_module(name)})
            sys.modules.update(move_to_former)

    def _is_own_module(self, name: str) -> bool:
        return name in (_MODULE, _FOLDER) or any(
            (folder / f"{name}.py").exists() or (folder / name).is_dir() for folder in self._folders
        )


def _top_package(path: Path) -> Path | None:
    """The outermost package that holds a file, if it can be imported by its name."""
    top = None
    for folder in path.parents:
        if "." in folder.name or not (folder / "__init__.py").is_file():
            break
        top = folder
    if top and top.name in sys.modules and top != _own_app_in(top.parent):
        return None  # the name is taken, by `random` for example
    return top


def _own_app_in(folder: Path) -> Path | None:
    """The Python file or folder there that is called `app`, unless it is Parlour's."""
    package, module = folder / "app", folder / "app.py"
    if package.resolve() == _PARLOURS_APP:
        return None
    if module.is_file():
        return package if (package / "__init__.py").is_file() else module
    return package if any(package.glob("*.py")) else None


def _package_of(folder: Path, name: str) -> ModuleType:
    """A package whose modules are the files in a folder."""
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    return module_from_spec(spec)


def _take_modules(names: set[str]) -> dict[str, ModuleType]:
    """Remove these modules and their submodules from `sys.modules`, and return them."""
    taken = [name for name in sys.modules if name.partition(".")[0] in names]
    return {name: sys.modules.pop(name) for name in taken}
