// A small Python project for the incremental property test. The first content of each file is healthy.
const user = 'class User(Base):\n    def __init__(self):\n        self.id = 1\n        self.name = ""\n';
const fixture = 'import pytest\nfrom shop import load\n@pytest.fixture';

export const project = {
  'python/pyproject.toml': [
    '[tool.pytest.ini_options]\npythonpath = ["lib"]\n',
    '[project]\nname = "shop"\n',
    '[tool\n',
  ],
  'python/lib/helpers.py': [
    'def first[T](items: list[T]) -> T: ...\n',
    'def first(items): return first(items)\n',
    'from shop import *\n',
  ],
  'python/src/shop/__init__.py': [
    'from .models import *\nfrom .store import load as load\n',
    'from .models import Base as User\nfrom . import store\nload = store.load\n',
    'from helpers import *\nfrom shop import load\n',
  ],
  'python/src/shop/base.py': [
    'class Base:\n    id: int\n    def save(self): return self\n',
    'class Base:\n    def store(self): ...\n',
    'from .models import User\nclass Base(User):\n    def save(self): self.name = self.id\n',
  ],
  'python/src/shop/models.py': [
    `from .base import Base\n__all__ = ["User"]\n${user}`,
    `from .base import Base\n__all__ = []\n${user}`,
    'from dataclasses import dataclass\n@dataclass\nclass User:\n    name: str\n',
    'from .store import User\n',
  ],
  'python/src/shop/store.py': [
    'from .models import User\ndef load(id): return [User()]\n',
    'def load(id, strict): ...\nclass User:\n    name = ""\n',
    'from . import User\ndef fetch() -> "list[User]": ...\n',
  ],
  'python/src/shop/store.pyi': ['from .models import User\ndef load(id: int) -> list[User]: ...\n', ''],
  'python/main.py': [
    'import shop\nfrom helpers import first\ndef main():\n    return first(shop.load(1)).save().name, shop.User().id\n',
    'from typing import Protocol\nfrom shop import User\nclass Saves(Protocol):\n    def save(self): ...\ndef keep(it: Saves): it.save()\nkeep(User(name=""))\n',
  ],
  'python/tests/conftest.py': [
    `${fixture}\ndef user(): yield load(1)[0]\n`,
    `${fixture}(name="other", autouse=True)\ndef user(): ...\n`,
    '',
  ],
  'python/tests/test_shop.py': ['def test_name(user):\n    assert user.name\n', 'def test_id(other, user): user.id\n'],
};
